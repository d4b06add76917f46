package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/loop"
	"nav-pilot/lib/redact"
	"nav-pilot/lib/wire"
)

type hooksCmd struct {
	Install   hooksInstallCmd   `cmd:"" help:"Write the hook file for Copilot CLI."`
	Uninstall hooksUninstallCmd `cmd:"" help:"Remove nav-pilot's hooks, and nobody else's."`
	Status    hooksStatusCmd    `cmd:"" help:"Check the hook file and its binaries. Exits 1 unless all is well."`
}

// hookSettings returns the folder for the hook file, and what goes into it.
// A bad setting gets its default: it must not keep the hooks out. Nor may it cost
// installed hooks the user's patterns, so those are not to be replaced.
func hookSettings(toReplace bool) (dir string, s wire.Settings, err error) {
	if dir, err = wire.HooksDir(); err != nil {
		return "", s, err
	}
	settings, bad := config.Load(nil)
	if s, err = wireSettings(settings); bad == nil || err != nil {
		return dir, s, err
	}
	if toReplace && wire.Inspect(dir, s).Installed {
		return "", s, fmt.Errorf("the hooks keep their old settings: %w", bad)
	}
	printWarnings(fmt.Errorf("the hooks get the defaults where the settings are bad: %w", bad))
	return dir, s, nil
}

func wireSettings(c config.Settings) (s wire.Settings, err error) {
	s = wire.Settings{
		NoSecrets: !c.HookRedactSecrets, NoFnr: !c.HookRedactFnr, NoInject: !c.HookInjectionNote, NoLoopGuard: !c.HookLoopGuard,
		Patterns: c.RedactPatterns, AllowValues: c.RedactAllowValues, AllowFiles: c.RedactAllowFiles, AllowKinds: c.RedactAllowKinds,
		ActionCheck: actionCheckWords(c),
	}
	if c.LocalLoopGuard != int(loop.DefaultLimit) {
		s.LoopLimit = c.LocalLoopGuard
	}
	if s.KeyFile, err = redact.KeyPath(); err != nil {
		return s, hint.With(err, "set HOME")
	}
	s.BinDir, err = wire.BinDir()
	return s, err
}

type hooksInstallCmd struct{}

func (hooksInstallCmd) Help() string { return "Example:\n\n  nav-pilot hooks install" }

func (hooksInstallCmd) Run() error {
	dir, settings, err := hookSettings(true)
	if err != nil {
		return err
	}
	// Masking works without the key, so the hooks go in even if it cannot be made.
	keyErr := redact.EnsureKey(settings.KeyFile)
	changes, err := wire.Install(dir, settings)
	if err == nil && !settings.RunsAny() {
		fmt.Println("The settings switch every hook off, so none is installed.")
		return nil
	}
	if changes.Written {
		fmt.Printf("Wrote %s\nEvery copilot that starts from now on is guarded. Restart those that are running.\n", changes.File)
	} else if err == nil {
		fmt.Println(changes.File, "is up to date.")
	}
	for _, file := range changes.Cleared {
		fmt.Println("Replaced the original's hook in", file)
	}
	if err == nil && keyErr != nil {
		return hint.With(fmt.Errorf("masking is on, but its tags have no key: %w", keyErr), "make that folder writable, then run this again")
	}
	return err
}

type hooksUninstallCmd struct{}

func (hooksUninstallCmd) Help() string { return "Example:\n\n  nav-pilot hooks uninstall" }

func (hooksUninstallCmd) Run() error {
	dir, err := wire.HooksDir()
	if err != nil {
		return err
	}
	changes, err := wire.Uninstall(dir)
	for _, file := range changes.Cleared {
		fmt.Println("Removed the hooks in", file)
	}
	if err == nil && len(changes.Cleared) == 0 {
		fmt.Println("No hooks are installed in", dir)
	}
	return err
}

type hooksStatusCmd struct {
	JSON bool `help:"Print JSON."`
}

func (hooksStatusCmd) Help() string { return "Example:\n\n  nav-pilot hooks status --json" }

func (c hooksStatusCmd) Run() error {
	dir, settings, err := hookSettings(false)
	if err != nil {
		return err
	}
	status, show := wire.Inspect(dir, settings), printStatus
	if c.JSON {
		show = printStatusJSON
	}
	if err := show(status); err != nil || len(status.Problems) == 0 {
		return err
	}
	return exitError(exitFailure)
}

func printStatus(status wire.Status) error {
	fmt.Println("Hook file:", status.File)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, filter := range status.Filters {
		fmt.Fprintf(table, "  %s\t%s\n", filter.Path, strings.Trim(fmt.Sprint(filter.Events), "[]"))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, problem := range status.Problems {
		printError(problem)
	}
	if len(status.Problems) == 0 {
		fmt.Println("The hooks are installed and up to date.")
	}
	return nil
}

func printStatusJSON(status wire.Status) error {
	problems := problemsAsJSON(status.Problems)
	return writeJSON(map[string]any{
		"ok": len(problems) == 0, "installed": status.Installed, "file": status.File, "filters": status.Filters, "problems": problems,
	})
}
