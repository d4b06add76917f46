package pack

import (
	"nav-pilot/lib/pack/journal"
	"nav-pilot/lib/pack/state"
)

// Interrupted reports whether a change to the scope is half done. Whatever opens the scope next takes it back.
func (m *Manager) Interrupted(scope state.Scope) bool {
	return journal.Unfinished(scope.Root, scope.Top(), m.records(scope))
}
