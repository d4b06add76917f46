package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/source"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/printable"
	"nav-pilot/lib/shell"
)

// scopeFlags say where a package command acts.
type scopeFlags struct {
	Repo   bool   `xor:"repo" help:"In this repo's .github/, for the whole team."`
	User   bool   `short:"u" xor:"repo,target" help:"In ~/.copilot/, for you in every repo."`
	Target string `short:"t" xor:"target" placeholder:"DIR" help:"In the repo at DIR."`
}

// sourceFlags say which package a command reads.
type sourceFlags struct {
	Source string `short:"s" placeholder:"SOURCE" help:"The package: owner/name, a path or a git URL."`
	Ref    string `short:"r" placeholder:"REF" help:"Its branch, tag or commit."`
}

// outputFlags are shared by the commands that change files.
type outputFlags struct {
	DryRun bool `short:"n" help:"Say what would change, and change nothing."`
	jsonFlag
}

// jsonFlag makes a command print one JSON document, also when it fails.
type jsonFlag struct {
	JSON bool `help:"Print JSON."`
}

func (f jsonFlag) printsJSON() bool { return f.JSON }

func (f sourceFlags) source() string { return source.Absolute(f.Source) }

func (f scopeFlags) given() bool { return f.Repo || f.User || f.Target != "" }

// scope returns the scope that the flags name, which is the repo's if they name none.
func (f scopeFlags) scope(m *pack.Manager) (state.Scope, error) {
	if f.User {
		return m.Scope(state.User), nil
	}
	dir, err := filepath.Abs(f.Target)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir + "/")
	}
	switch {
	case err != nil:
		return state.Scope{}, hint.With(err, "name a repo's folder with --target")
	case f.Target != "":
		return state.Scope{Name: state.Repo, Root: dir}, nil
	}
	return state.RepoScope(dir), nil
}

// local returns that scope and a manager, for a command that reads no package.
func (f scopeFlags) local() (*pack.Manager, state.Scope, error) {
	m, err := localManager()
	if err != nil {
		return nil, state.Scope{}, err
	}
	scope, err := f.scope(m)
	return m, scope, err
}

// scopes returns the scope that the flags name, or else those with an install, or else the repo's.
func (f scopeFlags) scopes(m *pack.Manager) ([]state.Scope, error) {
	first, err := f.scope(m)
	switch user := m.Scope(state.User); {
	case err != nil || f.given() || !m.Installed(user):
		return []state.Scope{first}, err
	case m.Installed(first):
		return []state.Scope{first, user}, nil
	default:
		return []state.Scope{user}, nil
	}
}

// localManager serves the commands that read no package, and so no settings.
func localManager() (*pack.Manager, error) {
	home, err := config.Home()
	if err != nil {
		return nil, err
	}
	return managerFor(home, config.Defaults()), nil
}

// newManager stops at a fault in the settings only if it hides which package the user wants.
func newManager(flags sourceFlags) (*pack.Manager, error) {
	m, err := localManager()
	if err != nil {
		return nil, err
	}
	settings, err := config.Load(nil)
	if err != nil && flags.Source == "" && settings.Origin("source") != config.FromFile {
		return nil, err
	}
	return managerFor(m.Home, settings), nil
}

func managerFor(home string, settings config.Settings) *pack.Manager {
	// What is read of a package is needed to the end, so collecting garbage only takes time.
	debug.SetGCPercent(400)
	return &pack.Manager{Home: home, Source: settings.Source, Progress: os.Stderr, Warn: warnOfPackage}
}

func warnOfPackage(err error) {
	for _, part := range unjoin(err) {
		printWarnings(tamed(part))
	}
}

// tamed keeps a package's words in an error from steering the terminal.
func tamed(err error) error {
	return hint.With(errors.New(printable.Text(err.Error())), printable.Text(hint.Of(err)))
}

func optionalKind(word string) (catalog.Kind, error) {
	if word == "" {
		return "", nil
	}
	return catalog.ParseKind(word)
}

// codedError is a failure with an exit code of its own.
type codedError struct {
	error
	code int
}

func (e codedError) Unwrap() error { return e.error }

func exitWith(code int, err error) error { return codedError{err, code} }

// finishPackageCommand gives the failure of a package command its JSON and its exit code.
func finishPackageCommand(parsed *kong.Context, err error) error {
	if _, said := errors.AsType[exitError](err); said || err == nil {
		return err
	}
	command, ok := parsed.Selected().Target.Interface().(interface{ printsJSON() bool })
	if ok && command.printsJSON() {
		_ = writeJSON(problemsAsJSON([]error{err})[0]) // The error is printed as text too.
	}
	if coded, ok := errors.AsType[codedError](err); ok {
		printError(err)
		return exitError(coded.code)
	}
	return err
}

func shortSHA(sha string) string { return printable.Text(sha[:min(len(sha), 8)]) }

func where(scope state.Scope) string { return filepath.Join(scope.Root, scope.Top()) }

// flagFor returns the flag that names a scope, from where the user stands.
func flagFor(scope state.Scope) string {
	if here, _ := (scopeFlags{}).scope(nil); scope.Name == state.Repo && scope.Root != here.Root {
		return "--target " + shell.Quote(scope.Root)
	}
	return "--" + scope.Name
}

// printChanges lists what is done to each item, and what stands in the way.
func printChanges(r *pack.Report) { printChangesOf(r, "nav-pilot sync "+flagFor(r.Scope)) }

// printChangesOf does so with the sync command that would meet the same conflicts.
func printChangesOf(r *pack.Report, sync string) {
	var out strings.Builder
	for _, change := range r.Changes {
		switch change.Action {
		case pack.Current, pack.Ignored, pack.Broken:
			continue
		case pack.Keep:
			fmt.Fprintf(&out, "  %-10s %s (yours: it was changed here)\n", change.Action, change.Path)
		case pack.Conflict:
			fmt.Fprintf(&out, "  %-10s %s: %v\n", change.Action, change.Path, change.Reason)
		default:
			fmt.Fprintf(&out, "  %-10s %s\n", change.Action, change.Path)
		}
		for _, backup := range change.Saved {
			fmt.Fprintf(&out, "  %-10s %s\n", "save yours", backup)
		}
	}
	if conflicts := r.With(pack.Conflict); len(conflicts) > 0 {
		fmt.Fprintf(&out, "Your files stay exactly as they are in a conflict. To settle one:\n"+
			"  %s --diff                  shows how the package's version differs\n"+
			"  %[1]s --apply --keep PATH     keeps yours, once you have copied in what you want\n"+
			"  %[1]s --apply --force PATH    takes the package's, and saves yours as .orig\n", sync)
	}
	fmt.Print(printable.Text(out.String()))
}

func warnOfBroken(r *pack.Report) {
	for _, change := range r.Changes {
		if change.Action == pack.Broken {
			warnOfPackage(fmt.Errorf("skipped %s: %w", change.Path, change.Reason))
		} else if change.Doubt != nil {
			warnOfPackage(change.Doubt)
		}
	}
}

func pathsOf(changes []pack.Change) []string {
	paths := []string{}
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	return paths
}

func reasonsOf(changes []pack.Change) (reasons []string) {
	for _, change := range changes {
		reasons = append(reasons, fmt.Sprintf("%s: %v", change.Path, change.Reason))
	}
	return reasons
}

// itemsWith counts the items among the changes, and so leaves out a gate's entry in a hook file.
func itemsWith(r *pack.Report, actions ...pack.Action) (count int) {
	for _, change := range r.With(actions...) {
		if !pack.IsHookFile(r.Scope, change.Path) {
			count++
		}
	}
	return count
}
