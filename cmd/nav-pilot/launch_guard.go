package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"nav-pilot/lib/client"
	"nav-pilot/lib/cplt"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp"
	"nav-pilot/lib/redact"
	"nav-pilot/lib/tally"
	"nav-pilot/lib/wire"
)

// readyFilters makes sure that the filters have their key, and can run in the sandbox.
func (l *launch) readyFilters() (err error) {
	if l.hooks, err = wireSettings(l.Settings); err != nil {
		return err
	}
	if err := redact.EnsureKey(l.hooks.KeyFile); err != nil {
		printWarnings(hint.With(fmt.Errorf("masking is on, but its tags have no key: %w", err), "make that folder writable"))
	} else {
		l.Grants.Read = append(l.Grants.Read, filepath.Dir(l.hooks.KeyFile))
	}
	if !l.hooks.Runs(wire.Redact) {
		printWarnings(errors.New("hook_redact_secrets and hook_redact_fnr are false, so nothing is masked"))
	}
	paths, err := l.hooks.Programs()
	if err != nil {
		return err
	}
	if l.Grants.Exec, err = cplt.ExecGrants(paths, l.Home, l.Project, l.CpltVersion); err != nil {
		printWarnings(hint.With(fmt.Errorf("%w, so every result may be withheld", err), cplt.MoveHint))
	}
	return nil
}

func (l *launch) wireCopilot() error {
	if err := client.HooksDisabled(l.Project, l.Args); err != nil && l.hooks.RunsAny() {
		if !l.flags.AllowDisabledHooks {
			return hint.With(err, "remove that key, or launch without the hooks this once: nav-pilot --allow-disabled-hooks")
		}
		printWarnings(fmt.Errorf("%w: files, prompts and MCP results reach the model UNMASKED", err))
	}
	dir, err := wire.HooksDir()
	if err != nil {
		return err
	}
	_, err = wire.Install(dir, l.hooks)
	return err
}

// maskShell reaches the commands that finish in the background, which no hook sees.
func (l *launch) maskShell() error {
	if !l.hooks.Runs(wire.Redact) {
		return errSkipped
	}
	dir, err := wire.HooksDir()
	if err != nil {
		return err
	}
	shell, err := wire.InstallShell(l.Home, l.hooks, l.Getenv)
	if err != nil {
		return err
	}
	own := l.Getenv("BASH_ENV")
	for name, value := range shell.Env {
		l.Setenv(name, value)
	}
	l.Grants.Read = append(l.Grants.Read, shell.Dir)
	if info, err := os.Stat(own); err == nil && info.Mode().IsRegular() && filepath.IsAbs(own) {
		l.Grants.Read = append(l.Grants.Read, own)
	}
	return wire.EnableBashEnv(filepath.Dir(dir))
}

// saveCopilotFlags does what the client would do with some of its flags, and cannot in the sandbox.
func (l *launch) saveCopilotFlags() error {
	settings, _ := client.SavedFlags(l.Args)
	if len(settings) == 0 {
		return errSkipped
	}
	dir, err := wire.HooksDir()
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if err := wire.SetCopilotSwitch(filepath.Dir(dir), key, settings[key]); err != nil {
			return fmt.Errorf("saving Copilot CLI's setting %q: %w", key, err)
		}
	}
	return nil
}

func (l *launch) planBridge() error {
	adapter := wire.OpenCode1
	switch {
	case l.Settings.Client == client.Copilot || l.Pure():
		return errSkipped
	case !l.Session() && (l.Settings.Client == client.Pi || l.Opencode2()):
		// Such a command may start opencode 2's service, which outlives the bridge's files.
		return errSkipped
	case l.Settings.Client == client.Pi:
		adapter = wire.Pi
	case l.Opencode2():
		adapter = wire.OpenCode2
	}
	l.bridge = wire.NewBridge(adapter, l.hooks, l.Home)
	l.Flags = append(l.Flags, l.bridge.Args()...)
	l.Grants.Read, l.Grants.State = append(l.Grants.Read, l.bridge.Readable), append(l.Grants.State, l.bridge.Writable)
	l.OpencodeConfig = append(l.OpencodeConfig, l.bridge.Overlay(l.UsersOpencodeLayers()))
	return nil
}

// writeBridge is a step of its own, so that those in between can add to the bridge's commands.
func (l *launch) writeBridge() error {
	if l.bridge == nil {
		return errSkipped
	}
	if err := l.bridge.Write(); err != nil {
		return err
	}
	if !l.printsOnly() {
		l.unguarded = l.bridge.Watch()
	}
	l.atExit = append(l.atExit, func() {
		if l.printed {
			return
		}
		printWarnings(mcp.Screened(l.bridge), deferredNotice(l.bridge))
		// A client that failed has said why, and need not have got as far as the bridge.
		if err := l.bridge.Close(); err != nil && l.ran && l.exitCode == 0 && l.Session() {
			printWarnings(err)
		}
	})
	return nil
}

func (l *launch) startTally() error {
	if l.printsOnly() {
		return errSkipped
	}
	counts, err := tally.Start(l.Home)
	if err != nil {
		printWarnings(hint.With(err, "masking is on all the same; make that folder writable to see its counts"))
		return nil
	}
	if dir, err := wire.HooksDir(); err == nil && l.Settings.Client == client.Copilot && l.hooks.Runs(wire.Redact) {
		counts.MasksShell, counts.ToolsRan = true, tally.CopilotRanTools(filepath.Dir(dir), l.Project)
	}
	l.Setenv(tally.Env, counts.File)
	l.Grants.Write = append(l.Grants.Write, counts.File)
	l.atExit = append(l.atExit, func() { l.recordHooks(counts.Finish(os.Stderr)) })
	return nil
}

func (l *launch) readyOpencode() error {
	places := l.OpencodePlaces()
	if err := places.Ready(); err != nil {
		return err
	}
	if !l.flags.DryRun {
		_ = places.DisableSharing() // This session does not depend on it, and opencode reports a broken file.
	}
	l.OpencodeLayers = places.Layers()
	if !l.Opencode2() {
		return nil
	}
	l.FindKernel()
	if _, err := os.Stat(filepath.Join(places.Data(), "auth.json")); err == nil && !l.printsOnly() && l.firstTime("opencode-auth-import") {
		printWarnings(hint.With(errors.New("opencode 2 does not use opencode 1's sign-ins until they are imported"),
			"run once: opencode auth import"))
	}
	return nil
}

// firstTime reports whether a notice has not been given before, and remembers that it has.
func (l *launch) firstTime(notice string) bool {
	dir := filepath.Join(l.Home, ".nav-pilot", "told")
	_ = os.MkdirAll(dir, 0o700) // Without it, the user is told again.
	return !errors.Is(os.Mkdir(filepath.Join(dir, notice), 0o700), os.ErrExist)
}
