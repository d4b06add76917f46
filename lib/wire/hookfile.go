package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
	"github.com/tidwall/sjson"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/hint"
)

const (
	ownFile = "nav-pilot.json"

	// binKey records the filters' folder in the hook file. The client ignores it.
	binKey = "navPilotBin"

	emptyFile = `{"version":1,"hooks":{}}`
)

// originalHooks are the original nav-pilot's built-in hooks. Each has a file of its name.
var originalHooks = [...]string{"nav-pilot-redact-tool-output", "nav-pilot-loop-guard", "nav-pilot-action-check"}

// ours goes by the key's value, since gates have the key too.
func ours(entry gjson.Result) bool {
	owner := entry.Get("navPilot").Str
	return slices.Contains(filters[:], owner) || slices.Contains(originalHooks[:], owner)
}

// hookFile is one of Copilot CLI's hook files, which may hold other people's entries too.
type hookFile struct {
	path string
	raw  []byte // nil if there is no file
	doc  string
}

func readHookFile(path string) (hookFile, error) {
	raw, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return hookFile{}, hint.With(err, "make it a file that you can read, or move it away")
	}
	doc := cmp.Or(strings.TrimSpace(strings.TrimPrefix(string(raw), "\ufeff")), emptyFile)
	var shape struct{ Hooks map[string][]json.RawMessage }
	if err := json.Unmarshal([]byte(doc), &shape); err != nil || doc[0] != '{' {
		return hookFile{}, hint.With(fmt.Errorf("%s is not a valid hook file, so Copilot CLI skips it", path),
			"it must be plain JSON in UTF-8, without comments; mend it or move it away, then run: nav-pilot hooks install")
	}
	return hookFile{path, raw, doc}, nil
}

func (f hookFile) hasOurs() bool {
	for _, entries := range gjson.Get(f.doc, "hooks").Map() {
		if slices.ContainsFunc(entries.Array(), ours) {
			return true
		}
	}
	return false
}

// with returns the file's content with the given entries, by event, in place of
// ours and ahead of everyone else's. It returns nil if nothing would be left.
func (f hookFile) with(entries map[string][]string, binDir string) ([]byte, error) {
	var events []string
	gjson.Get(f.doc, "hooks").ForEach(func(event, list gjson.Result) bool {
		events = append(events, event.Str)
		for _, theirs := range slices.DeleteFunc(list.Array(), ours) {
			entries[event.Str] = append(entries[event.Str], theirs.Raw)
		}
		return true
	})
	for _, w := range table {
		events = append(events, string(w.event))
	}
	var members []string
	for _, event := range events {
		if list := entries[event]; len(list) > 0 {
			members = append(members, fmt.Sprintf("%s:[%s]", gjson.AppendJSONString(nil, event), strings.Join(list, ",")))
			delete(entries, event)
		}
	}
	doc, err := sjson.SetRaw(f.doc, "hooks", "{"+strings.Join(members, ",")+"}")
	if err != nil {
		return nil, err
	}
	if binDir != "" {
		doc, err = sjson.Set(doc, binKey, binDir)
	} else {
		doc, err = sjson.Delete(doc, binKey)
	}
	rest := gjson.Parse(doc).Map()
	delete(rest, "version")
	if delete(rest, "hooks"); len(members)+len(rest) == 0 {
		return nil, err
	}
	return pretty.PrettyOptions([]byte(doc), &pretty.Options{Indent: "  "}), err
}

// wired returns the content that the settings call for, or nil for no file.
func (f hookFile) wired(s Settings) ([]byte, error) {
	entries := map[string][]string{}
	if !s.RunsAny() {
		return f.with(entries, "")
	}
	for _, w := range s.wirings() {
		e, err := s.entry(w)
		if err != nil {
			return nil, err
		}
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false) // People read the scripts.
		if err := encoder.Encode(e); err != nil {
			return nil, err
		}
		entries[string(w.event)] = append(entries[string(w.event)], encoded.String())
	}
	return f.with(entries, s.BinDir)
}

// unwire takes our entries out, and the file with them if it holds nothing else.
func (f hookFile) unwire() error {
	rest, err := f.with(map[string][]string{}, "")
	if err != nil {
		return err
	}
	if rest == nil {
		return os.Remove(f.path)
	}
	return f.write(rest)
}

// holds reports whether the file says the same as content, however it is laid out.
// One with a byte order mark never does: the client skips such a file in silence.
func (f hookFile) holds(content []byte) bool {
	return bytes.Equal(pretty.Ugly(f.raw), pretty.Ugly(content)) && json.Valid(f.raw)
}

// write replaces the file in one step. A link, as dotfile managers make, stays a link.
func (f hookFile) write(content []byte) error {
	target, err := atomicfile.Target(f.path)
	if err != nil {
		return err
	}
	return atomicfile.Write(target, content)
}

// switchedOff returns an error if a setting in the file keeps the client from running its hooks.
func (f hookFile) switchedOff() error {
	if gjson.Get(f.doc, "disableAllHooks").Bool() {
		return hint.With(fmt.Errorf("%s has disableAllHooks set, so Copilot CLI runs none of its hooks", f.path), "remove that key")
	}
	if version := gjson.Get(f.doc, "version"); version.Exists() && version.Raw != "1" {
		return hint.With(fmt.Errorf("%s is not of version 1, so Copilot CLI skips it", f.path), `set "version" to 1`)
	}
	return nil
}
