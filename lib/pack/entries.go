package pack

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/gate"
	"nav-pilot/lib/pack/journal"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/tree"
)

// hookFile returns the file with a gate's entry. A repo's gates share one.
func hookFile(scope state.Scope, name string) string {
	if scope.Name == state.Repo {
		name = "copilot-hooks"
	}
	return scope.Folder(catalog.Hook) + name + ".json"
}

// IsHookFile reports whether a path is one of Copilot's hook files. Those hold
// other people's entries and our own filters, so they are never treated as items.
func IsHookFile(scope state.Scope, path string) bool {
	return strings.HasPrefix(path, scope.Folder(catalog.Hook)) && !strings.HasSuffix(path, ".py")
}

// scriptPath returns how a gate's entry names its script. Copilot starts a repo's hooks at its root.
func scriptPath(scope state.Scope, path string) string {
	if scope.Name == state.Repo {
		return path
	}
	return filepath.Join(scope.Root, path)
}

// planEntries keeps the hook files in step with the gates' scripts. gates holds the package's items by their paths here.
func (p *place) planEntries(gates map[string]*catalog.Item, how policy) error {
	read, files := map[string]*gate.File{}, map[string]*gate.File{}
	for _, change := range p.changes {
		kind, name, ok := p.scope.ItemAt(change.Path)
		item := gates[change.Path]
		leaves := item == nil && p.records[change.Path] == nil
		stays := item != nil && (change.Writes() || change.Action == Current)
		if !ok || kind != catalog.Hook || gate.Reserved(name) || !leaves && !stays {
			continue
		}
		path := hookFile(p.scope, name)
		file := read[path]
		var err error
		if file == nil {
			if file, err = gate.ReadFile(p.disk, path); err != nil {
				return err
			}
			read[path] = file
		}
		_, touched := file.Find(name)
		if leaves {
			err = file.Remove(name)
		} else {
			touched, err = p.setEntry(file, change, item, how)
		}
		if err != nil {
			return err
		}
		if touched {
			files[path] = file
		}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		before, err := p.disk.Read(path)
		if err != nil {
			return err
		}
		change := Change{Path: path, Action: Update, Before: before, After: files[path].Content()}
		change.Source = change.After
		if change.After == nil {
			change.Action = Remove
		} else if before == nil {
			change.Action = Add
		}
		if !tree.Same(before, change.After) {
			p.changes, p.edits = append(p.changes, change), append(p.edits, journal.Edits(path, before, change.After)...)
		}
	}
	return nil
}

// setEntry leaves an entry alone if its settings are right, so that two versions of nav-pilot do not take turns to rewrite it.
func (p *place) setEntry(file *gate.File, change Change, item *catalog.Item, how policy) (touched bool, err error) {
	record := p.records[change.Path]
	entry, found := file.Find(item.Name)
	base, wanted := record.Gate, item.Gate
	record.Gate = &item.Gate
	if found && !how.force {
		wanted = gate.Merge(*cmp.Or(base, &entry.Settings), entry.Settings, wanted)
	}
	switchedOff := !found && base != nil && !how.revive && !how.force
	script := scriptPath(p.scope, change.Path)
	// The command has the timer and the refusal in it. Without the right ones, failClosed is an empty word.
	stale := entry.Fitted(script) != entry && (entry.FailClosed || !how.check)
	if switchedOff || found && entry.Settings == wanted && !stale && !how.force && change.Action != Add {
		return false, nil
	}
	return true, file.Set(item.Name, script, wanted)
}
