package state

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/gate"
	"nav-pilot/lib/pack/tree"
)

// What Collection holds when it is not the name of a collection or a package.
const (
	All      = "(all)"
	ALaCarte = "(à la carte)"
)

// A record's Status, if it has one.
const (
	// Ignored stays away, or stays as it is.
	Ignored = "ignored"

	// Conflict is the user's own. Its Hash may be that of the user's file, so a match proves nothing.
	Conflict = "conflict"
)

// State is what is installed in one scope.
type State struct {
	Collection  string    `json:"collection"`
	Version     string    `json:"version"`
	Scope       string    `json:"scope"`
	Source      string    `json:"source_repo,omitempty"`
	SHA         string    `json:"source_sha"`
	InstalledAt string    `json:"installed_at"`
	Files       []*Record `json:"files"`

	// UpdateChoice is what a launch does with an update: auto, ask or keep.
	UpdateChoice   string `json:"update_choice,omitempty"`
	RolledBackFrom string `json:"rolled_back_from,omitempty"`

	// Ref and Wishes are not the original's.
	Ref string `json:"source_ref,omitempty"`
	Wishes

	read string
}

// Wishes is what a launch needs of the manifest, so that it need not open the package.
type Wishes struct {
	Clients map[string]catalog.Client `json:"launch_clients,omitempty"`
	Policy  *catalog.Policy           `json:"launch_policy,omitempty"`
}

// Record is one installed item.
type Record struct {
	Path string `json:"path"`

	// Hash is that of the package's version, also when the user's edits were merged with it.
	Hash   string `json:"hash"`
	Status string `json:"status,omitempty"`

	// Source is set if the item came from another source than the rest.
	Source   string `json:"source,omitempty"`
	Revision string `json:"revision,omitempty"`

	// Gate is not the original's. It tells the package's settings from the user's changes to them.
	Gate *gate.Settings `json:"gate,omitempty"`

	read string
}

// Read returns nil if the scope has no state file.
func Read(files tree.Reader, scope Scope) (*State, error) {
	file, err := files.Read(scope.StateFile())
	if err != nil {
		return nil, hint.With(fmt.Errorf("in %s: %w", scope.Root, err), "put a real folder or file in its place")
	}
	return Decode(file, scope)
}

// Decode is [Read] for a file that has been read.
func Decode(file tree.Tree, scope Scope) (*State, error) {
	s := new(State)
	doc, err := tree.DecodeJSON(file, scope.StateFile(), s)
	if err == nil && doc == "" {
		return nil, nil
	}
	if err == nil {
		err = s.adopt(doc, scope)
	}
	if err != nil {
		return nil, hint.With(fmt.Errorf("in %s: %w", scope.Root, err),
			"mend that file, or delete it and install again: your edits are kept either way")
	}
	return s, nil
}

func (s *State) adopt(doc string, scope Scope) error {
	s.read, s.Scope = doc, cmp.Or(s.Scope, Repo)
	if s.Scope != scope.Name && (scope.Name != Pi || s.Scope != Opencode) {
		return fmt.Errorf("%s is for the scope %q, not %s", scope.StateFile(), s.Scope, scope.Name)
	}
	lists := 0
	gjson.Parse(doc).ForEach(func(key, _ gjson.Result) bool {
		if strings.EqualFold(key.Str, "files") {
			lists++
		}
		return true
	})
	if lists > 1 || lists == 1 && !gjson.Get(doc, "files").Exists() {
		return fmt.Errorf(`%s must have "files" once, in small letters`, scope.StateFile())
	}
	raws, seen := gjson.Get(doc, "files").Array(), map[string]bool{}
	if len(s.Files) > tree.MaxFiles || slices.Contains(s.Files, nil) || len(raws) != len(s.Files) {
		return fmt.Errorf(`"files" in %s is not a list of at most 20,000 objects`, scope.StateFile())
	}
	for i, record := range s.Files {
		record.read = raws[i].Raw
		if !scope.Allows(record.Path) {
			return fmt.Errorf("%s lists %q, which is not a place for an item", scope.StateFile(), record.Path)
		}
	}
	// A merge in git can leave a record twice.
	s.Files = slices.DeleteFunc(s.Files, func(record *Record) bool {
		twice := seen[record.Path]
		seen[record.Path] = true
		return twice
	})
	for name, client := range s.Clients {
		if err := client.Check(); err != nil {
			return fmt.Errorf("%s: client %q: %w", scope.StateFile(), name, err)
		}
	}
	if err := s.Policy.Check(); err != nil {
		return fmt.Errorf("%s: launch_policy: %w", scope.StateFile(), err)
	}
	return nil
}

// Encode returns the file's content.
func (s *State) Encode() []byte {
	records := make([]string, len(s.Files))
	for i, record := range s.Files {
		records[i] = overlay(record.read, marshal(record), "status", "source", "revision", "gate")
	}
	top := *s
	top.Files = nil
	own := strings.Replace(marshal(top), `"files":null`, `"files":[`+strings.Join(records, ",")+"]", 1)
	return tree.IndentJSON(overlay(s.read, own, "update_choice", "rolled_back_from", "source_ref", "launch_clients", "launch_policy"))
}

func marshal(value any) string {
	doc, _ := json.Marshal(value) // Only strings, numbers and maps of them get here.
	return string(doc)
}

// overlay returns the object that was read with own's values in it. Its keys keep
// their order, and the optional ones go if own lacks them.
func overlay(read, own string, optional ...string) string {
	if read == "" {
		return own
	}
	values := gjson.Parse(own).Map()
	var members []string
	done := map[string]bool{}
	for _, doc := range []string{read, own} {
		for key, value := range gjson.Parse(doc).ForEach {
			if ours, ok := values[key.Str]; ok {
				value = ours
			} else if slices.Contains(optional, key.Str) {
				continue
			}
			if !done[key.Str] {
				members, done[key.Str] = append(members, key.Raw+":"+value.Raw), true
			}
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}
