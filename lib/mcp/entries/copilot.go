package entries

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"nav-pilot/lib/client"
	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/repo"
)

// Copilot is Copilot CLI. GitHub's policy lets an entry run only under its full name in the registry.
type Copilot struct{ Place }

// Name implements [Client].
func (Copilot) Name() string { return client.Copilot }

func (c Copilot) userFile() string {
	return filepath.Join(cmp.Or(c.Getenv("COPILOT_HOME"), filepath.Join(c.Home, ".copilot")), "mcp-config.json")
}

// Open implements [Client].
func (c Copilot) Open() (Editor, error) {
	f, err := jsonc.Read(c.userFile())
	return copilotFile{serversFile{c.Place, f}, User}, err
}

// Entries implements [Client].
func (c Copilot) Entries() (all []Entry, problems error) {
	read := func(path string, scope Scope) {
		f, err := jsonc.Read(path)
		if problems = errors.Join(problems, err); err != nil {
			return
		}
		for _, e := range (copilotFile{serversFile{c.Place, f}, scope}).Entries() {
			all = append(slices.DeleteFunc(all, func(old Entry) bool { return old.Name == e.Name }), e)
		}
	}
	read(c.userFile(), User)
	dirs, inRepo := repo.Descent(c.Project)
	if !inRepo {
		dirs = []string{c.Project}
	}
	for _, dir := range dirs {
		read(filepath.Join(dir, ".github", "mcp.json"), Project)
		read(filepath.Join(dir, ".mcp.json"), Project)
	}
	return all, problems
}

type copilotFile struct {
	serversFile
	scope Scope
}

func (f copilotFile) Entries() (all []Entry) {
	for name, server := range jsonc.Members(f.Get(serversKey)) {
		e := f.entry(client.Copilot, name, f.scope, server)
		tools := jsonc.Get(server, "tools")
		named := sync.OnceValue(func() map[string]bool { return Set(Strings(tools)) })
		e.Allows = func(tool string) bool { return !tools.Exists() || named()["*"] || named()[tool] }
		all = append(all, e)
	}
	return all
}

func (f copilotFile) Add(s *registry.Server) (string, []string, error) {
	w, err := wayTo(s, client.Copilot, true)
	if err != nil {
		return "", nil, err
	}
	d := definition{Type: "http", URL: w.url, Headers: w.headers}
	if w.sse {
		d.Type = "sse"
	}
	if w.url == "" {
		d = definition{Type: "local", Command: w.command[0], Args: w.command[1:]}
	}
	if slices.ContainsFunc(d.Args, namesVariable) {
		return "", nil, fmt.Errorf("%s %w in copilot, which would fill in a variable that its arguments name", s.Name, ErrUnsupported)
	}
	f.Set(d, serversKey, s.Name)
	f.SetTools(s.Name, Selection{})
	return s.Name, w.notes, nil
}

// namesVariable finds $NAME and ${NAME}, which Copilot CLI has no way to escape.
func namesVariable(arg string) bool {
	return slices.ContainsFunc(strings.Split(arg, "$")[1:], func(rest string) bool {
		return rest != "" && (rest[0] == '{' || rest[0] == '_' || 'a' <= rest[0]|0x20 && rest[0]|0x20 <= 'z')
	})
}

func (f copilotFile) Revive(e Entry, s *registry.Server) string {
	f.Rename(s.Name, serversKey, e.Name)
	return s.Name
}

func (f copilotFile) SetTools(name string, tools Selection) {
	names := append([]string{}, tools.Names...)
	if tools.All {
		names = []string{"*"}
	}
	f.Set(names, serversKey, name, "tools")
}
