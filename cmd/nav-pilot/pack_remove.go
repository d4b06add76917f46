package main

import (
	"errors"
	"fmt"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/plural"
	"nav-pilot/lib/shell"
)

type uninstallCmd struct {
	Name string `arg:"" optional:"" help:"One item, which syncs then leave out. Without it: everything."`
	Type string `placeholder:"TYPE" help:"The item's type. Without a name: all of that type."`
	scopeFlags
	Force bool `short:"f" help:"Remove the files that you have edited too."`
	Yes   bool `short:"y" hidden:""`
	outputFlags
}

func (uninstallCmd) Help() string { return "Example:\n\n  nav-pilot uninstall --user" }

func (c uninstallCmd) Run() error {
	kind, err := optionalKind(c.Type)
	if err != nil {
		return err
	}
	m, scope, err := c.local()
	if err != nil {
		return err
	}
	scopes := []state.Scope{scope}
	options := pack.UninstallOptions{Name: c.Name, Kind: kind, Force: c.Force, DryRun: c.DryRun}
	if c.User && options.Everything() {
		scopes = append(scopes, m.Scope(state.Opencode), m.Scope(state.Pi))
	}
	var all pack.Report
	found := false
	for _, scope := range scopes {
		r, err := m.Uninstall(scope, options)
		if errors.Is(err, pack.ErrNotInstalled) {
			continue
		} else if err != nil {
			return err
		}
		found = true
		all.Changes = append(all.Changes, r.Changes...)
		if !c.JSON {
			printChanges(r)
			fmt.Println(tense(c.DryRun, "Would remove", "Removed"), plural.Count(itemsWith(r, pack.Remove), "item"), "from", where(scope))
		}
	}
	switch {
	case c.JSON:
		return writeJSON(map[string]any{"command": "uninstall", "scope": scope.Name, "dry_run": c.DryRun,
			"removed": pathsOf(all.With(pack.Remove)), "kept": pathsOf(all.With(pack.Keep))})
	case !found && !c.User && m.Installed(m.Scope(state.User)):
		fmt.Printf("Nothing is installed in %s. For your own install, add --user.\n", where(scope))
	case !found:
		fmt.Println("Nothing is installed in", where(scope))
	}
	return nil
}

type ignoreCmd struct {
	Type string `arg:"" help:"agent, skill, instruction, prompt, hook or extension."`
	Name string `arg:"" help:"The item."`
	scopeFlags
	outputFlags
}

func (ignoreCmd) Help() string { return "Example:\n\n  nav-pilot ignore skill aksel-builder --user" }

func (c ignoreCmd) Run() error {
	kind, err := catalog.ParseKind(c.Type)
	if err != nil {
		return err
	}
	m, scope, err := c.local()
	if err != nil {
		return err
	}
	path, already, err := m.Ignore(scope, kind, c.Name, c.DryRun)
	if errors.Is(err, pack.ErrNotInstalled) {
		return hint.With(fmt.Errorf("%w in %s", err, where(scope)), "choose the scope with --user or --repo, or run: nav-pilot install")
	} else if err != nil {
		return err
	}
	status, words := "ignored", tense(c.DryRun, "would be ignored", "is now ignored")
	if already {
		status, words = "already_ignored", "was ignored already"
	}
	if c.JSON {
		return writeJSON(map[string]any{"type": kind, "name": c.Name, "path": path, "status": status})
	}
	fmt.Printf("%s %s: syncs neither add nor change it. To get it back: nav-pilot install %s --type %s %s\n",
		path, words, shell.Quote(c.Name), kind, flagFor(scope))
	return nil
}
