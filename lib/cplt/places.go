package cplt

import (
	"path/filepath"
	"slices"
)

// Within reports whether path is dir or lies under it. Links are not followed.
func Within(path, dir string) bool {
	rest, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rest)
}

// MayRun reports whether a program at path can be run in the sandbox without a
// grant. cplt judges a link by its target, so all three paths must be resolved.
func MayRun(path, home, project string) bool {
	dirs := []string{"/bin", "/usr/bin", "/usr/lib", "/usr/local", "/opt/homebrew", project}
	for _, dir := range []string{".local/bin", "go/bin", ".cargo/bin"} {
		dirs = append(dirs, filepath.Join(home, dir))
	}
	return slices.ContainsFunc(dirs, func(dir string) bool { return Within(path, dir) })
}

// NeverRuns reports whether path is in a folder that the sandbox may write to.
// cplt refuses a grant to run from there.
func NeverRuns(path, home string) bool {
	if Within(path, home) {
		return Within(path, filepath.Join(home, ".cache")) || Within(path, filepath.Join(home, "Library", "Caches"))
	}
	return Within(path, "/tmp") || Within(path, "/private/tmp")
}
