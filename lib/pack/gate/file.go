package gate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/tree"
)

// Gate is one entry in a hook file.
type Gate struct {
	Name    string `json:"name"`
	Command string `json:"command"`

	Settings

	event string
	index int
}

// File is a hook file. Only its entries with a navPilot key are ever changed.
type File struct {
	doc string

	// byName is nil until it is needed, and after a change.
	byName map[string]Gate
}

// ReadFile returns an empty File if there is none.
func ReadFile(files tree.Reader, name string) (*File, error) {
	var shape struct{ Hooks map[string][]json.RawMessage }
	doc, err := tree.ReadJSON(files, name, &shape)
	if err != nil {
		return nil, hint.With(err, "a hook file is plain JSON, without comments: mend it or move it away")
	}
	return &File{doc: cmp.Or(doc, NewFile().doc)}, nil
}

// NewFile returns a File with no entries.
func NewFile() *File { return &File{doc: `{"version":1,"hooks":{}}`} }

// Gates returns the entries that a package put there.
func (f *File) Gates() (gates []Gate) {
	for _, event := range []string{"preToolUse", "PreToolUse"} {
		for i, entry := range gjson.Get(f.doc, "hooks."+event).Array() {
			if name := entry.Get("navPilot").Str; name != "" && !Reserved(name) {
				timeout := cmp.Or(entry.Get("timeoutSec").Num, entry.Get("timeout").Num)
				gates = append(gates, Gate{name, cmp.Or(entry.Get("bash").Str, entry.Get("command").Str),
					Settings{entry.Get("matcher").Str, timeout, entry.Get("failClosed").Bool()}.tidy(), event, i})
			}
		}
	}
	return gates
}

// Find returns the entry of that name.
func (f *File) Find(name string) (Gate, bool) {
	if f.byName == nil {
		f.byName = map[string]Gate{}
		for _, g := range slices.Backward(f.Gates()) {
			f.byName[g.Name] = g
		}
	}
	g, found := f.byName[name]
	return g, found
}

func (g Gate) path() string { return fmt.Sprintf("hooks.%s.%d", g.event, g.index) }

// Set adds or rewrites the entry that runs a script.
func (f *File) Set(name, script string, s Settings) error {
	run, err := command(name, script, s)
	if err != nil {
		return err
	}
	var entry strings.Builder
	encoder := json.NewEncoder(&entry)
	encoder.SetEscapeHTML(false) // People review these files.
	if err := encoder.Encode(struct {
		Name string `json:"navPilot"`
		Type string `json:"type"`
		Settings
		Command string `json:"command"`
	}{name, "command", s, run}); err != nil {
		return err
	}
	path, raw := "hooks.preToolUse.-1", entry.String()
	if old, found := f.Find(name); found {
		path = old.path()
		for key, value := range gjson.Get(f.doc, path).ForEach {
			if !slices.Contains(strings.Fields("navPilot type matcher timeoutSec timeout failClosed command bash"), key.Str) {
				raw = strings.TrimSuffix(strings.TrimSpace(raw), "}") + "," + key.Raw + ":" + value.Raw + "}"
			}
		}
	}
	f.byName = nil
	f.doc, err = sjson.SetRaw(f.doc, path, strings.TrimSpace(raw))
	return err
}

// Remove takes a gate's entry out.
func (f *File) Remove(name string) (err error) {
	if g, found := f.Find(name); found {
		path := g.path()
		if gjson.Get(f.doc, "hooks."+g.event+".#").Int() == 1 {
			path = "hooks." + g.event
		}
		f.byName = nil
		f.doc, err = sjson.Delete(f.doc, path)
	}
	return err
}

// Content returns the file, or nil if nothing is left in it.
func (f *File) Content() tree.Tree {
	rest := gjson.Parse(f.doc).Map()
	hooks := rest["hooks"].Map()
	delete(rest, "version")
	delete(rest, "hooks")
	if len(rest)+len(hooks) == 0 {
		return nil
	}
	return tree.Lone(tree.IndentJSON(f.doc))
}
