package opencode

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"

	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/repo"
)

// Layer is one config file, as plain JSON.
type Layer struct{ Path, JSON string }

// Layers returns the config files in the order of merging: the last one wins.
// One that is empty is left out, and so is a broken one, for opencode to report.
func (p Places) Layers() (layers []Layer) {
	for _, path := range append(p.UserFiles(), p.ProjectFiles()...) {
		text, _ := jsonc.ReadText(path)
		if text == "" {
			continue
		}
		if file, err := Parse(path, text); err == nil && file.Get().Raw != "{}" {
			layers = append(layers, Layer{path, file.Get().Raw})
		}
	}
	return layers
}

func configsIn(dirs ...string) (paths []string) {
	for _, dir := range dirs {
		paths = append(paths, filepath.Join(dir, "opencode.json"), filepath.Join(dir, "opencode.jsonc"))
	}
	return paths
}

// UserFiles returns the paths of the user's own config files.
func (p Places) UserFiles() []string {
	global := p.Global()
	if p.V2 {
		return configsIn(cmp.Or(p.inProject(p.Getenv("OPENCODE_CONFIG_DIR")), global))
	}
	return append([]string{filepath.Join(global, "config.json")}, configsIn(global)...)
}

func (p Places) inProject(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(p.Project, path)
}

// ProjectFiles returns what is read between the user's files and OPENCODE_CONFIG_CONTENT.
func (p Places) ProjectFiles() []string {
	dirs, _ := repo.Descent(p.Project)
	off := p.Getenv("OPENCODE_DISABLE_PROJECT_CONFIG")
	if p.V2 {
		off = cmp.Or(p.Getenv("OPENCODE_CONFIG_PROJECT_DISABLE"), off)
		for dirs[0] != filepath.Dir(dirs[0]) { // It does not stop at the repository's root.
			dirs = slices.Insert(dirs, 0, filepath.Dir(dirs[0]))
		}
	}
	if Truthy(off) {
		dirs = nil
	}
	var dotted []string
	for _, dir := range dirs {
		dotted = append(dotted, filepath.Join(dir, ".opencode"))
	}
	if !p.V2 {
		slices.Reverse(dotted) // The outermost wins.
		for _, dir := range []string{filepath.Join(p.Home, ".opencode"), p.inProject(p.Getenv("OPENCODE_CONFIG_DIR"))} {
			if dir != "" && !slices.Contains(dotted, dir) {
				dotted = append(dotted, dir)
			}
		}
	}
	return slices.Concat([]string{p.inProject(p.Getenv("OPENCODE_CONFIG"))}, configsIn(dirs...), configsIn(dotted...))
}

// ManagedFiles returns the paths of an administrator's config files, which are read last.
func ManagedFiles() []string {
	if runtime.GOOS == "darwin" {
		return configsIn("/Library/Application Support/opencode")
	}
	return configsIn("/etc/opencode")
}
