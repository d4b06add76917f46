package mcp

import (
	"slices"
	"strings"

	"nav-pilot/lib/mcp/hosts"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/prompt"
)

// Lacking returns those of an agent package's servers that a client has no entry for. It uses no network.
func (s Setup) Lacking(names []string, clientName string) []string {
	list, _ := s.clients(clientName)[0].Entries() // A broken file is for mcp list to report.
	var targets []registry.Target
	for _, e := range list {
		targets = append(targets, e.Target)
	}
	all := matched(registry.Cached(s.dir(), targets...).Registry, list)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(all, func(c configured) bool {
			return sameShortName(c.Name, name) || c.server != nil && sameShortName(c.server.Name, name)
		})
	})
}

func sameShortName(a, b string) bool {
	return strings.EqualFold(registry.ShortName(a), registry.ShortName(b))
}

// Approves reports whether the user says yes to an agent package's proposal, and asks
// the first time. With nobody to ask, the error is [prompt.ErrNoAnswer].
func (s Setup) Approves(p hosts.Proposal, question string) (bool, error) {
	consent, err := hosts.ReadConsent(s.dir())
	if err != nil {
		return false, err
	}
	if yes, answered := consent.AnswerTo(p); answered {
		return yes, nil
	}
	if s.Asker == nil {
		return false, prompt.ErrNoAnswer
	}
	yes, err := s.Asker.Confirm(question, false)
	if err != nil {
		return false, err
	}
	return yes, s.changeConsent(func(c *hosts.Consent) error { return c.RecordAnswer(hosts.Answer{Proposal: p, Yes: yes}) })
}

// Answers returns what the user has said to agent packages.
func (s Setup) Answers() ([]hosts.Answer, error) {
	consent, err := hosts.ReadConsent(s.dir())
	if err != nil {
		return nil, err
	}
	return consent.Answers(), nil
}

// ForgetAnswers makes launches ask about each package's proposals again.
func (s Setup) ForgetAnswers() error { return s.changeConsent((*hosts.Consent).ForgetAnswers) }
