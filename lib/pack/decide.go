package pack

import (
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/journal"
	"nav-pilot/lib/pack/source"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/tree"
)

// Action is what becomes of an item.
type Action string

// The actions, as the user reads them.
const (
	Current    Action = "current"    // it has all that the package has
	Add        Action = "add"        // it is new here
	Update     Action = "update"     // it was not edited, and is replaced
	Merge      Action = "merge"      // it gets the package's changes, and keeps the user's
	Replace    Action = "replace"    // the user's version is saved as .orig
	Conflict   Action = "conflict"   // it stays exactly as it is, without the package's changes
	Remove     Action = "remove"     // it was not edited, and goes
	Keep       Action = "keep"       // it was edited, and is now the user's own
	Ignored    Action = "ignored"    // the user does not want it
	Overridden Action = "overridden" // the repo has taken it over
	Broken     Action = "broken"     // it cannot be read or written, and stays as it is
)

// Change is what a plan does to one item.
type Change struct {
	Path   string
	Action Action

	// Reason is set for a Conflict, and for what is Broken.
	Reason error

	// Doubt is set for a written item that Copilot will not load.
	Doubt error

	// Saved lists the copies that were made of the user's files.
	Saved []string

	// Before is what is there. After is what will be, or the package's version in a Conflict.
	Before, After tree.Tree

	// Source is the package's version.
	Source tree.Tree
}

// Writes reports whether the change touches the item's files.
func (c Change) Writes() bool {
	return slices.Contains([]Action{Add, Update, Merge, Replace, Remove}, c.Action)
}

// policy is how a plan treats the user's changes.
type policy struct {
	// revive brings back what is ignored or deleted.
	revive bool

	// force takes the package's version of an edited item, and keep settles a conflict for the user's.
	force, keep bool

	// check is a plan that is only shown, where an edit of the user's is no update.
	check bool
}

var errNoBase = errors.New("it differs from the package's, and the version that it started from cannot be found")

// decide plans one loaded item of the package, at its path in the scope.
func (p *place) decide(path string, item *catalog.Item, pkg *Package, how policy) {
	change := p.judge(path, item, pkg, how)
	change.Path, change.Source = path, item.Files
	if change.Writes() {
		change.Doubt = item.CheckForCopilot()
		p.plan(&change)
	}
	switch change.Action {
	case Broken, Overridden:
	case Ignored:
		p.record(path).Status = state.Ignored
	case Conflict:
		record := p.record(path)
		record.Status, record.Hash = state.Conflict, cmp.Or(record.Hash, change.Before.Hash())
	default:
		record := p.record(path)
		if record.Hash != item.Hash || change.Writes() {
			p.fresh[item.Hash] = item.Files
			if record.Revision != "" {
				record.Revision = pkg.SHA()
			}
		}
		record.Hash, record.Status = item.Hash, ""
	}
	p.changes = append(p.changes, change)
}

func broken(err error) Change { return Change{Action: Broken, Reason: err} }

func (p *place) judge(path string, item *catalog.Item, pkg *Package, how policy) Change {
	record := cmp.Or(p.records[path], &state.Record{})
	if record.Status == state.Ignored && !how.revive {
		return Change{Action: Ignored}
	}
	info, err := p.disk.Stat(path)
	switch tracked := record.Hash != "" && record.Status != state.Conflict; {
	case p.overrides.Cover(path) && (info != nil || !how.revive):
		return Change{Action: Overridden}
	case err != nil || item.Err != nil:
		return broken(cmp.Or(err, item.Err))
	case info == nil && tracked && !how.revive:
		return Change{Action: Ignored}
	case info != nil && tracked && record.Hash == item.Hash && !how.force && !how.revive:
		return Change{Action: Current}
	}
	var local tree.Tree
	if info != nil {
		if local, err = p.readInstalled(path, item.Files); err != nil {
			return broken(err)
		}
	}
	if tree.Same(local, item.Files) {
		return Change{Action: Current}
	}
	if _, err := item.Document(); err != nil {
		return broken(err)
	}
	change := Change{Action: Add, Before: local, After: item.Files}
	if local != nil {
		change.Action, change.After, change.Reason = p.reconcile(path, record, local, item, pkg, how)
	}
	return change
}

// reconcile decides for an item that is there, and differs from the package's.
func (p *place) reconcile(path string, record *state.Record, local tree.Tree, item *catalog.Item, pkg *Package, how policy) (Action, tree.Tree, error) {
	// In a fresh clone, only the package's history can tell whose blanks those are.
	if !p.isClientsCopy() && p.savedBases()[record.Hash] == nil && local.HasUnhashedBlanks() && local.Matches(record.Hash) {
		if base := pkg.History().Find(item.Path, record.Hash); base != nil {
			p.bases[record.Hash] = base
		}
	}
	switch {
	case p.unedited(record, local):
		return Update, item.Files, nil
	case how.force:
		return Replace, item.Files, nil
	case record.Hash == item.Hash:
		return Current, nil, nil
	case p.isClientsCopy() || record.Hash == "" && how.revive:
		return Conflict, item.Files, errors.New("a different file of yours is there")
	}
	merged, err := tree.Tree(nil), errNoBase
	base := p.base(path, record, local, item, pkg)
	if base != nil {
		merged, err = tree.Merge(base, local, item.Files)
	}
	if err == nil {
		if _, err = (&catalog.Item{Kind: item.Kind, File: item.File, Path: path, Files: merged}).Document(); err != nil {
			err = fmt.Errorf("the merged file would not load (%w)", err)
		}
	}
	switch {
	case err != nil && how.keep, err == nil && tree.Same(merged, local):
		return Current, nil, nil
	case err != nil && local.LooseHash(path) == item.Files.LooseHash(path):
		return Current, nil, nil // They differ in blanks alone.
	case err != nil:
		return Conflict, item.Files, err
	case tree.Same(base, local):
		return Update, merged, nil
	}
	return Merge, merged, nil
}

// unedited reports whether the item is as the package had it.
func (p *place) unedited(record *state.Record, local tree.Tree) bool {
	if record.Status == state.Conflict || !local.Matches(record.Hash) {
		return false
	}
	if local.IsLone() {
		return true
	}
	// A folder's hash is blind to blanks, which Markdown is not.
	base := p.savedBases()[record.Hash]
	return base == nil || tree.Same(base, local)
}

// base returns the package's version that the user's started from, or nil. Wherever it is found, its hash vouches for it.
func (p *place) base(path string, record *state.Record, local tree.Tree, item *catalog.Item, pkg *Package) tree.Tree {
	// With no record, the file may still be an old version of the package's.
	hash := cmp.Or(record.Hash, local.Hash())
	if base := p.savedBases()[hash]; base.Matches(hash) {
		return base
	}
	// In the repo's own history, the hash of a conflict may be the user's file.
	if p.scope.Name == state.Repo && record.Hash != "" && record.Status != state.Conflict {
		if base := (source.Repo{Dir: p.scope.Root}).Find(path, hash); base != nil {
			p.fresh[hash] = base
			return base
		}
	}
	base := pkg.History().Find(item.Path, hash)
	if usual := item.Kind.Folder() + "/" + item.File; base == nil && usual != item.Path {
		base = pkg.History().Find(usual, hash)
	}
	return base
}

// readInstalled leaves out what tools drop into a folder, unless the package has it too.
// Such files are neither edits nor ours to remove.
func (p *place) readInstalled(path string, packages tree.Tree) (tree.Tree, error) {
	local, err := p.disk.Read(path)
	if record := p.records[path]; record != nil && !local.IsLone() && local.Matches(record.Hash) && record.Status != state.Conflict {
		return local, err
	}
	maps.DeleteFunc(local, func(name string, _ tree.File) bool {
		_, theirs := packages[name]
		return !theirs && (strings.HasSuffix(name, ".orig") || strings.HasSuffix(name, ".DS_Store") || strings.Contains(name, "__pycache__/"))
	})
	if len(local) == 0 {
		return nil, err
	}
	return local, err
}

// plan adds a change's edits, or makes it Broken if a link is in the way.
func (p *place) plan(change *Change) {
	edits := journal.Edits(change.Path, change.Before, change.After)
	for _, edit := range edits {
		if _, err := p.disk.Stat(edit.Path); err != nil {
			change.Action, change.Reason = Broken, err
			return
		}
	}
	for _, edit := range edits {
		if change.Action == Replace && edit.Before != nil {
			backup := edit.Path + ".orig"
			for n := 2; exists(p.scope.Root, backup); n++ {
				backup = fmt.Sprintf("%s.%d.orig", edit.Path, n)
			}
			change.Saved = append(change.Saved, backup)
			p.edits = append(p.edits, journal.Edit{Path: backup, After: edit.Before})
		}
	}
	p.edits = append(p.edits, edits...)
}

// drop plans for records that are to go. An edited item stays, unless force says otherwise.
func (p *place) drop(records []*state.Record, force bool) {
	for _, record := range records {
		change := Change{Path: record.Path, Action: Remove}
		// A conflict was never ours, so not even force removes it.
		forced := force && record.Status == ""
		local, err := p.readInstalled(record.Path, nil)
		change.Before = local
		switch {
		case err != nil:
			change.Action, change.Reason = Keep, err
		case local == nil:
			change.Action = Current
		case p.overrides.Cover(record.Path) && !forced:
			change.Action = Keep
		case p.unedited(record, local) || forced && record.Hash != "":
			p.plan(&change)
		default:
			change.Action = Keep
		}
		delete(p.records, record.Path)
		p.changes = append(p.changes, change)
	}
	p.state.Files = slices.DeleteFunc(p.state.Files, func(record *state.Record) bool { return p.records[record.Path] == nil })
}

// retire plans to remove the files that are exact copies of retired ones, recorded or not.
func (p *place) retire(pkg *Package) {
	retired, err := pkg.Retired()
	if err != nil {
		p.changes = append(p.changes, Change{Path: catalog.RetiredFile, Action: Broken, Reason: err})
	}
	edited, removed := map[string]bool{}, map[string]bool{}
	for _, edit := range p.edits {
		edited[edit.Path] = true
	}
	for _, file := range retired {
		path := p.scope.Folder(file.Kind) + file.File
		recorded := slices.ContainsFunc(tree.Holders(path), func(item string) bool { return p.records[item] != nil })
		spokenFor := recorded || edited[path] || removed[path]
		if spokenFor || p.scope.Folder(file.Kind) == "" || !p.scope.Allows(path) || p.overrides.Cover(path) || IsHookFile(p.scope, path) {
			continue
		}
		local, _ := p.disk.Read(path)
		if local != nil && isVersionOf(file, local[""].Data) {
			change := Change{Path: path, Action: Remove, Before: local}
			p.plan(&change)
			p.changes, removed[path] = append(p.changes, change), true
		}
	}
	p.changes = slices.DeleteFunc(p.changes, func(c Change) bool { return c.Action == Keep && removed[c.Path] })
}

func isVersionOf(file catalog.Retired, data []byte) bool {
	return slices.Contains(file.Blobs, blobID(data)) || slices.Contains(file.Blobs, blobID(tree.Plain(data)))
}

func blobID(data []byte) string {
	sum := sha1.Sum(append(fmt.Appendf(nil, "blob %d\x00", len(data)), data...))
	return hex.EncodeToString(sum[:])
}
