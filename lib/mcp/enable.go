package mcp

import (
	"errors"
	"fmt"
	"slices"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/program"
)

// Change is what a command did in one client.
type Change struct {
	Server string `json:"server"`
	Client string `json:"client"`

	// Action is added, updated, unchanged or removed.
	Action string `json:"action"`
	File   string `json:"file"`

	// Tools is ["*"] for all, and is left out where they were not set.
	Tools []string `json:"tools,omitzero"`
}

const (
	unchanged = "unchanged"

	// maxTools is far more than a model takes. Each needs a rule of its own.
	maxTools = 1000
)

// Enable turns servers on in one client, or with "" in every installed one. It
// goes on after a server or a client that fails, and joins the errors.
func (s Setup) Enable(names []string, only string, choice Choice) (changes []Change, err error) {
	s.Edited = map[string]bool{}
	targets := []string{only}
	if only == "" {
		targets = slices.DeleteFunc(clientNames(), func(name string) bool { return program.Find(name) == "" })
	}
	if len(targets) == 0 {
		return nil, hint.With(errors.New("none of copilot, opencode and pi is installed"), "install one, or name it with --client")
	}
	r, doubt := s.registry(names)
	if r == nil {
		return nil, doubt
	}
	s.Warn(doubt)
	var enabled []configured
	clients := s.clients(targets...)
	for _, name := range names {
		server, failure := r.Find(name)
		if failure == nil {
			e := enabling{Setup: s, registry: r, server: server, choice: choice}
			failure = e.run(clients)
			changes, enabled = append(changes, e.changes...), append(enabled, e.enabled...)
		}
		err = errors.Join(err, failure)
	}
	err = errors.Join(err, s.offerHosts(hostsOf(enabled)))
	s.warnOfPorts(r, enabled)
	s.sayRestart(changes)
	return changes, err
}

func (s Setup) sayRestart(changes []Change) {
	if slices.ContainsFunc(changes, func(c Change) bool { return c.Action != unchanged }) {
		s.say("Start a new session for this to take effect.")
	}
}

// enabling is one server on its way into the clients.
type enabling struct {
	Setup
	registry *registry.Registry
	server   *registry.Server
	choice   Choice
	tools    entries.Selection

	changes []Change
	enabled []configured
}

func (e *enabling) run(clients []entries.Client) (err error) {
	switch e.server.Status {
	case registry.Deleted:
		return hint.With(fmt.Errorf("%s has been withdrawn from the registry", e.server.Name), "for the approved servers, run: nav-pilot mcp list")
	case registry.Deprecated:
		e.Warn(fmt.Errorf("%s is deprecated, and may be withdrawn", e.server.Name))
	}
	if len(e.server.Tools) > maxTools {
		return hint.With(fmt.Errorf("%s lists over %d tools", e.server.Name, maxTools), "ask for its entry in the registry to be changed")
	}
	lacking := slices.ContainsFunc(clients, func(c entries.Client) bool {
		editor, err := c.Open()
		if err != nil || len(e.existing(editor)) > 0 {
			return false
		}
		_, _, err = editor.Add(e.server) // A trial, which is not saved.
		return err == nil
	})
	if lacking || e.choice.named() {
		if e.tools, err = e.selectTools(e.server, e.choice); err != nil {
			return err
		}
	}
	var unsupported error
	for _, c := range clients {
		if failure := e.into(c); errors.Is(failure, entries.ErrUnsupported) {
			unsupported = errors.Join(unsupported, hint.With(failure, "use it in another client, or ask for its entry in the registry to be changed"))
		} else {
			err = errors.Join(err, failure)
		}
	}
	if len(e.changes) == 0 {
		return errors.Join(err, unsupported)
	}
	e.Warn(unsupported)
	if lacking {
		for _, step := range e.server.Setup {
			e.say("The registry adds: %s", step)
		}
	}
	return err
}

// existing returns the user's entries for the server. One that only has its name counts too, since it must not be replaced.
func (e *enabling) existing(editor entries.Editor) []configured {
	all := slices.DeleteFunc(matched(e.registry, editor.Entries()), func(c configured) bool { return c.server != e.server && c.Name != e.server.Name })
	if i := slices.IndexFunc(all, func(c configured) bool { return c.Name == e.server.Name }); i >= 0 {
		all[0], all[i] = all[i], all[0]
	}
	return all
}

func (e *enabling) into(c entries.Client) error {
	change := Change{Server: e.server.Name, Client: c.Name()}
	var notes []string
	var result configured
	err := e.edit(c, func(editor entries.Editor) (err error) {
		before := e.riskyTools(editor)
		if existing := e.existing(editor); len(existing) > 0 {
			e.update(editor, existing, &change)
		} else {
			var name string
			if name, notes, err = editor.Add(e.server); err != nil {
				return err
			}
			change.Action, change.Tools = "added", e.setTools(editor, name, e.tools)
		}
		if now := e.existing(editor); len(now) > 0 { // Otherwise the edit failed, and saving says why.
			result = now[0]
		}
		return e.checkRisks(editor, before, change)
	})
	if err != nil {
		return err
	}
	change.File = result.File
	e.changes, e.enabled = append(e.changes, change), append(e.enabled, result)
	e.report(change, result, notes)
	return nil
}

// update leaves an entry as it is, but for what keeps it from loading, and tools that the user named.
func (e *enabling) update(editor entries.Editor, existing []configured, change *Change) {
	change.Action = unchanged
	first := &existing[0]
	if first.server == e.server && (first.Off || first.misnamed() && !e.registry.AllowAll) {
		change.Action, first.Name = "updated", editor.Revive(first.Entry, e.server)
		if len(first.offered(registry.HostExec)) > 0 && !e.choice.AllowHostExec && !e.choice.named() {
			safe := first.offered(registry.Read, registry.Write, registry.External)
			change.Tools = e.setTools(editor, first.Name, entries.Selection{Names: safe})
		}
	}
	if e.choice.named() {
		for _, c := range existing {
			change.Action, change.Tools = "updated", e.setTools(editor, c.Name, e.tools)
		}
	}
}

func (e *enabling) setTools(editor entries.Editor, name string, tools entries.Selection) []string {
	editor.SetTools(name, tools)
	want := registry.GitHubReadOnly
	if writes(e.server, tools) && (e.choice.named() || !tools.All) {
		want = registry.GitHubFull
	}
	for _, entry := range editor.Entries() {
		if entry.Name == name && isGitHub(e.server) && !entry.Is(want) && (entry.Is(registry.GitHubFull) || entry.Is(registry.GitHubReadOnly)) {
			editor.SetURL(name, want)
		}
	}
	if tools.All {
		return []string{"*"}
	}
	return append([]string{}, tools.Names...)
}

func (e *enabling) report(change Change, result configured, notes []string) {
	what := fmt.Sprintf("%s: %s %s in %s", change.Client, change.Action, change.Server, change.File)
	switch {
	case change.Action == unchanged:
		e.say("%s: %s is there already, and was left as it is. To change its tools, use --tools or --all-tools.", change.Client, change.Server)
	case change.Tools == nil:
		e.say("%s", what)
	case slices.Contains(change.Tools, "*"):
		e.say("%s, with all its tools", what)
	default:
		e.say("%s, with %d of its tools", what, len(change.Tools))
		if len(change.Tools) > 0 {
			e.say("  on:  %s", commas(change.Tools))
		}
		if off := slices.DeleteFunc(e.server.ToolNames(registry.Classes()...), result.Allows); len(off) > 0 {
			e.say("  off: %s", commas(off))
		}
	}
	for _, note := range notes {
		e.say("  to do: %s", note)
	}
	if result.server == nil && change.Client != client.Copilot {
		e.Warn(hint.With(fmt.Errorf("%s's entry of that name is not the registry's server, so a launch turns it off", change.Client),
			"run: "+replaceCommand(result.Entry, e.registry.Short(e.server))))
	}
	if change.Tools != nil && result.Is(registry.GitHubFull) {
		e.Warn(fmt.Errorf("%s now has GitHub's full endpoint: the agent can write to GitHub past cplt's guard on gh", change.Client))
	}
}
