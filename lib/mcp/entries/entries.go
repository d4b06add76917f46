// Package entries reads and edits the MCP servers in each client's configuration,
// with one file per client.
package entries

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/client"
	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/printable"
)

// Scope is whose file an entry stands in.
type Scope string

// The scopes. Only the user's files are ever edited.
const (
	User    Scope = "user"
	Project Scope = "project"
	Managed Scope = "managed"
)

// Entry is a server as a client would load it.
type Entry struct {
	Client, Name, File string
	Scope              Scope
	Off                bool
	registry.Target

	// Allows reports whether the model is offered a tool.
	Allows func(tool string) bool

	// Overruled is set if a later layer has rules for tools too. It reports whether
	// one of its patterns turns on a tool that the user's own files turn off.
	Overruled func(tool string) bool
}

// ToolID returns how the client's rules name one of the entry's tools.
func (e Entry) ToolID(tool string) string {
	switch e.Client {
	case client.Copilot:
		return e.Name + "(" + tool + ")"
	case client.Pi:
		tool = strings.ReplaceAll(tool, "-", "_")
	}
	return e.ToolPrefix() + registry.ToolID(tool)
}

// ToolPrefix returns what the ids of the entry's tools start with, in opencode or pi.
func (e Entry) ToolPrefix() string {
	if e.Client == client.Pi {
		return "mcp__" + strings.ReplaceAll(registry.ToolID(e.Name), "-", "_") + "__"
	}
	return toolPrefix(e.Name)
}

// Selection is the tools to offer. All covers those that the server adds later too.
type Selection struct {
	All   bool
	Names []string
}

// Set returns names in a form that is quick to look up.
func Set(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// Client is one client's configuration.
type Client interface {
	Name() string

	// Entries returns the servers in force in the project. An error tells of files that were passed over.
	Entries() ([]Entry, error)

	// Open returns the user's own files, to edit.
	Open() (Editor, error)
}

// Editor changes the user's files. Nothing is written before Save, which leaves a .bak beside each changed file.
type Editor interface {
	Entries() []Entry

	// Add makes an entry that offers no tools yet. The notes say what the user must add by hand.
	Add(s *registry.Server) (name string, notes []string, err error)

	// Revive makes the client load an entry that it passes over. It returns the entry's name from then on.
	Revive(e Entry, s *registry.Server) string

	SetTools(name string, tools Selection)
	SetURL(name, url string)
	Remove(name string)
	Save() error
}

// Place is where a client runs.
type Place struct {
	Home, Project string
	Getenv        func(name string) string

	// Edited, if set, holds the files that this command has saved. Their .bak stays as it was before the first edit.
	Edited map[string]bool
}

// target reads a program that is named by its place on PATH as its bare name.
func (p Place) target(url string, command []string, env gjson.Result) registry.Target {
	t := registry.Target{URL: url, Command: command}
	if len(command) > 0 && filepath.IsAbs(command[0]) && slices.Contains(filepath.SplitList(p.Getenv("PATH")), filepath.Dir(command[0])) {
		command[0] = filepath.Base(command[0])
	}
	for name := range jsonc.Members(env) {
		t.Env = append(t.Env, name)
	}
	return t
}

// Strings returns the items of a JSON list.
func Strings(list gjson.Result) (texts []string) {
	for _, item := range list.Array() {
		texts = append(texts, item.String())
	}
	return texts
}

// definition is what the clients' entries have in common, in the order of writing.
type definition struct {
	Type    string            `json:"type"`
	URL     string            `json:"url,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
	Command any               `json:"command,omitempty"`
	Args    []string          `json:"args,omitempty"`
}

// ErrUnsupported is in the error for a server that a client has no way to reach.
var ErrUnsupported = errors.New("cannot be set up")

// way is how to reach a server: at an address, or else by a command.
type way struct {
	url     string
	sse     bool
	headers map[string]string
	command []string
	notes   []string
}

// wayTo prefers an address to a package, and streamable HTTP to SSE.
func wayTo(s *registry.Server, client string, speaksSSE bool) (w way, err error) {
	i := slices.IndexFunc(s.Remotes, func(r registry.Remote) bool { return !r.SSE })
	switch {
	case i >= 0 || speaksSSE && len(s.Remotes) > 0:
		remote := s.Remotes[max(i, 0)]
		w = way{url: remote.URL, sse: remote.SSE, headers: map[string]string{}}
		for _, header := range remote.Headers {
			// The clients fill such values in from variables, files and commands, and would send the result.
			if header.Value == "" || strings.ContainsAny(header.Value, "${!") || header.Value != printable.Line(header.Value) {
				w.notes = append(w.notes, "add the header "+header.Name+" yourself")
			} else {
				w.headers[header.Name] = header.Value
			}
		}
	case len(s.Packages) > 0:
		w.command = s.Packages[0].Command()
		for _, name := range s.Packages[0].Required {
			w.notes = append(w.notes, "give it the variable "+name+" yourself")
		}
	case s.Broker != "":
		w.command = registry.BrokerCommand(s.Broker)
	case len(s.Remotes) > 0:
		err = fmt.Errorf("%s %w in %s, which does not speak SSE", s.Name, ErrUnsupported, client)
	default:
		err = fmt.Errorf("%s %w in %s: the registry gives it no plain address and no npm or PyPI package", s.Name, ErrUnsupported, client)
	}
	return w, err
}

// freeName returns the first candidate whose tools the client can tell from those of every entry.
func freeName(taken []Entry, candidates ...string) (string, error) {
	id := func(name string) string { return strings.ReplaceAll(registry.ToolID(name), "-", "_") }
	for _, name := range candidates {
		if !slices.ContainsFunc(taken, func(e Entry) bool { return id(e.Name) == id(name) }) {
			return name, nil
		}
	}
	return "", fmt.Errorf("the name %s is taken by another entry", candidates[0])
}

// matches reports whether text fits a pattern in which * stands for anything.
func matches(pattern, text string) bool {
	part, pattern, wild := strings.Cut(pattern, "*")
	text, ok := strings.CutPrefix(text, part)
	if !wild {
		return ok && text == ""
	}
	for ok {
		if part, pattern, wild = strings.Cut(pattern, "*"); !wild {
			return strings.HasSuffix(text, part)
		}
		_, text, ok = strings.Cut(text, part)
	}
	return false
}

func (p Place) save(files ...*jsonc.File) error {
	for _, f := range files {
		if f.Err() != nil {
			return f.Err()
		}
	}
	for _, f := range files {
		backup, changed := f.Path+".bak", f.Changed()
		if p.Edited[f.Path] {
			backup = ""
		}
		if err := f.Save(backup); err != nil {
			return err
		}
		if changed && p.Edited != nil {
			p.Edited[f.Path] = true
		}
	}
	return nil
}

// serversKey holds the servers in Copilot CLI's files and in pi's.
const serversKey = "mcpServers"

// serversFile is what the editors of those two share.
type serversFile struct {
	Place
	*jsonc.File
}

func (f serversFile) SetURL(name, url string) { f.Set(url, serversKey, name, "url") }
func (f serversFile) Remove(name string)      { f.Delete(serversKey, name) }
func (f serversFile) Save() error             { return f.save(f.File) }

func (f serversFile) entry(client, name string, scope Scope, server gjson.Result) Entry {
	var command []string
	if program := jsonc.Get(server, "command"); program.Exists() {
		command = append([]string{program.String()}, Strings(jsonc.Get(server, "args"))...)
	}
	target := f.target(jsonc.Get(server, "url").Str, command, jsonc.Get(server, "env"))
	return Entry{Client: client, Name: name, File: f.Path, Scope: scope, Target: target}
}
