package pack

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/journal"
	"nav-pilot/lib/pack/state"
)

// SyncOptions says how to sync.
type SyncOptions struct {
	Source, Ref string
	Network     Network

	// Apply writes. Without it, a sync only checks.
	Apply bool

	// Force takes the package's version of edited items, and Keep settles conflicts
	// for the user's. Only, if set, limits both to items with these names or paths.
	Force, Keep bool
	Only        []string

	// Updates, if set, becomes the scope's choice of what a launch does with an update.
	Updates string
}

// ErrNotInstalled means that a scope has nothing to act on.
var ErrNotInstalled = hint.With(errors.New("nothing is installed"), "run: nav-pilot install")

// Installed reports whether a scope has a state or a lock, or had a change cut short.
func (m *Manager) Installed(scope state.Scope) bool {
	return exists(scope.Root, scope.StateFile()) || scope.Name == state.Repo && exists(scope.Root, state.LockFile) || m.Interrupted(scope)
}

// Interrupted reports whether a change to the scope is half done. Whatever opens the scope next takes it back.
func (m *Manager) Interrupted(scope state.Scope) bool {
	return journal.Unfinished(scope.Root, scope.Top(), m.records(scope))
}

// Sync compares a scope with its package, and with Apply brings it up to date.
func (m *Manager) Sync(scope state.Scope, o SyncOptions) (*Report, error) {
	if !exists(scope.Root) {
		return nil, ErrNotInstalled
	}
	p, err := m.enter(scope)
	if err != nil {
		return nil, err
	}
	defer p.leave()
	stateless := p.state == nil
	if stateless && p.lock == nil && !p.hasItems() {
		return nil, ErrNotInstalled
	}
	if o.Updates != "" && !o.Apply && !stateless {
		if err := p.chooseUpdates(o.Updates); err != nil {
			return nil, err
		}
	}
	name, ref := p.source(o.Source, o.Ref, m.Source)
	pkg, err := m.Open(name, ref, o.Network)
	if err != nil {
		return nil, err
	}
	if o.Apply || stateless {
		p.willWrite()
	}
	if err := m.planSync(p, pkg, o); err != nil {
		return nil, err
	}
	if stateless && len(p.changes) == 0 {
		return nil, ErrNotInstalled
	}
	if !o.Apply {
		return p.report(pkg), nil
	}
	p.state.UpdateChoice = cmp.Or(o.Updates, p.state.UpdateChoice)
	if p.lock != nil && len(p.lock.Items) > 0 {
		p.listInLock(pkg)
	}
	p.follow(pkg)
	p.pin(pkg)
	if err := p.planLock(); err != nil {
		return nil, err
	}
	return p.report(pkg), p.commit()
}

// hasItems reports whether there are files that a package's items might match by name.
func (p *place) hasItems() bool {
	for _, kind := range []catalog.Kind{catalog.Agent, catalog.Skill, catalog.Instruction, catalog.Prompt} {
		if folder := p.scope.Folder(kind); folder != "" {
			if entries, _ := p.disk.List(folder); len(entries) > 0 {
				return true
			}
		}
	}
	return false
}

func (m *Manager) planSync(p *place, pkg *Package, o SyncOptions) error {
	for _, only := range o.Only {
		if !slices.ContainsFunc(p.state.Files, func(r *state.Record) bool { return p.isNamed(r.Path, only) }) {
			return hint.With(fmt.Errorf("%q is not installed in %s", only, p.scope.Root), "name an item, or its path as sync prints it")
		}
	}
	wanted, err := m.newcomers(p, pkg)
	if err != nil {
		return err
	}
	bySource := map[string][]*state.Record{"": nil}
	for _, record := range p.state.Files {
		from := record.Source
		if from == p.state.Source || from == pkg.Source.Name {
			from = ""
		}
		bySource[from] = append(bySource[from], record)
	}
	gates := map[string]*catalog.Item{}
	for _, from := range slices.Sorted(maps.Keys(bySource)) {
		if from == "" {
			err = p.syncWith(pkg, bySource[from], wanted, gates, o)
		} else if guest, unreachable := m.Open(from, "", o.Network); unreachable == nil {
			err = p.syncWith(guest, bySource[from], nil, gates, o)
		} else {
			p.changes = append(p.changes, Change{Path: bySource[from][0].Path, Action: Broken, Reason: unreachable})
		}
		if err != nil {
			return err
		}
	}
	// What could never be installed does not make the install out of date.
	p.changes = slices.DeleteFunc(p.changes, func(c Change) bool {
		absent := c.Action == Broken && p.records[c.Path] == nil
		if absent {
			m.warn(fmt.Errorf("skipped %s: %w", c.Path, c.Reason))
		}
		return absent
	})
	m.warn(pkg.PolicyErr)
	p.compareWishes(pkg)
	p.retire(pkg)
	return p.planEntries(gates, policy{force: o.Force && len(o.Only) == 0, check: !o.Apply})
}

func (p *place) isNamed(path, word string) bool {
	_, name, _ := p.scope.ItemAt(path)
	return strings.EqualFold(name, word) || strings.Trim(path, "/") == strings.Trim(strings.TrimPrefix(word, "./"), "/")
}

// syncWith plans for the records that came from one package, and for the items that are to join them.
func (p *place) syncWith(pkg *Package, records []*state.Record, newcomers []*catalog.Item, gates map[string]*catalog.Item, o SyncOptions) error {
	byPath := map[string]*catalog.Item{}
	for _, item := range pkg.Items {
		byPath[p.scope.Path(item)] = item
	}
	var items []*catalog.Item
	var gone []*state.Record
	for _, record := range records {
		switch item := byPath[record.Path]; {
		case record.Status == state.Ignored:
			p.changes = append(p.changes, Change{Path: record.Path, Action: Ignored})
		case item != nil:
			items = append(items, item)
		case p.overrides.Cover(record.Path):
			p.changes = append(p.changes, Change{Path: record.Path, Action: Overridden})
		case !IsHookFile(p.scope, record.Path):
			gone = append(gone, record)
		}
	}
	p.drop(gone, false)
	items = append(items, newcomers...)
	if err := pkg.Load(items); err != nil {
		return err
	}
	for _, item := range items {
		path := p.scope.Path(item)
		named := len(o.Only) == 0 || slices.ContainsFunc(o.Only, func(word string) bool { return p.isNamed(path, word) })
		p.decide(path, item, pkg, policy{force: o.Force && named, keep: o.Keep && named})
		if item.Kind == catalog.Hook {
			gates[path] = item
		}
	}
	return nil
}

// newcomers returns the items that belong in the scope and have no record yet.
func (m *Manager) newcomers(p *place, pkg *Package) ([]*catalog.Item, error) {
	unrecorded := func(items []*catalog.Item) []*catalog.Item {
		items, _ = p.placeable(items)
		return slices.DeleteFunc(items, func(item *catalog.Item) bool { return p.records[p.scope.Path(item)] != nil })
	}
	switch label := p.state.Collection; {
	case label == "" && p.lock != nil && len(p.lock.Items) > 0:
		locked, err := m.lockedItems(p, pkg, false)
		p.state.Collection = locked.label
		return unrecorded(locked.items), err
	case label == "" && p.lock != nil:
		p.state.Collection = pkg.Whole()
		return unrecorded(pkg.Items), nil
	case label == "":
		p.state.Collection = state.ALaCarte
		return slices.DeleteFunc(unrecorded(pkg.Items), func(item *catalog.Item) bool { return !exists(p.scope.Root, p.scope.Path(item)) }), nil
	case label == state.ALaCarte:
		locked, _ := p.locked(pkg)
		return unrecorded(locked), nil
	case label == state.All || label == pkg.Whole():
		return unrecorded(pkg.Items), nil
	}
	collection, err := pkg.Collection(p.state.Collection)
	if collection != nil {
		return unrecorded(collection.Items), nil
	}
	// The collections have become one package. The install keeps its size, and gets what is added from now on.
	if err == nil && pkg.Manifest.Name != "" {
		for _, item := range unrecorded(pkg.Items) {
			p.record(p.scope.Path(item)).Status = state.Ignored
		}
		p.state.Collection = pkg.Whole()
	}
	return nil, err
}
