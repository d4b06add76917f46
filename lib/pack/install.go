package pack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/nearest"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/source"
	"nav-pilot/lib/pack/state"
)

// Report says what a command did to a scope, or would do.
type Report struct {
	Scope      state.Scope
	Source     string
	SHA        string
	Collection string
	Changes    []Change

	// Item is set if one item was asked for.
	Item *catalog.Item

	// Unsupported are the items that the scope has no place for.
	Unsupported []*catalog.Item

	// Policy is what the package asks of a session, if anything.
	Policy *catalog.Policy
}

// With returns the changes that have one of the actions.
func (r *Report) With(actions ...Action) []Change {
	return slices.DeleteFunc(slices.Clone(r.Changes), func(c Change) bool { return !slices.Contains(actions, c.Action) })
}

func (p *place) report(pkg *Package) *Report {
	r := &Report{Scope: p.scope, Changes: p.changes}
	if p.state != nil {
		r.Source, r.SHA, r.Collection = p.state.Source, p.state.SHA, p.state.Collection
	}
	if pkg != nil {
		r.Source, r.SHA, r.Policy = pkg.Source.Name, pkg.SHA(), pkg.Policy
	}
	return r
}

// InstallOptions says what to install.
type InstallOptions struct {
	// Name is a collection, the package or an item. Empty means the lock's items, or else all.
	Name string
	Kind catalog.Kind
	All  bool

	Source, Ref   string
	Force, DryRun bool

	// Frozen installs what the lock says, and refuses if that would change the lock.
	Frozen bool

	// Confirm, if set, is asked before a whole package is installed. Its error stops the install.
	Confirm func(pkg *Package, items int) error
}

// ErrFrozen is in every refusal that is due to [InstallOptions.Frozen].
var ErrFrozen = errors.New("--frozen refused")

func refuseFrozen(reason string) error {
	return hint.With(fmt.Errorf("%w: %s", ErrFrozen, reason), "install without --frozen, and commit "+state.LockFile)
}

// choice is a part of a package.
type choice struct {
	items []*catalog.Item
	label string // for the state's collection
	one   bool
	whole bool
}

// Install puts a package, a collection or one item into a scope.
func (m *Manager) Install(scope state.Scope, o InstallOptions) (*Report, error) {
	p, err := m.look(scope, o.DryRun)
	if err != nil {
		return nil, err
	}
	defer p.leave()
	pkg, ref, err := m.openToInstall(p, o)
	if err != nil {
		return nil, err
	}
	chosen, err := m.choose(p, pkg, o)
	if err != nil {
		return nil, err
	}
	items, unsupported := p.placeable(chosen.items)
	if chosen.one && len(items) == 0 {
		return nil, hint.With(errors.New("clients read no prompts from the user's home"), "install it with --repo")
	}
	if chosen.whole && o.Confirm != nil {
		if err := o.Confirm(pkg, len(items)); err != nil {
			return nil, err
		}
	}
	if err := pkg.Load(items); err != nil {
		return nil, err
	}
	p.willWrite()
	if err := p.planInstall(pkg, items, chosen, o); err != nil {
		return nil, err
	}
	if p.state.Source == pkg.Source.Name {
		p.state.Ref = ref
	}
	m.warn(slices.Concat(pkg.Skipped, pkg.Unused, []error{pkg.PolicyErr})...)
	r := p.report(pkg)
	r.Unsupported, r.Collection = unsupported, chosen.label
	if chosen.one {
		r.Item = items[0]
	}
	if faults := r.With(Broken); len(faults) > 0 && len(faults) == len(items) {
		return nil, faults[0].Reason
	} else if stuck := r.With(Broken, Conflict); o.Frozen && len(stuck) > 0 {
		return nil, hint.With(fmt.Errorf("%w: %s: %w", ErrFrozen, stuck[0].Path, stuck[0].Reason), "settle that with an install without --frozen")
	}
	if o.DryRun {
		return r, nil
	}
	return r, p.commit()
}

// openToInstall opens the locked commit, unless the user asks for another. It also returns the ref that syncs are to follow.
func (m *Manager) openToInstall(p *place, o InstallOptions) (*Package, string, error) {
	name, follow := p.source(o.Source, o.Ref, m.Source)
	s, err := source.Parse(name, follow)
	if err != nil {
		return nil, "", err
	}
	locked := p.lock != nil && p.lock.Source == s.Name
	ref := follow
	if locked && o.Ref == "" {
		ref = cmp.Or(p.lock.SHA, follow)
	}
	switch {
	case o.Frozen && p.lock == nil:
		return nil, "", refuseFrozen("there is no " + state.LockFile + " here")
	case o.Frozen && !locked:
		return nil, "", refuseFrozen("the lock names another source")
	case o.Frozen && p.lock.SHA == "" && !s.IsFolder():
		return nil, "", refuseFrozen("the lock names no commit")
	case locked:
		if err := catalog.CheckMinimum(p.lock.MinNavPilotVersion); err != nil {
			return nil, "", err
		}
	}
	pkg, err := m.Open(name, ref, LatestOrCached)
	if err == nil && o.Frozen && cmp.Or(p.lock.SHA, pkg.SHA()) != pkg.SHA() {
		err = refuseFrozen("the lock names another commit")
	}
	return pkg, follow, err
}

func (m *Manager) choose(p *place, pkg *Package, o InstallOptions) (choice, error) {
	chosen, err := m.chooseByName(p, pkg, o)
	if err != nil || !o.Frozen || len(p.lock.Items) == 0 {
		return chosen, err
	}
	locked, err := m.lockedItems(p, pkg, true)
	if chosen.one && !slices.Contains(locked.items, chosen.items[0]) {
		return chosen, refuseFrozen("the lock does not list " + o.Name)
	}
	if !chosen.one {
		chosen = locked
	}
	return chosen, err
}

func (m *Manager) chooseByName(p *place, pkg *Package, o InstallOptions) (choice, error) {
	whole := choice{items: pkg.Items, label: pkg.Whole(), whole: true}
	switch {
	case o.Name == "" && o.Kind != "":
		items := slices.DeleteFunc(slices.Clone(pkg.Items), func(item *catalog.Item) bool { return item.Kind != o.Kind })
		return choice{items: items, label: state.ALaCarte, whole: true}, nil
	case o.Name == "" && !o.All && p.lock != nil && p.lock.Source == pkg.Source.Name && len(p.lock.Items) > 0:
		return m.lockedItems(p, pkg, o.Frozen)
	case o.Name == "":
		return whole, nil
	}
	if err := catalog.CheckName(o.Name); err != nil {
		return choice{}, err
	}
	if o.Kind == "" {
		collection, err := pkg.Collection(o.Name)
		switch {
		case err != nil:
			return choice{}, err
		case collection != nil:
			m.warn(collection.Missing...)
			return choice{items: collection.Items, label: o.Name}, nil
		case strings.EqualFold(o.Name, pkg.Manifest.Name):
			return whole, nil
		}
	}
	switch found := pkg.Find(o.Kind, o.Name); len(found) {
	case 0:
		return choice{}, hint.With(fmt.Errorf("%s has no %s named %q", pkg.Source.Name, cmp.Or(o.Kind, "collection or item"), o.Name),
			didYouMean(o.Name, pkg.names())+"see what it has: nav-pilot list --items")
	case 1:
		return choice{items: found, label: state.ALaCarte, one: true}, nil
	default:
		return choice{}, hint.With(fmt.Errorf("%q is the name of several items", o.Name),
			fmt.Sprintf("add --type %s or --type %s", found[0].Kind, found[1].Kind))
	}
}

func (p *place) planInstall(pkg *Package, items []*catalog.Item, chosen choice, o InstallOptions) error {
	// One item from elsewhere is a guest. Anything more makes its source the scope's own.
	if p.lock != nil {
		p.state.Source = cmp.Or(p.state.Source, p.lock.Source)
	}
	guest := chosen.one && cmp.Or(p.state.Source, pkg.Source.Name) != pkg.Source.Name
	if !guest && p.state.Source != pkg.Source.Name {
		p.changeSource(pkg.Source.Name)
	}
	catalog.Each(items, func(item *catalog.Item) { _, _ = item.Document() })
	gates := map[string]*catalog.Item{}
	for _, item := range items {
		path := p.scope.Path(item)
		if item.Kind == catalog.Hook {
			gates[path] = item
		}
		ignored := p.records[path] != nil && p.records[path].Status == state.Ignored
		p.decide(path, item, pkg, policy{revive: !ignored || chosen.one || o.Force, force: o.Force})
		if record := p.records[path]; record != nil {
			record.Source = ""
			if guest {
				record.Source = pkg.Source.Name
			}
		}
	}
	if err := p.planEntries(gates, policy{revive: true, force: o.Force}); err != nil || guest {
		return err
	}
	wasWhole := p.state.Collection == state.All || p.state.Collection == pkg.Whole()
	if p.state.Collection == "" || chosen.label != state.ALaCarte && !wasWhole {
		p.state.Collection = chosen.label
	}
	p.follow(pkg)
	if o.Frozen {
		p.state.SHA = pkg.SHA()
		return nil
	}
	lockHasAll := p.lock != nil && len(p.lock.Items) == 0 && p.lock.Source == pkg.Source.Name
	if p.lock == nil && p.scope.Name == state.Repo {
		p.lock = &state.Lock{ContractVersion: "1"}
	}
	if p.lock != nil && !lockHasAll {
		p.listInLock(pkg)
	}
	p.pin(pkg)
	return p.planLock()
}

// changeSource makes guests of the former source's items, and the scope's own of those from the new one.
func (p *place) changeSource(name string) {
	for _, record := range p.state.Files {
		record.Source = cmp.Or(record.Source, p.state.Source)
		if record.Source == name {
			record.Source = ""
		}
	}
	p.state.Collection = ""
}

// names returns all that can be installed by name.
func (p *Package) names() []string {
	names := append(p.CollectionNames(), p.Manifest.Name)
	for _, item := range p.Items {
		names = append(names, item.Name)
	}
	return names
}

// didYouMean returns the start of a hint, or "".
func didYouMean(typed string, names []string) string {
	if meant := nearest.Word(typed, names); meant != "" && meant != typed {
		return fmt.Sprintf("did you mean %q? Or ", meant)
	}
	return ""
}
