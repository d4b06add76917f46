package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/plural"
	"nav-pilot/lib/program"
	"nav-pilot/lib/prompt"
	"nav-pilot/lib/repo"
	"nav-pilot/lib/telemetry"
	"nav-pilot/lib/version"
)

const exitFrozen = 3

type installCmd struct {
	Name string `arg:"" optional:"" help:"A collection, the package or one item. Without it: what the repo's lock lists, or else everything."`
	Type string `placeholder:"TYPE" help:"The item's type: agent, skill, instruction, prompt, hook or extension."`
	All  bool   `help:"Install the whole package."`
	installFlags
}

type installFlags struct {
	scopeFlags
	sourceFlags
	SaveSource bool `help:"Make --source your default."`
	Frozen     bool `help:"Install exactly what the repo's lock says, or exit 3."`
	Yes        bool `short:"y" help:"Ask nothing."`
	Force      bool `short:"f" help:"Replace files that differ, and save yours as .orig."`
	outputFlags
}

func (installCmd) Help() string {
	return "Example:\n\n  nav-pilot install --all --repo --source navikt/copilot"
}

// addCmd is the older spelling of install NAME --type TYPE.
type addCmd struct {
	Type string `arg:"" help:"The item's type."`
	Name string `arg:"" help:"The item."`
	installFlags
}

func (c addCmd) Run() error {
	printWarnings(errors.New("add is the older name for: nav-pilot install NAME --type TYPE"))
	return installCmd{Name: c.Name, Type: c.Type, installFlags: c.installFlags}.run("add")
}

func (c installCmd) Run() error { return c.run("install") }

var errUnconfirmed = hint.With(errors.New("there is no terminal to ask before installing a whole package"), "add --yes or --all, or name one item")

func (c installCmd) run(command string) error {
	kind, err := optionalKind(c.Type)
	switch {
	case err != nil:
		return err
	case c.SaveSource && c.Source == "":
		return exitWith(exitUsage, hint.With(errors.New("--save-source has nothing to save"), "add --source SOURCE"))
	}
	m, err := newManager(c.sourceFlags)
	if err != nil {
		return err
	}
	scope, err := c.askScope(m)
	if err != nil {
		return err
	}
	r, err := m.Install(scope, pack.InstallOptions{Name: c.Name, Kind: kind, All: c.All, Source: c.source(), Ref: c.Ref,
		Force: c.Force, DryRun: c.DryRun, Frozen: c.Frozen, Confirm: c.confirm(scope)})
	switch {
	case errors.Is(err, pack.ErrFrozen):
		return exitWith(exitFrozen, err)
	case errors.Is(err, errUnconfirmed):
		return exitWith(exitUsage, err)
	case err != nil:
		return err
	}
	if c.SaveSource && !c.DryRun {
		if err := config.Set("source", r.Source); err != nil {
			return fmt.Errorf("the package is installed, but its source is not saved: %w", err)
		}
	}
	warnOfBroken(r)
	warnOfMissingPython(r)
	if err := c.print(command, r); err != nil || c.DryRun {
		return err
	}
	printWarnings(offerServers(r.Policy, !c.Yes && !c.Frozen && !c.JSON)) // The package is installed either way.
	return nil
}

func (c installCmd) askScope(m *pack.Manager) (state.Scope, error) {
	outside := c.outsideProject(m)
	if asker := prompt.Terminal(); asker != nil && !c.given() && !c.Yes && !c.Frozen && !c.JSON {
		preset := state.Repo
		if outside {
			preset = state.User
		}
		answer, err := asker.One("Install in this repo, or for your user?", []prompt.Option{
			{Name: state.Repo, Help: "in .github/, to commit for the whole team"},
			{Name: state.User, Help: "in ~/.copilot/, for you in every repo"},
		}, preset)
		if err != nil {
			return state.Scope{}, err
		}
		c.User = answer == state.User
	}
	if outside && !c.User {
		return state.Scope{}, hint.With(errors.New("this folder is no project in git, so nothing was installed"),
			"go to your repo, or name any folder with --target DIR; to install for every repo, add --user")
	}
	return c.scope(m)
}

// outsideProject reports whether the repo's scope would, unasked, be a folder outside git, the home folder or /.
func (c installCmd) outsideProject(m *pack.Manager) bool {
	scope, err := c.scope(m)
	home, _ := filepath.EvalSymlinks(m.Home)
	if err != nil || c.Target != "" || m.Installed(scope) {
		return false
	}
	_, inRepo := repo.Descent(scope.Root)
	return !inRepo || scope.Root == home || scope.Root == "/"
}

func (c installCmd) confirm(scope state.Scope) func(*pack.Package, int) error {
	if c.Yes || c.All || c.Frozen || c.DryRun {
		return nil
	}
	return func(pkg *pack.Package, items int) error {
		asker := prompt.Terminal()
		if asker == nil {
			return errUnconfirmed
		}
		yes, err := asker.Confirm(fmt.Sprintf("Install %s from %s in %s?", plural.Count(items, "item"), pkg.Source.Name, where(scope)), true)
		if err == nil && !yes {
			err = errors.New("nothing was installed")
		}
		return err
	}
}

func warnOfMissingPython(r *pack.Report) {
	isGate := func(change pack.Change) bool {
		kind, _, ok := r.Scope.ItemAt(change.Path)
		return ok && kind == catalog.Hook
	}
	if slices.ContainsFunc(r.Changes, isGate) && program.Find("python3") == "" {
		printWarnings(hint.With(errors.New("the package's gates cannot run without python3"), "install Python 3"))
	}
}

func (c installCmd) print(command string, r *pack.Report) error {
	installed := itemsWith(r, pack.Current, pack.Add, pack.Update, pack.Merge, pack.Replace)
	if !c.DryRun {
		telemetry.InstallItems.Record(int64(installed), r.Scope.Name)
	}
	unsupported := []string{}
	for _, item := range r.Unsupported {
		unsupported = append(unsupported, item.Path)
	}
	if c.JSON {
		doc := map[string]any{"command": command, "scope": r.Scope.Name, "source_sha": r.SHA, "version": version.String(),
			"installed": installed, "conflicts": len(r.With(pack.Conflict)), "unsupported": unsupported, "dry_run": c.DryRun}
		if r.Item != nil {
			doc["type"], doc["name"] = r.Item.Kind, r.Item.Name
		} else {
			doc["collection"] = r.Collection
		}
		if faults := reasonsOf(r.With(pack.Broken)); faults != nil {
			doc["errors"] = faults
		}
		return writeJSON(doc)
	}
	printChanges(r)
	if len(unsupported) > 0 {
		fmt.Printf("Left out %s: clients read those only from a repo.\n", plural.Count(len(unsupported), "prompt"))
	}
	fmt.Printf("%s %s from %s (%s) in %s\n", tense(c.DryRun, "Would install", "Installed"),
		plural.Count(installed, "item"), r.Source, shortSHA(r.SHA), where(r.Scope))
	return nil
}

func tense(dryRun bool, would, did string) string {
	if dryRun {
		return would
	}
	return did
}
