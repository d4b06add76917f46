// Package opencode reads and merges opencode's layers of configuration, and
// readies the folders that hold them.
package opencode

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/repo"
)

// ContentVariable holds the layer that opencode merges last.
const ContentVariable = "OPENCODE_CONFIG_CONTENT"

// Places says where opencode looks for its configuration.
type Places struct {
	Home, Project string
	Getenv        func(name string) string

	// V2 is opencode 2, which reads other files in another order.
	V2 bool
}

// Global returns the user's own config folder.
func (p Places) Global() string {
	return filepath.Join(cmp.Or(p.Getenv("XDG_CONFIG_HOME"), filepath.Join(p.Home, ".config")), "opencode")
}

// Data returns the folder with opencode's sign-ins and sessions.
func (p Places) Data() string {
	return filepath.Join(cmp.Or(p.Getenv("XDG_DATA_HOME"), filepath.Join(p.Home, ".local", "share")), "opencode")
}

// Truthy reports whether opencode takes a variable's value for "on".
func Truthy(value string) bool { return value == "1" || strings.EqualFold(value, "true") }

// projectDirs returns the folders from the repository's root down to the project.
func (p Places) projectDirs() (dirs []string) {
	if Truthy(p.Getenv("OPENCODE_DISABLE_PROJECT_CONFIG")) {
		return nil
	}
	dirs, _ = repo.Descent(p.Project)
	return dirs
}

// Dirs returns the folders that may hold agents, plugins and tools, the global one first.
func (p Places) Dirs() []string {
	dirs := []string{p.Global()}
	for _, dir := range append(p.projectDirs(), p.Home) {
		if dir = filepath.Join(dir, ".opencode"); !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	if dir := p.Getenv("OPENCODE_CONFIG_DIR"); dir != "" {
		dirs = append(dirs, p.inProject(dir))
	}
	return dirs
}

// Content returns the user's own [ContentVariable] as plain JSON.
func Content(getenv func(name string) string) (string, error) {
	content, err := jsonc.Parse(ContentVariable, getenv(ContentVariable))
	if err != nil {
		return "", hint.With(err, "mend it or unset it")
	}
	return content.Get().Raw, nil
}

// maxDepth is how deep objects are merged. Below it the upper one is taken whole.
const maxDepth = 20

// Merge lays plain JSON objects over each other as opencode does its layers.
// Keys keep their order, since the last permission rule that matches wins.
func Merge(documents ...string) string {
	merged := "{}"
	for _, document := range documents {
		merged = merge(gjson.Parse(merged), gjson.Parse(cmp.Or(document, "{}")), "", 0)
	}
	return merged
}

func merge(under, over gjson.Result, name string, depth int) string {
	var parts []string
	if depth == 1 && under.IsArray() && over.IsArray() && slices.Contains([]string{"plugin", "plugins", "instructions"}, name) {
		for _, item := range slices.Concat(under.Array(), over.Array()) {
			parts = append(parts, item.Raw)
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	if depth == 1 && name == "permission" {
		under, over = Rules(under), Rules(over)
	}
	if !under.IsObject() || !over.IsObject() || depth > maxDepth {
		return over.Raw
	}
	var keys []gjson.Result
	values := map[string]string{}
	for _, object := range []gjson.Result{under, over} {
		for key, value := range object.ForEach {
			old, seen := values[key.Str]
			if !seen {
				keys = append(keys, key)
			}
			values[key.Str] = merge(gjson.Parse(old), value, key.Str, depth+1)
		}
	}
	for _, key := range keys {
		parts = append(parts, key.Raw+":"+values[key.Str])
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// Rules spells out a single word that stands for all permissions.
func Rules(permission gjson.Result) gjson.Result {
	if permission.Type == gjson.String {
		return gjson.Parse(`{"*":` + permission.Raw + "}")
	}
	return permission
}
