package hosts

import (
	"net/netip"
	"slices"
	"time"
)

// Proposal is what an agent package in one scope asks for: hosts, or else permissions.
type Proposal struct {
	Scope, Root, Package string
	Hosts, Permissions   []string
}

// Answer is the user's word on a proposal. Of permissions, only a hash is kept.
type Answer struct {
	Proposal
	Yes bool
}

// IsName reports whether a package may propose the host. It may not propose an address.
func IsName(host string) bool {
	_, notAddress := netip.ParseAddr(host)
	return isHost(host) && notAddress != nil
}

func (p Proposal) hash() string { return hashOf(slices.Concat(p.Hosts, p.Permissions)) }

// answeredBy also knows the original's records, whose hash is its own.
func (p Proposal) answeredBy(r record) bool {
	same := r.Hash == p.hash() || len(p.Hosts) > 0 && slices.Equal(set(r.Hosts), set(p.Hosts))
	return same && r.Scope == p.Scope && r.Root == p.Root && r.Pakke == p.Package
}

// AnswerTo returns the last answer to exactly this proposal.
func (c *Consent) AnswerTo(p Proposal) (yes, answered bool) {
	for _, r := range slices.Backward(c.records) {
		if p.answeredBy(r) {
			return r.Approved, true
		}
	}
	return false, false
}

// RecordAnswer keeps the answer to a proposal.
func (c *Consent) RecordAnswer(a Answer) error {
	c.records = append(slices.DeleteFunc(c.records, a.answeredBy), record{
		Scope: a.Scope, Root: a.Root, Pakke: a.Package, Hash: a.hash(), Approved: a.Yes,
		Hosts: append([]string{}, set(a.Hosts)...), At: time.Now().UTC().Format(time.RFC3339),
	})
	return c.save()
}

func (r record) ofPackage() bool { return r.Pakke != "" && r.Pakke != subject }

// Answers returns the answers to all packages.
func (c *Consent) Answers() (answers []Answer) {
	for _, r := range c.records {
		if r.ofPackage() {
			answers = append(answers, Answer{Proposal{Scope: r.Scope, Root: r.Root, Package: r.Pakke, Hosts: r.Hosts}, r.Approved})
		}
	}
	return answers
}

// ForgetAnswers drops the answers to all packages, and keeps those about MCP servers.
func (c *Consent) ForgetAnswers() error {
	c.records = slices.DeleteFunc(c.records, record.ofPackage)
	return c.save()
}
