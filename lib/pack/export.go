package pack

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/journal"
	"nav-pilot/lib/pack/scaffold"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/translate"
	"nav-pilot/lib/pack/tree"
)

// Exported says what an export wrote, and where.
type Exported struct {
	Report
	translate.Counts
	Dir string
}

// Export writes the package in opencode's form: into a repo's .opencode/, or the user's config folder. It keeps no state.
func (m *Manager) Export(pkg *Package, scope state.Scope, force, dryRun bool) (*Exported, error) {
	top, seenAs := ".opencode/", ".opencode"
	if scope.Name == state.User {
		scope = m.Scope(state.Opencode)
		top, seenAs = "", scope.Root
	}
	dir := filepath.Join(scope.Root, top)
	if entries, _ := os.ReadDir(dir); len(entries) > 0 && !force && !dryRun {
		return nil, hint.With(fmt.Errorf("%s is not empty", dir), "add --force, which saves each file that differs as .orig")
	}
	out, err := translate.For(state.Opencode, pkg.Catalog, pkg.Items, seenAs)
	if err != nil {
		return nil, err
	}
	for _, fault := range slices.Concat(pkg.Skipped, out.Faults) {
		m.warn(fmt.Errorf("left out: %w", fault))
	}
	r, err := m.writeLoose(scope, top, out.Files, force, dryRun)
	if err != nil {
		return nil, err
	}
	return &Exported{*r, out.Counts, dir}, nil
}

// Scaffold writes the instruction files that a repo fills in itself.
func (m *Manager) Scaffold(scope state.Scope, force, dryRun bool) (*Report, error) {
	return m.writeLoose(scope, "", scaffold.Files(scope.Root), force, dryRun)
}

// writeLoose writes files that no state records. It removes nothing.
func (m *Manager) writeLoose(scope state.Scope, top string, files map[string]tree.Tree, force, dryRun bool) (*Report, error) {
	p := newPlace(scope)
	if !dryRun {
		var err error
		if p.journal, err = journal.Open(scope.Root, top, m.records(scope)+"-loose", m.Progress); err != nil {
			return nil, err
		}
		defer p.leave()
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		for _, name := range tree.Names(files[path]) {
			change := Change{Path: top + path + name, Action: Add, After: tree.Tree{"": files[path][name]}}
			change.Before, change.Reason = p.disk.Read(change.Path)
			switch {
			case change.Reason != nil:
				change.Action = Broken
			case change.Before == nil:
			case tree.Same(change.Before, change.After):
				change.Action = Current
			case force:
				change.Action = Replace
			default:
				change.Action = Keep
			}
			if change.Writes() {
				p.plan(&change)
			}
			p.changes = append(p.changes, change)
		}
	}
	r := p.report(nil)
	if faults := r.With(Broken); len(faults) > 0 && len(faults) == len(r.Changes) {
		return nil, faults[0].Reason
	} else if dryRun {
		return r, nil
	}
	return r, p.journal.Commit(p.edits)
}
