package pack

import (
	"os"
	"path/filepath"
	"strings"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/gate"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/tree"
)

// Gates returns the gates in a scope's hook files. For a repo, Trusted is their digest as they are now.
func (m *Manager) Gates(scope state.Scope) (gate.Set, error) {
	disk, folder := &tree.Dir{Root: scope.Root}, scope.Folder(catalog.Hook)
	if scope.Name != state.Repo { // The user's own folder may be a link into their dotfiles.
		disk, folder = &tree.Dir{Root: disk.Abs(folder)}, ""
	}
	set := gate.Set{Dir: scope.Root, Folder: disk.Abs(folder)}
	entries, _ := os.ReadDir(set.Folder)
	for _, entry := range entries {
		name, isJSON := strings.CutSuffix(entry.Name(), ".json")
		if !isJSON || !entry.Type().IsRegular() || scope.Name != state.Repo && gate.Reserved(name) {
			continue
		}
		file, err := gate.ReadFile(disk, folder+entry.Name())
		if err != nil {
			m.warn(err)
			continue
		}
		for _, g := range file.Gates() {
			set.Gates = append(set.Gates, g.Fitted(scriptPath(scope, scope.Folder(catalog.Hook)+catalog.Hook.File(g.Name))))
		}
	}
	var err error
	if scope.Name == state.Repo && set.Gates != nil {
		set.Trusted, err = gate.Digest(set.Folder)
	}
	return set, err
}

func (m *Manager) trustFile(repo state.Scope) string {
	return filepath.Join(m.records(repo), "trusted")
}

// Trusts reports whether the user has agreed to run a repo's gates as they are now.
func (m *Manager) Trusts(repo state.Scope, set gate.Set) bool {
	digest, _ := os.ReadFile(m.trustFile(repo))
	return set.Trusted != "" && string(digest) == set.Trusted
}

// Trust records the user's yes, where neither the repo nor the sandbox can reach. An empty set takes it back.
func (m *Manager) Trust(repo state.Scope, set gate.Set) error {
	return atomicfile.Write(m.trustFile(repo), []byte(set.Trusted))
}
