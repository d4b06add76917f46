package pack

import (
	"bytes"
	"cmp"
	"time"

	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/journal"
	"nav-pilot/lib/pack/source"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/tree"
	"nav-pilot/lib/version"
)

// place is a scope that this process has to itself, and the change that is planned for it.
type place struct {
	scope   state.Scope
	disk    *tree.Dir
	journal *journal.Journal

	// state is changed as the plan grows. It is nil if nothing is installed.
	state   *state.State
	records map[string]*state.Record
	asFound []byte

	lock      *state.Lock
	overrides state.Overrides

	changes []Change
	edits   []journal.Edit

	// bases holds the package's version of each item, by its hash. fresh are those that this plan adds.
	bases, fresh map[string]tree.Tree
}

const basesFile = "bases"

type savedBase struct {
	Hash  string
	Files tree.Tree
}

// newPlace returns a place to read and plan in. Committing takes [Manager.enter].
func newPlace(scope state.Scope) *place {
	return &place{scope: scope, disk: &tree.Dir{Root: scope.Root}, records: map[string]*state.Record{}, fresh: map[string]tree.Tree{}}
}

func (m *Manager) enter(scope state.Scope) (*place, error) {
	j, err := journal.Open(scope.Root, scope.Top(), m.records(scope), m.Progress)
	if err != nil {
		return nil, err
	}
	j.BeforeStep = m.beforeStep
	p := newPlace(scope)
	p.journal = j
	if err := p.read(); err != nil {
		j.Close()
		return nil, err
	}
	return p, nil
}

func (p *place) read() (err error) {
	if p.state, err = state.Read(p.disk, p.scope); err != nil {
		return err
	}
	if p.state != nil {
		for _, record := range p.state.Files {
			p.records[record.Path] = record
		}
	}
	if p.scope.Name != state.Repo {
		return nil
	}
	if p.lock, err = state.ReadLock(p.disk); err != nil {
		return err
	}
	p.overrides, err = state.ReadOverrides(p.disk)
	return err
}

// look is [Manager.enter], but for a dry run it makes no folder for a scope that has none.
func (m *Manager) look(scope state.Scope, dryRun bool) (*place, error) {
	if dryRun && !exists(scope.Root) {
		return newPlace(scope), nil
	}
	return m.enter(scope)
}

func (p *place) leave() {
	if p.journal != nil {
		p.journal.Close()
	}
}

// willWrite readies the state for a plan that is to be committed.
func (p *place) willWrite() {
	if p.state == nil {
		p.state = &state.State{Scope: p.scope.Name, Files: []*state.Record{}}
	} else {
		p.asFound = p.state.Encode()
	}
}

// source returns the scope's source: the flag's, the lock's, the state's or else the settings'.
// A ref is remembered for as long as the source stays.
func (p *place) source(flag, ref, settings string) (string, string) {
	name := flag
	if p.lock != nil {
		name = cmp.Or(name, p.lock.Source)
	}
	if p.state == nil {
		return cmp.Or(name, settings), ref
	}
	name = cmp.Or(name, p.state.Source, settings)
	if name == p.state.Source {
		ref = cmp.Or(ref, p.state.Ref)
	}
	return name, ref
}

// record returns the record with the path, which it adds if there is none.
func (p *place) record(path string) *state.Record {
	if p.records[path] == nil {
		p.records[path] = &state.Record{Path: path}
		p.state.Files = append(p.state.Files, p.records[path])
	}
	return p.records[path]
}

// follow notes that the scope now follows the package.
func (p *place) follow(pkg *Package) {
	p.state.Wishes = p.wishesOf(pkg)
	p.state.Source, p.state.Ref = pkg.Source.Name, pkg.Source.Ref
}

// pin notes the package's commit in the state, and in a repo's lock.
func (p *place) pin(pkg *Package) {
	p.state.SHA = pkg.SHA()
	if len(p.edits) > 0 {
		p.state.RolledBackFrom = ""
	}
	if p.lock == nil {
		return
	}
	p.lock.Source, p.lock.SHA = pkg.Source.Name, ""
	if !pkg.Source.IsFolder() && len(pkg.SHA()) == 40 {
		p.lock.SHA = pkg.SHA()
	}
	p.lock.MinNavPilotVersion = pkg.Manifest.MinNavPilotVersion
}

// replace plans to give a file new content, unless it has that already.
func (p *place) replace(path string, content tree.Tree) error {
	now, err := p.disk.Read(path)
	if err == nil && !tree.Same(now, content) {
		p.edits = append(p.edits, journal.Edits(path, now, content)...)
	}
	return err
}

// commit makes the planned change. With nothing to change, it writes nothing.
func (p *place) commit() error {
	var content tree.Tree
	if p.state != nil {
		if len(p.edits) == 0 && bytes.Equal(p.asFound, p.state.Encode()) {
			return nil
		}
		p.state.Version, p.state.InstalledAt = version.String(), time.Now().UTC().Format(time.RFC3339)
		p.state.SHA = cmp.Or(p.state.SHA, source.Unknown)
		content = tree.Lone(p.state.Encode())
	}
	before, err := p.disk.Read(p.scope.StateFile())
	if err != nil {
		return err
	}
	// A rollback counts on this edit being the last, also when it changes no byte.
	if before != nil || content != nil {
		p.edits = append(p.edits, journal.Edit{Path: p.scope.StateFile(), Before: fileOf(before), After: fileOf(content)})
	}
	// The bases only spare a search, so they are saved meanwhile and may fail.
	saved := make(chan error)
	go func() { saved <- p.saveBases() }()
	defer func() { <-saved }()
	return p.journal.Commit(p.edits)
}

func (p *place) savedBases() map[string]tree.Tree {
	if p.bases == nil {
		p.bases = map[string]tree.Tree{}
		saved, _ := journal.Load[savedBase](p.journal, basesFile)
		for _, base := range saved {
			p.bases[base.Hash] = base.Files
		}
	}
	return p.bases
}

// saveBases keeps the bases of the state before this change too, for a rollback or a failed commit.
func (p *place) saveBases() error {
	if len(p.fresh) == 0 || p.isClientsCopy() {
		return nil
	}
	var bases []savedBase
	for hash, files := range p.savedBases() {
		if p.fresh[hash] == nil && bytes.Contains(p.asFound, []byte(hash)) {
			bases = append(bases, savedBase{hash, files})
		}
	}
	for hash, files := range p.fresh {
		bases = append(bases, savedBase{hash, files})
	}
	return journal.Save(p.journal, basesFile, bases)
}

func (p *place) isClientsCopy() bool { return p.scope.Name != state.Repo && p.scope.Name != state.User }

// placeable returns the items that the scope has a place for, and the others.
func (p *place) placeable(items []*catalog.Item) (placed, unsupported []*catalog.Item) {
	for _, item := range items {
		if p.scope.Folder(item.Kind) == "" {
			unsupported = append(unsupported, item)
		} else {
			placed = append(placed, item)
		}
	}
	return placed, unsupported
}
