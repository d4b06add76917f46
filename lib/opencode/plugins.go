package opencode

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// missingPlugins returns the plugins from npm that are not in opencode's cache. It knows them
// by a name with or without a version. Any other is a file, or is left to opencode.
func (p Places) missingPlugins(layers []Layer) (missing []Install) {
	cache := filepath.Join(cmp.Or(p.Getenv("XDG_CACHE_HOME"), filepath.Join(p.Home, ".cache")), "opencode")
	for _, plugin := range p.pluginsIn(layers) {
		parts := regexp.MustCompile(`^((?:@\w[\w.-]*/)?\w[\w.-]*)(@[\w.+^~<>=*-]+)?$`).FindStringSubmatch(plugin)
		if parts == nil || strings.HasPrefix(plugin, "opencode.") { // Such is the id of one of version 2's own.
			continue
		}
		install := Install{Plugin: parts[1], Add: parts[1] + cmp.Or(parts[2], "@latest")}
		var installed bool
		if p.V2 { // It keeps each install in a numbered folder, and takes the highest.
			f := folder{dir: filepath.Join(cache, "npm", install.Add)}
			install.Dir, install.MoveTo = f.path("installing"), f.path("1")
			installed = f.glob("[0-9]*/"+modules+"/"+install.Plugin+"/package.json") != nil
		} else {
			f := folder{dir: filepath.Join(cache, "packages", install.Add)}
			install.Dir, installed = f.dir, f.has(install.Plugin) && !f.unfinished()
		}
		if !installed && !slices.ContainsFunc(missing, func(other Install) bool { return other.Add == install.Add }) {
			missing = append(missing, install)
		}
	}
	return missing
}

func (p Places) pluginsIn(layers []Layer) (plugins []string) {
	for _, layer := range layers {
		items := gjson.Get(layer.JSON, "plugin").Array()
		if p.V2 {
			items = append(items, gjson.Get(layer.JSON, "plugins").Array()...)
		}
		for _, item := range items { // One with options is a pair, or in version 2 an object.
			plugins = append(plugins, cmp.Or(item.Str, item.Get("0").Str, item.Get("package").Str))
		}
	}
	return plugins
}

// StandIn makes opencode 2 pass a missing plugin by, with an empty install that the real one outranks.
// Failing costs only time. The result takes it away again.
func (i Install) StandIn() (remove func()) {
	root := filepath.Dir(i.MoveTo)
	empty := filepath.Join(root, "0", modules, i.Plugin)
	_ = os.MkdirAll(empty, 0o700)
	return func() {
		for dir := empty; dir != root && os.Remove(dir) == nil; {
			dir = filepath.Dir(dir)
		}
	}
}
