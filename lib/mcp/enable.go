package mcp

import (
	"errors"
	"fmt"
	"slices"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/printable"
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

	// Fix is the command that is still needed before the client loads the entry.
	Fix string `json:"fix,omitempty"`

	// notes say what the user must add by hand.
	notes []string
}

const (
	added     = "added"
	updated   = "updated"
	unchanged = "unchanged"
	removed   = "removed"

	// maxTools is far more than a model takes. Each needs a rule of its own.
	maxTools = 1000
)

// Enable turns servers on in one client, or with "" in every installed one. Of an entry
// that is there it changes only the tools, and those only if the choice names any.
func (s Setup) Enable(names []string, only string, choice Choice) ([]Change, error) {
	return s.forEach(names, only, choice, (*enabling).enable)
}

// Repair makes the clients load entries that they pass over: one that is switched
// off, or that Copilot CLI's policy blocks for its name.
func (s Setup) Repair(names []string, only string, allowHostExec bool) ([]Change, error) {
	return s.forEach(names, only, Choice{AllowHostExec: allowHostExec}, (*enabling).repair)
}

// forEach does a job for each server. It goes on after a server or a client that fails, and joins the errors.
func (s Setup) forEach(names []string, only string, choice Choice, job func(*enabling, []entries.Client) error) (changes []Change, err error) {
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
			failure = s.checkUsable(server)
		}
		if failure == nil {
			e := enabling{Setup: s, registry: r, server: server, choice: choice}
			failure = job(&e, clients)
			changes, enabled = append(changes, e.changes...), append(enabled, e.enabled...)
		}
		err = errors.Join(err, failure)
	}
	err = errors.Join(err, s.offerHosts(hostsOf(enabled)))
	s.warnOfPorts(r, enabled)
	s.sayRestart(changes)
	return changes, err
}

func (s Setup) checkUsable(server *registry.Server) error {
	switch {
	case server.Status == registry.Deleted:
		return hint.With(fmt.Errorf("%s has been withdrawn from the registry", server.Name), "for the approved servers, run: nav-pilot mcp list")
	case len(server.Tools) > maxTools:
		return hint.With(fmt.Errorf("%s lists over %d tools", server.Name, maxTools), "ask for its entry in the registry to be changed")
	case server.Status == registry.Deprecated:
		s.Warn(fmt.Errorf("%s is deprecated, and may be withdrawn", server.Name))
	}
	return nil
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

func (e *enabling) enable(clients []entries.Client) (err error) {
	lacking := slices.ContainsFunc(clients, e.canAddTo)
	if lacking || e.choice.named() {
		if e.tools, err = e.selectTools(e.server, e.choice); err != nil {
			return err
		}
	}
	var unsupported error
	for _, c := range clients {
		if failure := e.apply(c, e.addOrUpdate); errors.Is(failure, entries.ErrUnsupported) {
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

func (e *enabling) repair(clients []entries.Client) (err error) {
	for _, c := range clients {
		if editor, unread := c.Open(); unread != nil || len(e.existing(editor)) > 0 {
			err = errors.Join(err, e.apply(c, e.revive))
		}
	}
	if err == nil && len(e.changes) == 0 {
		return hint.With(fmt.Errorf("you have no entry for %s to repair", e.server.Name), "run: nav-pilot mcp enable "+e.registry.Short(e.server))
	}
	return err
}

// canAddTo reports whether the client lacks the server, and has a way to reach it.
func (e *enabling) canAddTo(c entries.Client) bool {
	editor, err := c.Open()
	if err != nil || len(e.existing(editor)) > 0 {
		return false
	}
	_, _, err = editor.Add(e.server) // A trial, which is not saved.
	return err == nil
}

// existing returns the user's entries for the server.
// One that only has its name counts too, since it must not be replaced, and comes first.
func (e *enabling) existing(editor entries.Editor) []configured {
	hasName := func(c configured) bool { return c.Name == e.server.Name }
	all := filter(matched(e.registry, editor.Entries()), func(c configured) bool { return c.server == e.server || hasName(c) })
	if i := slices.IndexFunc(all, hasName); i >= 0 {
		all[0], all[i] = all[i], all[0]
	}
	return all
}

// apply makes an edit in one client, and tells the user of it.
func (e *enabling) apply(c entries.Client, edit func(entries.Editor, *Change) error) error {
	change := Change{Server: e.server.Name, Client: c.Name(), Action: unchanged}
	var result configured
	err := e.edit(c, func(editor entries.Editor) error {
		before := e.riskyTools(editor)
		if err := edit(editor, &change); err != nil {
			return err
		}
		now := e.existing(editor)
		if len(now) == 0 { // The edit failed, and saving says why.
			return nil
		}
		result = now[0]
		if err := e.checkRisks(editor, before, change); err != nil || change.Action == unchanged {
			return err
		}
		return e.recordHostExec(c.Name(), e.server, result.offered(registry.HostExec))
	})
	if err != nil {
		return err
	}
	change.File = result.File
	obstacle, fix := e.obstacle(result)
	change.Fix = fix
	e.changes = append(e.changes, change)
	e.enabled = append(e.enabled, e.loaded(c, result)...)
	e.report(change, result)
	if obstacle != "" {
		e.Warn(hint.With(fmt.Errorf("%s does not load the entry %s: %s", c.Name(), printable.Line(result.Name), obstacle), "run: "+fix))
	}
	return nil
}

// loaded returns the user's entry if it is on, and otherwise what the project has on of the server.
func (e *enabling) loaded(c entries.Client, own configured) []configured {
	if !own.Off {
		return []configured{own}
	}
	inForce, _ := c.Entries()
	return filter(matched(e.registry, inForce), func(c configured) bool { return c.server == e.server && !c.Off })
}

func (e *enabling) addOrUpdate(editor entries.Editor, change *Change) error {
	existing := e.existing(editor)
	if len(existing) == 0 {
		name, notes, err := editor.Add(e.server)
		if err != nil {
			return err
		}
		change.Action, change.notes, change.Tools = added, notes, e.setTools(editor, name, e.tools)
	}
	if e.choice.named() {
		for _, c := range existing {
			change.Action, change.Tools = updated, e.setTools(editor, c.Name, e.tools)
		}
	}
	return nil
}

// revive takes the host-exec tools from the entry that it brings back, unless the user says yes to them.
func (e *enabling) revive(editor entries.Editor, change *Change) error {
	existing := e.existing(editor)
	if len(existing) == 0 || !e.repairable(existing[0]) {
		return nil
	}
	c := existing[0]
	change.Action, c.Name = updated, editor.Revive(c.Entry, e.server)
	if len(c.offered(registry.HostExec)) > 0 && !e.choice.AllowHostExec {
		change.Tools = e.setTools(editor, c.Name, entries.Selection{Names: c.offered(sandboxed()...)})
	}
	return nil
}

func (e *enabling) repairable(c configured) bool {
	return c.server == e.server && (c.Off || c.misnamed() && !e.registry.AllowAll)
}

// obstacle returns why the client does not load an entry, and the command that mends it. Both are "" if it does.
func (e *enabling) obstacle(c configured) (why, fix string) {
	name := e.registry.Short(e.server)
	repair := command("repair", name, c.Entry)
	if e.choice.AllowHostExec {
		repair += " --allow-host-exec"
	}
	switch {
	case e.repairable(c) && c.Off:
		return "it is switched off", repair
	case e.repairable(c):
		return "GitHub's policy blocks it under that name", repair
	case c.server == nil && c.Client != client.Copilot && !e.registry.AllowAll:
		return "it is not the registry's server, so a launch turns it off", replaceCommand(c.Entry, name)
	}
	return "", ""
}

// setTools returns the tools as [Change] has them.
func (e *enabling) setTools(editor entries.Editor, name string, tools entries.Selection) []string {
	editor.SetTools(name, tools)
	if isGitHub(e.server) {
		e.setEndpoint(editor, name, tools)
	}
	if tools.All {
		return []string{"*"}
	}
	return append([]string{}, tools.Names...)
}

// setEndpoint moves an entry between GitHub's two endpoints.
func (e *enabling) setEndpoint(editor entries.Editor, name string, tools entries.Selection) {
	from, to := registry.GitHubFull, registry.GitHubReadOnly
	if writes(e.server, tools) && (e.choice.named() || !tools.All) {
		from, to = to, from
	}
	if slices.ContainsFunc(editor.Entries(), func(entry entries.Entry) bool { return entry.Name == name && entry.Is(from) }) {
		editor.SetURL(name, to)
	}
}

func (e *enabling) report(change Change, result configured) {
	what := fmt.Sprintf("%s: %s %s in %s", change.Client, change.Action, change.Server, change.File)
	switch {
	case change.Action == unchanged:
		e.say("%s: %s is there already, and was left as it is.", change.Client, change.Server)
		if change.Fix == "" {
			e.say("  to change its tools: %s", command("enable", e.registry.Short(e.server), result.Entry, "--tools", "TOOL,TOOL"))
		}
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
	for _, note := range change.notes {
		e.say("  to do: %s", note)
	}
	if change.Tools != nil && result.Is(registry.GitHubFull) {
		e.Warn(fmt.Errorf("%s now has GitHub's full endpoint: the agent can write to GitHub past cplt's guard on gh", change.Client))
	}
}
