package cplt

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
)

// ExecGrants returns the folders to grant so that the programs can run in the
// sandbox. The error names a folder that no grant can open.
func ExecGrants(programs []string, home, project string, version Version) (dirs []string, err error) {
	home, project = resolved(home), resolved(project)
	for _, program := range programs {
		// cplt judges a link by its target, but the link must be found first.
		for _, dir := range []string{resolved(filepath.Dir(program)), filepath.Dir(resolved(program))} {
			switch {
			case mayRun(dir, home, project) || slices.Contains(dirs, dir):
			case neverRuns(dir, home) || within(home, dir):
				err = fmt.Errorf("the sandbox runs nothing from %s", dir)
			case version < AllowExec:
				err = fmt.Errorf("this cplt is too old to be told to run programs from %s", dir)
			default:
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs, err
}

func resolved(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	return cmp.Or(target, path)
}

func within(path string, dirs ...string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		rest, err := filepath.Rel(dir, path)
		return err == nil && filepath.IsLocal(rest)
	})
}

// mayRun lists the folders that need no grant on either system.
func mayRun(dir, home, project string) bool {
	return within(dir, "/bin", "/usr/bin", "/usr/lib", "/usr/local", "/opt/homebrew", project, home+"/.local/bin", home+"/go/bin", home+"/.cargo/bin")
}

// neverRuns lists the folders that the sandbox may write to, which cplt refuses to run from.
func neverRuns(dir, home string) bool {
	if within(dir, home) {
		return within(dir, home+"/.cache", home+"/Library/Caches")
	}
	return within(dir, "/tmp", "/private/tmp")
}
