// Package state reads and writes the files that record an install. The original
// nav-pilot shares them, so their keys and hashes are its own, and unknown keys survive.
package state

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/tree"
	"nav-pilot/lib/repo"
)

// The scopes' names. Users install into the first two; a launch keeps the others.
const (
	Repo     = "repo"
	User     = "user"
	Copilot  = "copilot"
	Opencode = "opencode"
	Pi       = "pi"
	Gates    = "gates"
)

// Scope is a place that items are installed in.
type Scope struct {
	Name string

	// Root is the absolute path that a record's path starts at.
	Root string
}

// RepoScope returns the nearest install at or above dir, or else its git repo, or else dir itself.
func RepoScope(dir string) Scope {
	dirs, inRepo := repo.Descent(dir)
	for _, root := range slices.Backward(dirs) {
		if _, err := os.Lstat(filepath.Join(root, Scope{Name: Repo}.StateFile())); err == nil {
			return Scope{Repo, root}
		}
	}
	if inRepo {
		dir = dirs[0]
	}
	return Scope{Repo, dir}
}

// HomeScope returns any other scope.
func HomeScope(name, home string) Scope {
	switch name {
	case User:
		return Scope{name, cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(home, ".copilot"))}
	case Opencode:
		return Scope{name, filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "opencode")}
	}
	return Scope{name, filepath.Join(home, ".nav-pilot", name)}
}

// Top returns the folder, with its slash, that holds the scope's files.
func (s Scope) Top() string {
	if s.Name == Repo || s.Name == Copilot {
		return ".github/"
	}
	return ""
}

// StateFile returns the path of the scope's state.
func (s Scope) StateFile() string { return s.Top() + ".nav-pilot-state.json" }

// Folder returns where a kind goes, with its slash, or "" if the scope has no place for it.
func (s Scope) Folder(kind catalog.Kind) string {
	switch {
	case s.Name == User && kind == catalog.Prompt:
		return ""
	case s.Name == User && kind == catalog.Instruction:
		return ".github/instructions/"
	}
	return s.Top() + kind.Folder() + "/"
}

// Path returns where an item goes, or "".
func (s Scope) Path(item *catalog.Item) string {
	if folder := s.Folder(item.Kind); folder != "" {
		return folder + item.File
	}
	return ""
}

// ItemAt returns the kind and name of the item that belongs at a path.
func (s Scope) ItemAt(path string) (catalog.Kind, string, bool) {
	for _, kind := range catalog.Kinds {
		if file, ok := strings.CutPrefix(path, s.Folder(kind)); ok && s.Folder(kind) != "" {
			name, ok := kind.NameOf(file)
			return kind, name, ok
		}
	}
	return "", "", false
}

// Allows reports whether a record may have the path.
func (s Scope) Allows(path string) bool {
	if !tree.ValidPath(path) {
		return false
	}
	folders := []string{}
	for _, kind := range catalog.Kinds {
		folders = append(folders, s.Folder(kind))
	}
	if s.Name != Repo && s.Name != User {
		folders = append(folders, "commands/")
		if path == "AGENTS.md" || path == "plugin.json" || path == "session.json" {
			return true
		}
	}
	for _, folder := range folders {
		if folder != "" && len(path) > len(folder) && strings.HasPrefix(path, folder) {
			return true
		}
	}
	return false
}
