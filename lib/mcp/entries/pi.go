package entries

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/client"
	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/mcp/registry"
)

// Pi is pi. It decides only in the session whether it trusts the project's
// file, so [Pi.Entries] has the user's entry and the project's where they share a name.
type Pi struct{ Place }

// Name implements [Client].
func (Pi) Name() string { return client.Pi }

// Dir returns pi's own folder.
func (p Pi) Dir() string {
	dir := cmp.Or(p.Getenv("PI_CODING_AGENT_DIR"), "~/.pi/agent")
	if dir == "~" || strings.HasPrefix(dir, "~/") {
		return filepath.Join(p.Home, dir[1:])
	}
	if !filepath.IsAbs(dir) {
		return filepath.Join(p.Project, dir)
	}
	return dir
}

// Open implements [Client].
func (p Pi) Open() (Editor, error) { return p.read(filepath.Join(p.Dir(), "mcp.json")) }

// read gives a file with comments together with an error: pi refuses it, and
// its entries are checked all the same, in case another version does not.
func (p Pi) read(path string) (piFile, error) {
	f, err := jsonc.Read(path)
	if err == nil {
		err = f.PlainFor(client.Pi)
	}
	return piFile{serversFile{p.Place, f}}, err
}

// Entries implements [Client].
func (p Pi) Entries() (all []Entry, err error) {
	user, err := p.read(filepath.Join(p.Dir(), "mcp.json"))
	if user.File != nil {
		all = user.Entries()
	}
	f, projectErr := p.read(filepath.Join(p.Project, ".pi", "mcp.json"))
	if err = errors.Join(err, projectErr); f.File == nil {
		return all, err
	}
	for _, e := range f.entries(Project) {
		if e.URL != "" || e.Command != nil {
			all = append(all, e)
		} else if i := slices.IndexFunc(all, func(base Entry) bool { return base.Name == e.Name }); i >= 0 {
			all[i].override(user.Get(serversKey, e.Name), f.Get(serversKey, e.Name))
		}
	}
	return all, err
}

// override lays a project's settings over the user's entry, where they turn something on.
func (e *Entry) override(users, projects gjson.Result) {
	merged := exposuresOf(gjson.Parse("{" + strings.Join(slices.Concat(rawMembers(users), rawMembers(projects)), ",") + "}"))
	mine, theirs := e.Allows, exposuresOf(projects)
	e.Off = e.Off && !jsonc.Get(projects, "enabled").Bool()
	e.Allows = func(tool string) bool { return mine(tool) || merged.shows(tool) }
	e.Overruled = func(tool string) bool { return merged.shows(tool) && !mine(tool) && theirs.exact[tool] == "" }
}

func rawMembers(object gjson.Result) (members []string) {
	for name, value := range object.ForEach {
		if object.IsObject() {
			members = append(members, name.Raw+":"+value.Raw)
		}
	}
	return members
}

type piFile struct{ serversFile }

func (f piFile) Entries() []Entry { return f.entries(User) }

func (f piFile) entries(scope Scope) (all []Entry) {
	for name, server := range jsonc.Members(f.Get(serversKey)) {
		e := f.entry(client.Pi, name, scope, server)
		e.Off = jsonc.Get(server, "enabled").Type == gjson.False
		e.Allows = exposuresOf(server).shows
		all = append(all, e)
	}
	return all
}

const hidden = "hidden"

// exposures says how each of a server's tools reaches the model.
type exposures struct {
	exact    map[string]string
	patterns []rule
	others   string
}

func exposuresOf(server gjson.Result) exposures {
	x := exposures{exact: map[string]string{}, others: cmp.Or(jsonc.Get(server, "exposure").Str, "codemode")}
	for pattern, how := range jsonc.Members(jsonc.Get(server, "toolExposure")) {
		if x.exact[pattern] = how.Str; strings.Contains(pattern, "*") {
			x.patterns = append(x.patterns, rule{pattern, how.Str})
		}
	}
	return x
}

// of takes a tool's own rule first, then the first pattern that fits, then the server's.
func (x exposures) of(tool string) string {
	if own, found := x.exact[tool]; found {
		return own
	}
	for _, r := range x.patterns {
		if matches(r.pattern, tool) {
			return r.action
		}
	}
	return x.others
}

func (x exposures) shows(tool string) bool { return x.of(tool) != hidden }

func (f piFile) Add(s *registry.Server) (string, []string, error) {
	w, err := wayTo(s, client.Pi, false)
	if err != nil {
		return "", nil, err
	}
	name, err := freeName(f.Entries(), registry.ToolID(registry.ShortName(s.Name)), registry.ToolID(s.Name))
	if err != nil {
		return "", nil, err
	}
	d := definition{Type: "http", URL: w.url, Headers: w.headers}
	if w.url == "" {
		d = definition{Type: "stdio", Command: w.command[0], Args: w.command[1:]}
	}
	f.Set(d, serversKey, name)
	f.Set(hidden, serversKey, name, "exposure")
	return name, w.notes, nil
}

func (f piFile) Revive(e Entry, _ *registry.Server) string {
	f.Delete(serversKey, e.Name, "enabled")
	return e.Name
}

// SetTools keeps the way in which a tool reaches the model, if it does already.
func (f piFile) SetTools(name string, tools Selection) {
	before := exposuresOf(f.Get(serversKey, name))
	shown := func(tool string) string {
		if before.shows(tool) {
			return before.of(tool)
		}
		return "direct"
	}
	if tools.All {
		f.Set(shown(""), serversKey, name, "exposure")
		f.DeleteFunc(func(pattern string) bool { return before.exact[pattern] == hidden }, serversKey, name, "toolExposure")
		return
	}
	rules := map[string]string{}
	for _, tool := range tools.Names {
		rules[tool] = shown(tool)
	}
	f.Set(hidden, serversKey, name, "exposure")
	f.Set(rules, serversKey, name, "toolExposure")
}
