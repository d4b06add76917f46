package mcp

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/printable"
	"nav-pilot/lib/wire"
)

// ScreenHook is the name under which nav-pilot hook serves [Screen].
const ScreenHook = "mcp-screen"

// The files that a launch leaves beside the bridge for [Screen], and the one that it leaves for the launch.
const (
	checkedFile  = "mcp-checked.json"
	screenedFile = "mcp-screened"
)

// checked is what the launch has dealt with, by the entry's name.
type checked struct {
	Off []string

	// Listed has the entry's name in the registry.
	Listed map[string]string
}

// screen has the bridge show [Screen] the servers as opencode finds them. Files do not tell all: opencode
// fills in {env:…} and {file:…} from what the sandbox shows it, and takes servers from plugins too.
func (g guard) screen(cache registry.Cache) {
	known := checked{Listed: map[string]string{}}
	for _, c := range g.entries {
		if c.listed() {
			known.Listed[c.Name] = c.server.Name
		} else if !c.managed() {
			known.Off = append(known.Off, c.Name)
		}
	}
	g.bridge.Files[checkedFile], _ = json.Marshal(known) // Strings cannot fail.
	g.bridge.Files[registry.CacheName] = cache.Content
	g.bridge.Screen = &wire.Command{
		Argv:     []string{g.self, "hook", ScreenHook, "from=" + g.bridge.Readable, "to=" + g.bridge.Writable},
		Deadline: deadline,
	}
}

// Screen reads an object of opencode's servers, and writes a list with the names of those that must not
// start. It takes the launch's files from one folder, and leaves a record for [Screened] in another.
func Screen(in io.Reader, out io.Writer, from, to string) error {
	var known checked
	content, err := os.ReadFile(filepath.Join(from, checkedFile))
	if err == nil {
		err = json.Unmarshal(content, &known)
	}
	servers, readErr := io.ReadAll(in)
	if err = errors.Join(err, readErr); err != nil {
		return err
	}
	opencode := entries.Opencode{Place: entries.Place{Getenv: os.Getenv}}
	var list []entries.Entry
	for name, server := range jsonc.Members(gjson.ParseBytes(servers)) {
		if jsonc.Get(server, "type").Exists() && !slices.Contains(known.Off, name) {
			list = append(list, entries.Entry{Name: name, Target: opencode.TargetOf(server)})
		}
	}
	names := []string{}
	for _, c := range matched(registry.Cached(from, targetsOf(list)...).Registry, list) {
		// The launch bars the host-exec tools of the entries that it has seen, and of no others.
		if !c.listed() || len(c.server.ToolNames(registry.HostExec)) > 0 && known.Listed[c.Name] != c.server.Name {
			names = append(names, c.Name)
		}
	}
	encoded, _ := json.Marshal(names)
	if len(names) > 0 {
		_ = os.WriteFile(filepath.Join(to, screenedFile), encoded, 0o600) // They are off whether or not the user is told.
	}
	_, err = out.Write(encoded)
	return err
}

// Screened returns a warning if [Screen] turned servers off in the session that has ended.
func Screened(bridge *wire.Bridge) error {
	record, _ := jsonc.ReadText(filepath.Join(bridge.Writable, screenedFile))
	names := entries.Strings(gjson.Parse(record))
	if len(names) == 0 {
		return nil
	}
	return hint.With(
		errors.New("MCP servers that only opencode could see were off in this session (not in Nav's MCP registry, "+
			"or with tools that run outside the sandbox): "+printable.Line(commas(names))),
		"they come from {env:…}, {file:…}, a plugin or remote config; add an approved server with: nav-pilot mcp enable NAME")
}
