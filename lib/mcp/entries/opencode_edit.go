package entries

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"nav-pilot/lib/client"
	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/opencode"
)

// maxToolID is the longest name of a tool that the model providers take.
const maxToolID = 64

// opencodeFiles are the user's files that exist, or else a new opencode.json. What is new goes in the last, which wins.
type opencodeFiles struct {
	Opencode
	layers []layer
}

// Open implements [Client].
func (o Opencode) Open() (Editor, error) {
	paths := o.places().UserFiles()
	found := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, err := os.Lstat(path)
		return errors.Is(err, os.ErrNotExist)
	})
	if len(found) == 0 || !o.V2 && found[len(found)-1] == paths[0] { // Version 2 would not read config.json.
		found = append(found, paths[len(paths)-2])
	}
	files := opencodeFiles{Opencode: o}
	for _, path := range found {
		f, err := jsonc.Read(path)
		if err != nil {
			return nil, err
		}
		files.layers = append(files.layers, layer{f, User})
	}
	return files, nil
}

func (o opencodeFiles) last() *jsonc.File { return o.layers[len(o.layers)-1].File }

func (o opencodeFiles) Entries() []Entry { return o.entriesIn(o.layers) }

// each visits an entry in every file that has it.
func (o opencodeFiles) each(name string, visit func(*jsonc.File, located)) {
	for _, f := range o.layers {
		for _, l := range o.serversIn(f.File) {
			if l.name == name {
				visit(f.File, l)
			}
		}
	}
}

// literals are words in which opencode fills nothing in.
type literals []string

func (l literals) MarshalJSON() ([]byte, error) {
	encoded, err := json.Marshal([]string(l))
	return []byte(opencode.HideMarks(string(encoded))), err
}

func (o opencodeFiles) Add(s *registry.Server) (string, []string, error) {
	w, err := wayTo(s, client.Opencode, true)
	if err != nil {
		return "", nil, err
	}
	names := []string{s.Name, registry.ShortName(s.Name)}
	if slices.ContainsFunc(s.Tools, func(t registry.Tool) bool { return len(toolPrefix(s.Name)+t.Name) > maxToolID }) {
		slices.Reverse(names)
	}
	name, err := freeName(append(o.Entries(), Entry{Name: "servers"}, Entry{Name: "timeout"}), names...)
	if err != nil {
		return "", nil, err
	}
	d := definition{Type: "remote", URL: w.url, Headers: w.headers}
	if w.url == "" {
		d = definition{Type: "local", Command: literals(w.command)}
	}
	o.last().Set(d, "mcp", name)
	o.last().Set(true, "mcp", name, "enabled")
	return name, w.notes, nil
}

func (o opencodeFiles) Revive(e Entry, _ *registry.Server) string {
	o.each(e.Name, func(f *jsonc.File, l located) {
		f.Delete(append(l.path, "disabled")...)
		if jsonc.Get(l.value, "enabled").Exists() {
			f.Set(true, append(l.path, "enabled")...)
		}
	})
	return e.Name
}

func (o opencodeFiles) SetURL(name, url string) {
	o.each(name, func(f *jsonc.File, l located) {
		if jsonc.Get(l.value, "url").Exists() {
			f.Set(url, append(l.path, "url")...)
		}
	})
}

// SetTools denies all of the server's tools, and then allows the chosen. One that opencode asked about is still asked about.
func (o opencodeFiles) SetTools(name string, tools Selection) {
	prefix, before := toolPrefix(name), rulesIn(o.layers)
	o.dropRules(name)
	general := rulesIn(o.layers)
	action := func(id string) string {
		if before.action(id) == ask || general.action(id) == ask {
			return ask
		}
		return allow
	}
	others := deny
	if tools.All {
		if others = action(prefix); general.deciding(prefix) == (rule{"*", others}) {
			return
		}
	}
	added := []jsonc.Member{{Key: prefix + "*", Value: others}}
	for _, tool := range tools.Names {
		id := prefix + registry.ToolID(tool)
		added = append(added, jsonc.Member{Key: id, Value: action(id)})
	}
	added = append(added, o.takeNeighboursRules(prefix, before, general)...)
	o.spellOutWord()
	o.last().SetAll(added, "permission")
}

// takeNeighboursRules returns what must be said again after the pattern for a prefix,
// since that also fits a server whose name starts with this one's.
func (o opencodeFiles) takeNeighboursRules(prefix string, before, general *rules) (again []jsonc.Member) {
	written := maps.Collect(jsonc.Members(o.last().Get("permission")))
	for _, e := range o.Entries() {
		if longer := e.ToolPrefix(); longer != prefix && strings.HasPrefix(longer, prefix) && !written[longer+"*"].Exists() {
			again = append(again, jsonc.Member{Key: longer + "*", Value: before.action(longer)})
		}
	}
	moves := func(pattern string) bool { return Owner(pattern, []string{prefix}) != "" && written[pattern].Str != "" }
	for _, r := range general.all {
		if moves(r.pattern) {
			again = append(again, jsonc.Member{Key: r.pattern, Value: r.action})
		}
	}
	o.last().DeleteFunc(moves, "permission")
	return again
}

// spellOutWord turns a single word for all tools into a rule, since it would give way to an object.
func (o opencodeFiles) spellOutWord() {
	var word string
	for _, f := range o.layers {
		if value := f.Get("permission"); value.Exists() {
			word = value.Str
		}
	}
	if word != "" {
		o.last().Set(map[string]string{"*": word}, "permission")
	}
}

func (o opencodeFiles) dropRules(name string) {
	prefixes := []string{toolPrefix(name)}
	for _, e := range o.Entries() {
		prefixes = append(prefixes, e.ToolPrefix())
	}
	owned := func(pattern string) bool { return Owner(pattern, prefixes) == prefixes[0] }
	for _, f := range o.layers {
		f.DeleteFunc(owned, "permission")
		f.DeleteFunc(owned, "tools")
	}
}

func (o opencodeFiles) Remove(name string) {
	o.dropRules(name)
	for _, f := range o.layers {
		if !isServer(f.Get("mcp", "servers")) {
			f.Delete("mcp", "servers", name)
		}
		if name != "servers" || isServer(f.Get("mcp", name)) {
			f.Delete("mcp", name)
		}
	}
}

func (o opencodeFiles) Save() error {
	var files []*jsonc.File
	for _, f := range o.layers {
		files = append(files, f.File)
	}
	return o.save(files...)
}
