package pack

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/journal"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/tree"
)

// ErrNothingToUndo means that this user has made no change to the scope, or has taken the last one back.
var ErrNothingToUndo = hint.With(errors.New("there is nothing to roll back"),
	"only the last change made on this machine is kept; for an older version, run: nav-pilot sync --apply --ref REF")

// LastChanged returns the scope whose last change is the latest.
func (m *Manager) LastChanged(scopes []state.Scope) state.Scope {
	latest := scopes[0]
	for _, scope := range scopes[1:] {
		if journal.LastTime(m.records(scope)).After(journal.LastTime(m.records(latest))) {
			latest = scope
		}
	}
	return latest
}

// Rollback takes back the last change to a scope. Edits made since are merged
// into the old version; a file where that fails stays as it is.
func (m *Manager) Rollback(scope state.Scope, dryRun bool) (*Report, error) {
	if !exists(m.records(scope)) {
		return nil, ErrNothingToUndo
	}
	p, err := m.enter(scope)
	if err != nil {
		return nil, err
	}
	defer p.leave()
	last, err := p.journal.Last()
	if err != nil {
		return nil, err
	} else if len(last) == 0 {
		return nil, ErrNothingToUndo
	}
	var stateEdit journal.Done
	stateEdit.Path = scope.StateFile()
	if last[len(last)-1].Path == stateEdit.Path {
		last, stateEdit = last[:len(last)-1], last[len(last)-1]
	}
	if now, _ := p.disk.Read(stateEdit.Path); now.Hash() != stateEdit.AfterHash && !now.Matches(stateEdit.AfterHash) {
		return nil, hint.With(fmt.Errorf("%s has changed since the last change made here", stateEdit.Path), hint.Of(ErrNothingToUndo))
	}
	p.undoAll(last)
	restored, err := state.Decode(lone(stateEdit.Before), scope)
	if err != nil {
		return nil, err
	}
	if restored != nil && p.state != nil && len(last) > 0 {
		restored.RolledBackFrom = p.state.SHA
	}
	if restored != nil && p.state != nil {
		restored.UpdateChoice = p.state.UpdateChoice
	}
	p.state = restored
	if dryRun {
		return p.report(nil), nil
	}
	var content tree.Tree
	if restored != nil {
		content = tree.Lone(restored.Encode())
	}
	if err := p.replace(scope.StateFile(), content); err != nil {
		return nil, err
	}
	if err := p.journal.Commit(p.edits); err != nil {
		return nil, err
	}
	p.journal.RestoreFolders(last)
	return p.report(nil), p.journal.Forget()
}

// chooseUpdates saves what a launch does with an update. A rollback still undoes the change before it.
func (p *place) chooseUpdates(choice string) error {
	last, err := p.journal.Last()
	if err != nil {
		return err
	}
	undoable := len(last) > 0 && last[len(last)-1].Holds(p.disk)
	p.willWrite()
	p.state.UpdateChoice = choice
	if err := p.commit(); err != nil || len(p.edits) == 0 {
		return err
	}
	saved := p.edits[0].After
	p.edits = nil
	if !undoable {
		return nil
	}
	last[len(last)-1].AfterHash = lone(saved).Hash()
	return p.journal.Remember(last)
}

func lone(file *tree.File) tree.Tree {
	if file == nil {
		return nil
	}
	return tree.Tree{"": *file}
}

func fileOf(lone tree.Tree) *tree.File {
	if file, ok := lone[""]; ok {
		return &file
	}
	return nil
}

// undoAll spares the backup of a file that could not be restored: it is all that is left of the user's version.
func (p *place) undoAll(last []journal.Done) {
	isBackup := func(done journal.Done) bool { return done.Before == nil && strings.HasSuffix(done.Path, ".orig") }
	for _, done := range last {
		if !isBackup(done) {
			p.undo(done)
		}
	}
	kept := p.report(nil).With(Keep, Broken)
	for _, done := range last {
		if isBackup(done) && !slices.ContainsFunc(kept, func(c Change) bool { return strings.HasPrefix(done.Path, c.Path) }) {
			p.undo(done)
		}
	}
}

func (p *place) undo(done journal.Done) {
	now, err := p.disk.Read(done.Path)
	change := Change{Path: done.Path, Action: Update, Before: now, After: lone(done.Before)}
	switch {
	case err != nil:
		change.Action, change.Reason = Keep, err
	case tree.Same(now, change.After):
		return
	case now.Hash() != done.AfterHash && !now.Matches(done.AfterHash):
		change.Action = Keep
		if done.Before != nil && done.After != nil && now != nil {
			if merged, err := tree.Merge(lone(done.After), now, change.After); err == nil {
				change.Action, change.After = Merge, merged
			}
		}
	case done.Before == nil:
		change.Action = Remove
	case now == nil:
		change.Action = Add
	}
	if change.Writes() {
		p.plan(&change)
	}
	p.changes = append(p.changes, change)
}
