package hosts

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/jsonc"
)

// subject marks our records in a file that holds those of agent packages too.
const subject = "mcp:registry"

type record struct {
	Scope    string   `json:"scope"`
	Root     string   `json:"root"`
	Pakke    string   `json:"pakke"`
	Hash     string   `json:"hash"`
	Approved bool     `json:"approved"`
	Hosts    []string `json:"hosts"`
	At       string   `json:"at"`

	// raw is the record as it was read, and is written back unless it changes.
	raw json.RawMessage
}

// Consent is the user's answers, oldest first.
type Consent struct {
	file    *jsonc.File
	records []record
}

// ReadConsent returns the answers that are kept in dir.
func ReadConsent(dir string) (*Consent, error) {
	f, err := jsonc.Read(filepath.Join(dir, "pakke-consent.json"))
	if err != nil {
		return nil, err
	}
	c := &Consent{file: f}
	list := f.Get("records")
	if list.Value() != nil && !list.IsArray() {
		return nil, hint.With(fmt.Errorf("in %s, records is not a list", f.Path), "mend the file, or remove it to be asked again")
	}
	for _, item := range list.Array() {
		var r record
		if json.Unmarshal([]byte(item.Raw), &r) != nil {
			r = record{}
		}
		r.raw = json.RawMessage(item.Raw)
		c.records = append(c.records, r)
	}
	return c, nil
}

func hashOf(hosts []string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(set(hosts), "\n"))))
}

// answered returns those of the hosts that have got this answer. A later answer to the same set replaces an earlier one.
func (c *Consent) answered(hosts []string, yes bool) []string {
	var named []string
	whole, seen := hashOf(hosts), map[string]bool{}
	for _, r := range slices.Backward(c.records) {
		if r.Pakke != subject || seen[r.Hash] {
			continue
		}
		seen[r.Hash] = true
		if r.Approved != yes {
			continue
		}
		if r.Hash == whole {
			return set(hosts)
		}
		named = append(named, r.Hosts...)
	}
	return set(Without(hosts, Without(hosts, named)))
}

// Approved returns those of the hosts that the user has said yes to.
func (c *Consent) Approved(hosts []string) []string { return c.answered(hosts, true) }

// Unasked returns those of the hosts that have got neither a yes nor a no.
func (c *Consent) Unasked(hosts []string) []string {
	return set(Without(Without(hosts, c.Approved(hosts)), c.answered(hosts, false)))
}

// Record keeps the answer to a set of hosts.
func (c *Consent) Record(hosts []string, yes bool) error {
	answer := record{
		Scope: "user", Pakke: subject, Hash: hashOf(hosts), Approved: yes, Hosts: set(hosts),
		At: time.Now().UTC().Format(time.RFC3339),
	}
	c.records = slices.DeleteFunc(c.records, func(r record) bool { return r.Pakke == subject && r.Hash == answer.Hash })
	c.records = append(c.records, answer)
	return c.save()
}

// Withdraw takes back every yes to these hosts.
func (c *Consent) Withdraw(hosts []string) error {
	var kept []record
	for _, r := range c.records {
		if left := Without(r.Hosts, hosts); r.Pakke == subject && r.Approved && len(left) < len(r.Hosts) {
			if r.Hosts, r.Hash, r.raw = left, hashOf(left), nil; len(left) == 0 {
				continue
			}
		}
		kept = append(kept, r)
	}
	c.records = kept
	return c.save()
}

func (c *Consent) save() error {
	list := []any{}
	for _, r := range c.records {
		if r.raw != nil {
			list = append(list, r.raw)
		} else {
			list = append(list, r)
		}
	}
	c.file.Set(list, "records")
	return c.file.Save("")
}
