package opencode

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/tidwall/gjson"
)

// missingPlugins returns the plugins that opencode would fetch into its cache.
func (p Places) missingPlugins(layers []Layer) (missing []Install) {
	for _, layer := range layers {
		items := gjson.Get(layer.JSON, "plugin").Array()
		if p.V2 {
			items = append(items, gjson.Get(layer.JSON, "plugins").Array()...)
		}
		for _, item := range items { // One with options is a pair, or in version 2 an object.
			text := cmp.Or(item.Str, item.Get("0").Str, item.Get("package").Str)
			if strings.HasPrefix(text, "opencode.") { // Such is the id of one of version 2's own.
				continue
			}
			if s, ok := parseSpec(text); ok {
				if install, lacking := p.inCache(s.orTag("latest")); lacking && indexOf(missing, install) < 0 {
					install.Plugin = true
					missing = append(missing, install)
				}
			}
		}
	}
	return missing
}

func indexOf(installs []Install, wanted Install) int {
	return slices.IndexFunc(installs, func(other Install) bool { return other.Dir == wanted.Dir })
}

// inCache returns the install that puts a package where opencode looks for it, and whether that is needed.
func (p Places) inCache(s spec) (install Install, lacking bool) {
	cache := filepath.Join(cmp.Or(p.Getenv("XDG_CACHE_HOME"), filepath.Join(p.Home, ".cache")), "opencode")
	install.Add = s.text
	if p.V2 { // It keeps each install in a numbered folder, and takes the highest.
		root := folder{dir: filepath.Join(cache, "npm", s.orTag("latest").text)}
		switch s.kind {
		case fromGit:
			root.dir = filepath.Join(cache, "npm", s.gitFolder())
		case fromElsewhere:
			s.name = "" // It pays no heed to the name of such a one.
		}
		install.MoveTo, install.standIn = root.path("1"), root.path("0", modules, cmp.Or(s.name, s.text))
		lacking = !slices.ContainsFunc(root.glob("[0-9]*"), func(dir string) bool { return installedIn(dir, s.name) != "" })
	} else {
		install.MoveTo = filepath.Join(cache, "packages", s.text)
		install.standIn = filepath.Join(install.MoveTo, modules, cmp.Or(s.name, s.text))
		installed := installedIn(install.MoveTo, s.name)
		// Given no name, it looks for the whole spec in node_modules, and so would fetch at every start.
		if lacking = installed == ""; !lacking && !exists(install.standIn) {
			_ = os.MkdirAll(filepath.Dir(install.standIn), 0o700)
			_ = os.Symlink(installed, install.standIn)
		}
	}
	install.Dir = filepath.Join(filepath.Dir(install.MoveTo), ".installing-"+filepath.Base(install.MoveTo))
	return install, lacking
}

// installedIn returns the path of the package that a folder of the cache is for, or "".
// Without a name, that is the one in the folder's package.json.
func installedIn(dir, name string) string {
	f := readFolder(dir)
	if name = cmp.Or(append([]string{name}, f.required...)...); name == "" || !f.has(name) {
		return ""
	}
	return f.path(modules, name)
}

// StandIn makes opencode take a package that its cache lacks for installed and empty,
// until the real one comes. Failing costs only time.
func (i Install) StandIn() { _ = os.MkdirAll(i.standIn, 0o700) }

// RemoveStandIn lets opencode fetch the package by itself.
func (i Install) RemoveStandIn() {
	for dir := i.standIn; dir != filepath.Dir(i.MoveTo) && syscall.Rmdir(dir) == nil; {
		dir = filepath.Dir(dir)
	}
}
