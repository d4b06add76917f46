package pack

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/source"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/translate"
	"nav-pilot/lib/pack/tree"
	"nav-pilot/lib/version"
)

// original is what a client's copy is made from.
type original struct {
	// stamp changes when the files do, and is far cheaper than open.
	stamp string
	open  func() (*Package, []*catalog.Item, error)
}

// translator puts items into a client's form, for the folder dir.
type translator func(client string, c *catalog.Catalog, items []*catalog.Item, dir string) (*translate.Output, error)

// stamp returns a source's commit, or a summary of a folder's files. It reads no item and uses no network.
func (m *Manager) stamp(s source.Source) (string, error) {
	if stamp, known := m.stamps[s]; known {
		return stamp, nil
	}
	snapshot, err := m.cache().Open(s)
	if err != nil {
		return "", err
	}
	var stamp strings.Builder
	fmt.Fprintln(&stamp, s.Name, s.Ref)
	if snapshot.Folder != nil {
		catalog.Stamp(&stamp, snapshot.Folder)
	} else {
		stamp.WriteString(snapshot.SHA())
	}
	if m.stamps == nil {
		m.stamps = map[source.Source]string{}
	}
	m.stamps[s] = tree.HashOf(stamp.String())
	return m.stamps[s], nil
}

// once runs work, unless it has succeeded for this stamp and nothing has entered or left the scope since.
func (m *Manager) once(scope state.Scope, stamp string, work func() error) error {
	note := filepath.Join(m.records(scope), "seen")
	current := func() string {
		var all strings.Builder
		fmt.Fprintln(&all, version.String(), stamp)
		disk := &tree.Dir{Root: scope.Root}
		folders := []string{scope.Folder(catalog.Agent), scope.Folder(catalog.Skill), scope.Folder(catalog.Instruction), "commands"}
		for _, name := range append(folders, scope.StateFile()) {
			disk.StampOne(&all, name)
		}
		fmt.Fprintln(&all, exists(scope.Root, translate.Rules))
		return all.String()
	}
	if seen, _ := os.ReadFile(note); string(seen) == current() {
		return nil
	}
	if err := work(); err != nil {
		return err
	}
	_ = atomicfile.Write(note, []byte(current())) // Without it, the work is only done again.
	return nil
}

// refresh brings a client's copy in step with its original. What the user has changed there stays.
func (m *Manager) refresh(scope state.Scope, from original, form translator) error {
	return m.once(scope, from.stamp, func() error {
		pkg, items, err := from.open()
		if err != nil {
			return err
		}
		out, err := form(scope.Name, pkg.Catalog, items, scope.Root)
		if err != nil {
			return err
		}
		for _, fault := range slices.Concat(pkg.Skipped, out.Faults) {
			m.warn(fmt.Errorf("left out of the session: %w", fault))
		}
		if scope.Name != state.Gates {
			m.warn(pkg.PolicyErr)
		}
		p, err := m.enter(scope)
		if err != nil {
			return err
		}
		defer p.leave()
		p.willWrite()
		p.drop(slices.DeleteFunc(slices.Clone(p.state.Files), func(record *state.Record) bool {
			return out.Files[record.Path] != nil || out.Held[record.Path]
		}), false)
		for _, path := range slices.Sorted(maps.Keys(out.Files)) {
			p.decide(path, &catalog.Item{Files: out.Files[path], Hash: out.Files[path].Hash()}, pkg, policy{revive: true})
		}
		for _, change := range p.report(nil).With(Conflict, Broken) {
			err := fmt.Errorf("%s stays as you have it, without the package's changes", p.disk.Abs(change.Path))
			if change.Action == Broken {
				err = change.Reason
			}
			m.warn(hint.With(err, "to get the package's version, move yours away"))
		}
		p.state.Collection = scope.Name + "-export"
		p.follow(pkg)
		p.pin(pkg)
		return p.commit()
	})
}
