package pack

import (
	"nav-pilot/lib/pack/state"
)

// Status is the health of one scope, as list --installed prints it.
type Status struct {
	Scope       string `json:"scope"`
	Collection  string `json:"collection"`
	Version     string `json:"version"`
	Source      string `json:"-"`
	SHA         string `json:"source_sha"`
	InstalledAt string `json:"installed_at"`
	Files       int    `json:"files"`
	OK          int    `json:"ok"`
	Modified    int    `json:"modified"`
	Missing     int    `json:"missing"`
	Ignored     int    `json:"ignored"`

	Items []ItemStatus `json:"-"`
}

// ItemStatus is a record's path, and ok, modified, missing or ignored.
type ItemStatus struct{ Path, Health string }

// Status compares a scope's files with its state. It needs no package.
func (m *Manager) Status(scope state.Scope) (*Status, error) {
	if !m.Installed(scope) {
		return nil, ErrNotInstalled
	}
	p, err := m.enter(scope)
	if err != nil {
		return nil, err
	}
	defer p.leave()
	if p.state == nil {
		return nil, ErrNotInstalled
	}
	s := &Status{Scope: scope.Name, Collection: p.state.Collection, Version: p.state.Version, Source: p.state.Source,
		SHA: p.state.SHA, InstalledAt: p.state.InstalledAt, Files: len(p.state.Files)}
	for _, record := range p.state.Files {
		word, count := "ignored", &s.Ignored
		if record.Status != state.Ignored {
			switch local, err := p.readInstalled(record.Path, nil); {
			case local == nil && err == nil:
				word, count = "missing", &s.Missing
			case record.Status == "" && local.Matches(record.Hash):
				word, count = "ok", &s.OK
			default:
				word, count = "modified", &s.Modified
			}
		}
		*count++
		s.Items = append(s.Items, ItemStatus{record.Path, word})
	}
	return s, nil
}
