package pack

import (
	"errors"
	"fmt"

	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/tree"
)

// locked returns the package's items that the lock lists, and a sentence for each that it lacks.
func (p *place) locked(pkg *Package) (items []*catalog.Item, missing []string) {
	if p.lock == nil {
		return nil, nil
	}
	taken := map[*catalog.Item]bool{}
	for _, name := range p.lock.Names() {
		for _, word := range p.lock.Kinds(name) {
			kind, _ := catalog.ParseKind(word)
			if found := pkg.Find(kind, name); found == nil {
				missing = append(missing, fmt.Sprintf("the lock lists the %s %q, which the package lacks", kind, name))
			} else if !taken[found[0]] {
				items, taken[found[0]] = append(items, found[0]), true
			}
		}
	}
	return items, missing
}

func (m *Manager) lockedItems(p *place, pkg *Package, frozen bool) (choice, error) {
	items, missing := p.locked(pkg)
	for _, sentence := range missing {
		if frozen {
			return choice{}, refuseFrozen(sentence)
		}
		m.warn(errors.New(sentence))
	}
	if len(items) == len(pkg.Items) {
		return choice{items: items, label: pkg.Whole(), whole: true}, nil
	}
	return choice{items: items, label: state.ALaCarte, whole: true}, nil
}

// listInLock gives the lock the items that are installed. One that it lists and that is not installed
// here is a teammate's choice, and stays for as long as the package has it. With no package, all of those stay.
func (p *place) listInLock(pkg *Package) {
	var records []*state.Record
	recorded := map[[2]string]bool{}
	for _, record := range p.state.Files {
		kind, name, _ := p.scope.ItemAt(record.Path)
		records, recorded[[2]string{string(kind), name}] = append(records, record), true
	}
	for _, name := range p.lock.Names() {
		for _, word := range p.lock.Kinds(name) {
			kind, _ := catalog.ParseKind(word)
			if !recorded[[2]string{string(kind), name}] && (pkg == nil || pkg.Source.Name == p.lock.Source && pkg.Find(kind, name) != nil) {
				records = append(records, &state.Record{Path: p.scope.Folder(kind) + kind.File(name)})
			}
		}
	}
	p.lock.SetItems(p.scope, records)
}

func (p *place) planLock() error {
	if p.lock == nil {
		return nil
	}
	return p.replace(state.LockFile, tree.Lone(p.lock.Encode()))
}
