package pack

import (
	"errors"
	"fmt"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/state"
)

// UninstallOptions says what to remove.
type UninstallOptions struct {
	// Name and Kind pick items, which syncs then leave out. With neither, everything goes.
	Name string
	Kind catalog.Kind

	// Force removes edited items too. A rollback brings them back.
	Force, DryRun bool
}

// Everything reports whether the options pick no items in particular.
func (o UninstallOptions) Everything() bool { return o.Name == "" && o.Kind == "" }

// Uninstall removes what a package put into a scope, and keeps what the user has edited.
func (m *Manager) Uninstall(scope state.Scope, o UninstallOptions) (*Report, error) {
	if !m.Installed(scope) {
		return nil, ErrNotInstalled
	}
	p, err := m.enter(scope)
	if err != nil {
		return nil, err
	}
	defer p.leave()
	if p.state == nil && p.lock == nil {
		return nil, ErrNotInstalled
	}
	p.willWrite()
	var named []string
	var going []*state.Record
	for _, record := range p.state.Files {
		kind, _, _ := scope.ItemAt(record.Path)
		picked := (o.Name == "" || p.isNamed(record.Path, o.Name)) && (o.Kind == "" || o.Kind == kind)
		if picked && !IsHookFile(scope, record.Path) {
			going, named = append(going, record), append(named, record.Path)
		}
	}
	p.drop(going, o.Force)
	if !o.Everything() && named == nil {
		problem := fmt.Sprintf("%q is not installed in %s", o.Name, scope.Root)
		if o.Name == "" {
			problem = fmt.Sprintf("no %s is installed in %s", o.Kind, scope.Root)
		}
		return nil, hint.With(errors.New(problem), didYouMean(o.Name, p.names(o.Kind))+"see what is: nav-pilot list --installed --items")
	}
	if err := p.planEntries(nil, policy{}); err != nil {
		return nil, err
	}
	r := p.report(nil)
	if !o.Everything() {
		err = p.ignore(named...)
	} else {
		p.state = nil
		if p.lock != nil {
			err = p.replace(state.LockFile, nil)
		}
	}
	if err != nil || o.DryRun {
		return r, err
	}
	return r, p.commit()
}

// names returns those of the recorded items of a kind. An empty kind means all.
func (p *place) names(kind catalog.Kind) (names []string) {
	for _, record := range p.state.Files {
		if its, name, ok := p.scope.ItemAt(record.Path); ok && (kind == "" || its == kind) {
			names = append(names, name)
		}
	}
	return names
}

func (p *place) ignore(paths ...string) error {
	for _, path := range paths {
		record := p.record(path)
		if record.Status == state.Conflict {
			record.Hash = "" // It may be the hash of the user's own file.
		}
		record.Status = state.Ignored
	}
	if p.lock == nil {
		return nil
	}
	p.listInLock(nil)
	if len(p.lock.Items) == 0 { // A lock with no items would mean all of them.
		return p.replace(state.LockFile, nil)
	}
	return p.planLock()
}

// Ignore records that an item is unwanted, and returns its path. A copy that is there stays as it is.
func (m *Manager) Ignore(scope state.Scope, kind catalog.Kind, name string, dryRun bool) (path string, already bool, err error) {
	if err := catalog.CheckName(name); err != nil {
		return "", false, err
	}
	if scope.Folder(kind) == "" {
		return "", false, errors.New("prompts are never installed for the user")
	}
	if !m.Installed(scope) {
		return "", false, ErrNotInstalled
	}
	p, err := m.enter(scope)
	if err != nil {
		return "", false, err
	}
	defer p.leave()
	if p.state == nil {
		return "", false, ErrNotInstalled
	}
	path = scope.Folder(kind) + kind.File(name)
	for _, record := range p.state.Files {
		if its, _, _ := scope.ItemAt(record.Path); its == kind && p.isNamed(record.Path, name) {
			path, already = record.Path, record.Status == state.Ignored
		}
	}
	if p.records[path] == nil { // It may be an item that the package is yet to bring.
		m.warn(hint.With(fmt.Errorf("no %s named %q is installed", kind, name), didYouMean(name, p.names(kind))+"to undo this, run: nav-pilot rollback"))
	}
	if already || dryRun {
		return path, already, nil
	}
	p.willWrite()
	if err := p.ignore(path); err != nil {
		return "", false, err
	}
	return path, false, p.commit()
}
