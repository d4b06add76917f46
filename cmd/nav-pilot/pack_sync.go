package main

import (
	"errors"
	"fmt"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/tree"
	"nav-pilot/lib/plural"
	"nav-pilot/lib/printable"
	"nav-pilot/lib/shell"
	"nav-pilot/lib/telemetry"
)

const (
	exitUpdatesWaiting = 1
	exitSyncFailed     = 2
)

type syncCmd struct {
	Items   []string `arg:"" optional:"" help:"The names or paths that --force or --keep is for. Without any, it is for all."`
	Apply   bool     `help:"Make the changes. Without it, sync only checks."`
	Diff    bool     `xor:"format" help:"Show each change."`
	Force   bool     `short:"f" xor:"side" help:"Take the package's version of what you edited, and save yours as .orig."`
	Keep    bool     `xor:"side" help:"Settle conflicts by keeping your version."`
	Updates *string  `enum:"auto,ask,keep" placeholder:"auto|ask|keep" help:"What a launch does with an update."`
	scopeFlags
	sourceFlags
	DryRun bool `short:"n" help:"Only check, even with --apply."`
	JSON   bool `xor:"format" help:"Print JSON."`
}

func (c syncCmd) printsJSON() bool { return c.JSON }

func (syncCmd) Help() string {
	return "Exits 0 when all is up to date, 1 when updates or conflicts are waiting, and 2 when it failed.\n\nExample:\n\n  nav-pilot sync --apply"
}

// syncResult is one scope's part of sync --json.
type syncResult struct {
	Scope     string       `json:"scope,omitempty"`
	UpToDate  bool         `json:"up_to_date"`
	Source    string       `json:"source"`
	Applied   bool         `json:"applied,omitempty"`
	Updates   []syncUpdate `json:"updates,omitempty"`
	Deletions []string     `json:"deletions,omitempty"`
	Errors    []string     `json:"errors,omitempty"`
	Overrides []string     `json:"overrides,omitempty"`
	Ignored   []string     `json:"ignored,omitempty"`
	Conflicts []string     `json:"conflicts,omitempty"`
	Kept      []string     `json:"kept,omitempty"`
}

type syncUpdate struct {
	Path        string `json:"path"`
	CurrentHash string `json:"current_hash"`
	SourceHash  string `json:"source_hash"`

	// Merged says that the user's edits stay in it.
	Merged bool `json:"merged,omitempty"`
}

func (c syncCmd) Run() error {
	c.Apply = c.Apply && !c.DryRun
	if len(c.Items) > 0 && !c.Force && !c.Keep {
		return exitWith(exitUsage, hint.With(errors.New("sync takes names only with --force or --keep"),
			"to update one item, run: nav-pilot install NAME"))
	}
	m, err := newManager(c.sourceFlags)
	var scopes []state.Scope
	if err == nil {
		scopes, err = c.scopes(m)
	}
	if err == nil && len(scopes) > 1 && (c.Source != "" || c.Force || c.Keep) {
		scopes = scopes[:1] // These must not reach the user's own install unasked.
	}
	if err != nil {
		return exitWith(exitSyncFailed, err)
	}
	options := pack.SyncOptions{Source: c.source(), Ref: c.Ref, Apply: c.Apply, Force: c.Force, Keep: c.Keep, Only: c.Items}
	if c.Updates != nil && !c.DryRun {
		options.Updates = *c.Updates
	}
	var results []any
	code := 0
	for _, scope := range scopes {
		r, err := m.Sync(scope, options)
		switch {
		case errors.Is(err, pack.ErrNotInstalled):
		case err != nil:
			printError(err)
			results = append(results, map[string]string{"scope": scope.Name, "error": err.Error()})
			code = exitSyncFailed
		default:
			result, its := c.show(r)
			if len(scopes) > 1 {
				result.Scope = scope.Name
			}
			results, code = append(results, result), max(code, its)
		}
	}
	if err := c.finish(results); err != nil {
		return err
	}
	return exitError(code)
}

func (c syncCmd) finish(results []any) error {
	switch {
	case !c.JSON && results == nil:
		fmt.Println("Nothing is installed. To install a package, run: nav-pilot install")
	case !c.JSON:
	case results == nil:
		return writeJSON(map[string]bool{"installed": false})
	case len(results) == 1:
		return writeJSON(results[0])
	default:
		return writeJSON(map[string]any{"scopes": results})
	}
	return nil
}

// show prints a scope's report, and returns it with its exit code.
func (c syncCmd) show(r *pack.Report) (result syncResult, code int) {
	result = syncResult{Source: r.SHA, Applied: c.Apply, Deletions: pathsOf(r.With(pack.Remove)),
		Errors: reasonsOf(r.With(pack.Broken)), Overrides: pathsOf(r.With(pack.Overridden)), Ignored: pathsOf(r.With(pack.Ignored)),
		Conflicts: pathsOf(r.With(pack.Conflict)), Kept: pathsOf(r.With(pack.Keep))}
	for _, change := range r.With(pack.Add, pack.Update, pack.Merge, pack.Replace) {
		result.Updates = append(result.Updates, syncUpdate{
			Path:        change.Path,
			CurrentHash: change.Before.LooseHash(change.Path),
			SourceHash:  change.Source.LooseHash(change.Path),
			Merged:      change.Action == pack.Merge,
		})
	}
	telemetry.SyncUpdates.Record(int64(len(result.Updates)), r.Scope.Name)
	telemetry.SyncConflicts.Record(int64(len(result.Conflicts)), r.Scope.Name)
	changes := len(result.Updates) + len(result.Deletions) + len(result.Kept)
	result.UpToDate = changes+len(result.Conflicts)+len(result.Errors) == 0
	switch {
	case len(result.Errors) > 0:
		code = exitSyncFailed
	case len(result.Conflicts) > 0 || changes > 0 && !c.Apply:
		code = exitUpdatesWaiting
	}
	warnOfBroken(r)
	if c.JSON {
		return result, code
	}
	from := fmt.Sprintf("%s (%s)", r.Source, shortSHA(r.SHA))
	printChangesOf(r, c.again(r))
	for _, change := range r.Changes {
		if c.Diff && (change.Writes() || change.Action == pack.Conflict) {
			fmt.Print(printable.Text(tree.Diff(change.Path, change.Before, change.After)))
		}
	}
	switch {
	case result.UpToDate:
		fmt.Println(where(r.Scope), "is up to date with", from)
	case changes > 0 && c.Apply:
		fmt.Printf("Made %s in %s from %s. To undo: nav-pilot rollback %s\n",
			plural.Count(changes, "change"), where(r.Scope), from, flagFor(r.Scope))
	case changes > 0:
		fmt.Printf("%s has %s waiting from %s. To apply: %s --apply%s\n",
			where(r.Scope), plural.Count(changes, "change"), from, c.again(r), c.side())
	}
	return result, code
}

// again returns the command that compares the report's scope with the same package.
func (c syncCmd) again(r *pack.Report) string {
	command := "nav-pilot sync " + flagFor(r.Scope)
	if c.Source != "" {
		command += " --source " + shell.Quote(r.Source) // The report's has no password.
	}
	if c.Ref != "" {
		command += " --ref " + shell.Quote(c.Ref)
	}
	return command
}

// side returns the words that chose between the user's edits and the package's.
func (c syncCmd) side() (words string) {
	if c.Force {
		words = " --force"
	} else if c.Keep {
		words = " --keep"
	}
	for _, item := range c.Items {
		words += " " + shell.Quote(item)
	}
	return words
}

type rollbackCmd struct {
	scopeFlags
	outputFlags
}

func (rollbackCmd) Help() string { return "Example:\n\n  nav-pilot rollback --repo" }

func (c rollbackCmd) Run() error {
	m, scope, err := c.local()
	if err != nil {
		return err
	}
	if !c.given() {
		scope = m.LastChanged([]state.Scope{scope, m.Scope(state.User)})
	}
	r, err := m.Rollback(scope, c.DryRun)
	if err != nil {
		return err
	}
	if c.JSON {
		return writeJSON(map[string]any{"command": "rollback", "scope": scope.Name, "source_sha": r.SHA, "dry_run": c.DryRun,
			"restored": pathsOf(r.With(pack.Add, pack.Update, pack.Merge)),
			"removed":  pathsOf(r.With(pack.Remove)), "kept": pathsOf(r.With(pack.Keep))})
	}
	printChanges(r)
	fmt.Println(tense(c.DryRun, "Would roll back", "Rolled back"), "the last change in", where(scope))
	return nil
}

// updateCmd is the older name for sync.
type updateCmd struct{ syncCmd }

func (c updateCmd) Run() error {
	printWarnings(hint.With(errors.New("update is the older name for: nav-pilot sync"), "to update nav-pilot itself, run: nav-pilot upgrade"))
	return c.syncCmd.Run()
}
