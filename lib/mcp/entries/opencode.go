package entries

import (
	"errors"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/client"
	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/opencode"
)

// Opencode is opencode 1 or 2. They read different files in different orders,
// and version 1 merges the entries of one name where version 2 takes the last.
type Opencode struct {
	Place
	V2 bool
}

// Name implements [Client].
func (Opencode) Name() string { return client.Opencode }

type layer struct {
	*jsonc.File
	scope Scope
}

func (o Opencode) places() opencode.Places {
	return opencode.Places{Home: o.Home, Project: o.Project, Getenv: o.Getenv, V2: o.V2}
}

// source is the text of one layer.
type source struct {
	path, text string
	scope      Scope
}

func (o Opencode) sources() (all []source, problems error) {
	read := func(paths []string, scope Scope) {
		for _, path := range paths {
			text, err := jsonc.ReadText(path)
			all, problems = append(all, source{path, text, scope}), errors.Join(problems, err)
		}
	}
	read(o.places().UserFiles(), User)
	read(o.places().ProjectFiles(), Project)
	all = append(all, source{opencode.ContentVariable, o.Getenv(opencode.ContentVariable), Project})
	read(opencode.ManagedFiles(), Managed)
	return slices.DeleteFunc(all, func(s source) bool { return s.text == "" }), problems
}

func (o Opencode) layers() (layers []layer, problems error) {
	sources, problems := o.sources()
	for _, s := range sources {
		f, err := opencode.Parse(s.path, s.text)
		if problems = errors.Join(problems, err); err == nil {
			layers = append(layers, layer{f, s.scope})
		}
	}
	return layers, problems
}

// Entries implements [Client].
func (o Opencode) Entries() ([]Entry, error) {
	layers, err := o.layers()
	return o.entriesIn(layers), err
}

// HasMarks reports whether opencode may find other servers in its config than [Opencode.Entries] does.
func (o Opencode) HasMarks() bool {
	sources, _ := o.sources() // Entries reports a file that cannot be read.
	return slices.ContainsFunc(sources, func(s source) bool { return opencode.HasMarks(s.text) })
}

// located is an entry in one file.
type located struct {
	name  string
	path  []string
	value gjson.Result
}

// isServer tells a server named "servers" from the object of that name.
func isServer(value gjson.Result) bool {
	return jsonc.Get(value, "type").Type == gjson.String || jsonc.Get(value, "enabled").IsBool()
}

// serversIn returns a file's entries. Where mcp.NAME and mcp.servers.NAME both stand, each version takes its own form.
func (o Opencode) serversIn(f *jsonc.File) []located {
	var flat, nested []located
	for name, value := range jsonc.Members(f.Get("mcp")) {
		switch {
		case name == "servers" && !isServer(value):
			for name, value := range jsonc.Members(value) {
				nested = append(nested, located{name, []string{"mcp", "servers", name}, value})
			}
		case value.IsObject() && (name != "timeout" || isServer(value)):
			flat = append(flat, located{name, []string{"mcp", name}, value})
		}
	}
	first, second := flat, nested
	if o.V2 {
		first, second = nested, flat
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(append(first, second...), func(l located) bool {
		passedOver := seen[l.name] || o.V2 && !jsonc.Get(l.value, "type").Exists()
		seen[l.name] = seen[l.name] || !passedOver
		return passedOver
	})
}

// switchedOff reads both spellings. Version 2 knows each only in its own form of entry.
func (o Opencode) switchedOff(l located) (off, said bool) {
	enabled, disabled := jsonc.Get(l.value, "enabled"), jsonc.Get(l.value, "disabled")
	nested := len(l.path) == 3
	if enabled.IsBool() && (!o.V2 || !nested) {
		return !enabled.Bool(), true
	}
	return disabled.Type == gjson.True && (!o.V2 || nested), o.V2 || nested || disabled.Exists()
}

func (o Opencode) entriesIn(layers []layer) (all []Entry) {
	merged, index := map[string]string{}, map[string]int{}
	for _, f := range layers {
		for _, l := range o.serversIn(f.File) {
			if _, known := index[l.name]; !known {
				index[l.name], all = len(all), append(all, Entry{Client: client.Opencode, Name: l.name})
			}
			e := &all[index[l.name]]
			if under := merged[l.name]; under != "" && !o.V2 {
				merged[l.name] = opencode.Merge(under, l.value.Raw)
			} else {
				merged[l.name] = l.value.Raw
			}
			if off, said := o.switchedOff(l); said {
				e.Off = off
			}
			if jsonc.Get(l.value, "type").Exists() {
				e.File, e.Scope = f.Path, f.scope
			}
		}
	}
	inForce := sync.OnceValue(func() *rules { return rulesIn(layers) })
	users := sync.OnceValue(func() *rules {
		return rulesIn(slices.DeleteFunc(slices.Clone(layers), func(l layer) bool { return l.scope != User }))
	})
	contested := slices.ContainsFunc(layers, func(l layer) bool { return l.scope != User && l.hasRules() })
	for i := range all {
		e := &all[i]
		e.Target = o.TargetOf(gjson.Parse(merged[e.Name]))
		prefix := toolPrefix(e.Name)
		e.Allows = func(tool string) bool { return inForce().action(prefix+registry.ToolID(tool)) != deny }
		if contested {
			e.Overruled = func(tool string) bool {
				id := prefix + registry.ToolID(tool)
				last := inForce().deciding(id)
				return last.action != deny && last.pattern != id && users().action(id) == deny
			}
		}
	}
	return slices.DeleteFunc(all, func(e Entry) bool { return e.File == "" })
}

// TargetOf returns what a server's definition connects to or starts. It is empty for an unknown type.
func (o Opencode) TargetOf(server gjson.Result) registry.Target {
	switch jsonc.Get(server, "type").Str {
	case "remote":
		return registry.Target{URL: jsonc.Get(server, "url").Str}
	case "local":
		return o.target("", Strings(jsonc.Get(server, "command")), jsonc.Get(server, "environment"))
	}
	return registry.Target{}
}
