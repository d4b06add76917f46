package opencode

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/repo"
)

const (
	// pluginPackage is what opencode 1 installs into each config folder, beside the folder's own dependencies.
	pluginPackage = "@opencode-ai/plugin"

	// ourLock is the name in a package-lock.json that only tells opencode 1 that there is nothing to install.
	ourLock = "written-by-nav-pilot"
)

// Install is a folder that lacks packages.
type Install struct {
	Dir string

	// Add is a package to install beside those of the folder's package.json, or "".
	Add string

	// MoveTo, if set, is the place in opencode's cache where the folder goes once it is complete.
	MoveTo string

	// Own means that the folder is the user's, which no repository controls and the sandbox cannot write.
	Own bool
}

// PluginPackage returns what this version of opencode 1 installs into each config folder.
func PluginPackage(version string) string { return pluginPackage + "@" + version }

// ReadyFolders marks the config folders that lack nothing, and returns the others. With any plugin, the bridge
// too, or any custom tool, opencode 1 waits for an install into each one that lacks node_modules, or whose
// package-lock.json lacks a dependency. Failing to mark a folder costs only time.
func (p Places) ReadyFolders(add string) (lacking []Install) {
	if p.V2 {
		return nil
	}
	for _, dir := range p.Dirs() {
		if !exists(dir) {
			continue
		}
		if install, lacks := readFolder(dir).ready(add); lacks {
			install.Own = p.owns(dir)
			lacking = append(lacking, install)
		}
	}
	return lacking
}

func (f folder) ready(add string) (install Install, lacks bool) {
	if !f.lacksPackages() {
		f.mark()
		return Install{}, false
	}
	f.unmark()
	if slices.Contains(f.declared, pluginPackage) {
		add = ""
	}
	return Install{Dir: f.dir, Add: add}, true
}

func (p Places) owns(dir string) bool {
	dirs, _ := repo.Descent(p.Project)
	fromRoot, err := filepath.Rel(dirs[0], dir)
	return dir == p.Global() || dir == filepath.Join(p.Home, ".opencode") || err == nil && !filepath.IsLocal(fromRoot)
}

// folder is a place that opencode installs into.
type folder struct {
	dir string

	// declared are all dependencies in its package.json, and required those that an install always brings.
	declared, required []string
}

func readFolder(dir string) folder {
	f := folder{dir: dir}
	if manifest, err := jsonc.Read(f.path("package.json")); err == nil { // opencode too takes a broken one for empty.
		f.required = keysOf(manifest.Get(), "dependencies", "devDependencies")
		f.declared = dependenciesOf(manifest.Get())
	}
	return f
}

func dependenciesOf(manifest gjson.Result) []string {
	return keysOf(manifest, "dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
}

func keysOf(manifest gjson.Result, objects ...string) (keys []string) {
	for _, object := range objects {
		for key := range jsonc.Members(jsonc.Get(manifest, object)) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (f folder) path(names ...string) string { return filepath.Join(f.dir, filepath.Join(names...)) }

// lock is empty if the folder has none.
func (f folder) lock() gjson.Result {
	text, _ := jsonc.ReadText(f.path(lockFile))
	return gjson.Parse(text)
}

func (f folder) glob(pattern string) (paths []string) {
	names, _ := doublestar.Glob(os.DirFS(f.dir), pattern)
	for _, name := range names {
		paths = append(paths, f.path(name))
	}
	return paths
}

func (f folder) has(name string) bool { return exists(f.path(modules, name, "package.json")) }

func (f folder) unfinished() bool { return exists(f.path(modules, runningMark)) }

func (f folder) lacksPackages() bool {
	if f.unfinished() || slices.ContainsFunc(f.required, func(name string) bool { return !f.has(name) }) {
		return true
	}
	const scripts = "{*,{plugin,plugins,tool,tools,lib,src}/{*,*/*}}.{js,mjs,ts}"
	return !f.has(pluginPackage) && slices.ContainsFunc(f.glob(scripts), f.importsPluginPackage)
}

// importsPluginPackage reports whether a script needs that package, or one that comes with it. Types do not count.
func (f folder) importsPluginPackage(script string) bool {
	code, _ := jsonc.ReadText(script)
	code = regexp.MustCompile(`(?s)/\*\*.*?\*/|\bimport\s+type\b[^"';]*["'][^"']*["']`).ReplaceAllString(code, "")
	imports := regexp.MustCompile(`\b(?:from|import|require)[\s(]*["'](@opencode-ai/[\w-]+|zod|effect)["'/]`).FindAllStringSubmatch(code, -1)
	return slices.ContainsFunc(imports, func(found []string) bool { return !f.has(found[1]) })
}

// seemsInstalled is opencode's own check.
func (f folder) seemsInstalled() bool {
	locked := dependenciesOf(jsonc.Get(f.lock(), "packages", ""))
	isUnlocked := func(name string) bool { return !slices.Contains(locked, name) }
	return exists(f.path(modules)) && !isUnlocked(pluginPackage) && !slices.ContainsFunc(f.declared, isUnlocked)
}

func (f folder) marked() bool { return f.lock().Get("name").Str == ourLock }

// mark leaves a lock file of the user's as it is.
func (f folder) mark() {
	if f.seemsInstalled() {
		return
	}
	f.unmark()
	type object = map[string]any
	names := object{pluginPackage: "*"}
	for _, name := range f.declared {
		names[name] = "*"
	}
	lock, _ := json.Marshal(object{"name": ourLock, "packages": object{"": object{"dependencies": names}}})
	if create(f.path(".gitignore"), ignoreList) == nil && create(f.path(lockFile), string(lock)+"\n") == nil {
		_ = os.Mkdir(f.path(modules), 0o700)
	}
}

// unmark lets an opencode that the user starts install what is missing.
func (f folder) unmark() {
	if f.marked() {
		_ = os.Remove(f.path(lockFile))
		_ = os.Remove(f.path(modules)) // Only if it is empty.
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
