package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/pack"
	"nav-pilot/lib/pack/gate"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/wire"
)

type gatesCmd struct {
	Action string `arg:"" optional:"" enum:"list,trust,distrust" default:"list" help:"list, trust or distrust. Trust is for this repo's gates as they are now."`
	Target string `short:"t" placeholder:"DIR" help:"In the repo at DIR."`
}

func (gatesCmd) Help() string {
	return "opencode and pi run a repo's gates only once you trust them. Copilot CLI asks about the folder itself.\n\nExample:\n\n  nav-pilot gates trust"
}

func (c gatesCmd) Run() error {
	m, repo, err := scopeFlags{Target: c.Target}.local()
	if err != nil {
		return err
	}
	set, err := m.Gates(repo)
	switch {
	case c.Action == "distrust":
		err = m.Trust(repo, gate.Set{})
	case err != nil:
	case c.Action == "trust" && set.Gates == nil:
		err = fmt.Errorf("%s has no gates", repo.Root)
	case c.Action == "trust":
		err = m.Trust(repo, set)
	}
	if err != nil {
		return err
	}
	standing := "not trusted, so opencode and pi do not run them"
	if m.Trusts(repo, set) {
		standing = "trusted"
	}
	if set.Gates != nil {
		fmt.Printf("In %s, %s:\n%s", set.Folder, standing, listGates(set))
	}
	own, err := m.Gates(m.Scope(state.User))
	if own.Gates != nil {
		fmt.Printf("In %s, your own:\n%s", own.Folder, listGates(own))
	} else if set.Gates == nil {
		fmt.Println("No gates are installed.")
	}
	return err
}

func listGates(set gate.Set) (list string) {
	for _, g := range set.Gates {
		tools := "every tool"
		if g.Matcher != "" {
			tools = fmt.Sprintf("%q", g.Matcher)
		}
		list += fmt.Sprintf("  %q, before %s, runs %q\n", g.Name, tools, g.Runs())
	}
	return list
}

// giveGates has the bridge run the gates. Copilot CLI finds them by itself.
func (l *launch) giveGates(m *pack.Manager, session *pack.Session, options pack.LaunchOptions) error {
	if l.Settings.Client == client.Copilot || l.bridge == nil {
		return nil
	}
	repo := state.RepoScope(options.Project)
	var sets []gate.Set
	for _, scope := range []state.Scope{m.Scope(state.User), session.Gates, repo} {
		if scope.Root == "" {
			continue
		}
		set, err := m.Gates(scope)
		if err == nil && scope == repo && set.Gates != nil && !m.Trusts(repo, set) {
			err = askForTrust(m, repo, set, options.Confirm)
		}
		if set.Dir = repo.Root; err != nil {
			warnOfPackage(fmt.Errorf("the gates in %s will not run: %w", set.Folder, err))
		} else if set.Gates != nil {
			sets, l.Grants.Read = append(sets, set), append(l.Grants.Read, set.Folder)
		}
	}
	if sets == nil {
		return nil
	}
	encoded, err := json.Marshal(sets)
	longest, failClosed := gate.Limits(sets)
	command := wire.Command{
		Argv:     []string{filepath.Join(l.hooks.BinDir, "nav-pilot"), "hook", "gates", "gates=" + string(encoded)},
		Deadline: int((longest + 5*time.Second).Milliseconds()),
	}
	if failClosed {
		command.Fallback = "nav-pilot could not run the gates, and one of them refuses the call then. Tell the user to reinstall nav-pilot."
	}
	// Ahead of the redactor, which puts masked values back into an edit.
	l.bridge.Commands[hook.PreToolUse] = slices.Insert(l.bridge.Commands[hook.PreToolUse], 0, command)
	return err
}

func askForTrust(m *pack.Manager, repo state.Scope, set gate.Set, confirm func(string, bool) (bool, error)) error {
	if confirm != nil {
		yes, err := confirm(fmt.Sprintf("This repo has gates that are new or changed. They are programs, and would run before the agent's tool calls:\n\n%s\n"+
			"Their files are in %s. Trust them?", listGates(set), set.Folder), false)
		if err != nil {
			return err
		} else if yes {
			return m.Trust(repo, set)
		}
	}
	var names []string
	for _, g := range set.Gates {
		names = append(names, g.Name)
	}
	return hint.With(errors.New("not trusted: "+strings.Join(names, ", ")), "read them, and then run: nav-pilot gates trust")
}

// serveGates answers the bridge. If it fails, the bridge has its own fallback.
func serveGates(encoded string) error {
	var sets []gate.Set
	if err := json.Unmarshal([]byte(encoded), &sets); err != nil {
		return errors.New("gates= is not a list of gates")
	}
	return hook.Serve(os.Stdin, os.Stdout, hook.Options{}, gate.Filter(sets))
}
