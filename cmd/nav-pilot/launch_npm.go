package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/background"
	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/opencode"
	"nav-pilot/lib/printable"
	"nav-pilot/lib/program"
	"nav-pilot/lib/wire"
)

// skipNpm keeps opencode from waiting on npm, and has what is missing installed in the background.
func (l *launch) skipNpm() error {
	version := "latest"
	if l.Version != (client.Version{}) {
		version = l.Version.String()
	}
	deferred := wire.Deferred{Add: opencode.PluginPackage(version), V2: l.Opencode2(), Pure: l.Pure()}
	lacking := l.OpencodePlaces().ReadyFolders(deferred.Add)
	if !l.Session() {
		return nil
	}
	for _, install := range lacking {
		deferred.Lacking = append(deferred.Lacking, install.Dir)
		if install.Own && !l.flags.DryRun { // What a repository may have asked for is installed inside the sandbox.
			printWarnings(startInstall(install, program.Find(client.Opencode)))
		}
		printWarnings(folderNotice(install))
	}
	self := filepath.Join(l.hooks.BinDir, "nav-pilot")
	if l.bridge == nil {
		deferred.Ask = []string{self, "opencode-defer", "--"}
		return l.preload(deferred)
	}
	deferred.Ask = []string{self, "opencode-defer", "--record", l.bridge.Writable, "--"}
	l.bridge.Deferred = deferred
	l.Setenv(wire.PreloadVariable, l.bridge.Preload())
	return nil
}

// preload is for --pure, which loads no bridge.
func (l *launch) preload(deferred wire.Deferred) error {
	script, err := deferred.WritePreload(l.Home)
	if err != nil {
		return err
	}
	l.Setenv(wire.PreloadVariable, script)
	l.Grants.Read = append(l.Grants.Read, filepath.Dir(script))
	l.atExit = append(l.atExit, func() {
		if !l.printed {
			_ = os.RemoveAll(filepath.Dir(script))
		}
	})
	return nil
}

func folderNotice(install opencode.Install) error {
	dir := printable.Line(install.Dir)
	return hint.With(fmt.Errorf("npm packages for %s are being installed in the background; plugins and tools that need them are off until then", dir),
		strings.TrimSpace("start a new session in a moment; if this comes again, run there: npm install --ignore-scripts "+install.Add))
}

// deferredNotice tells, once the session has ended, what it went without beside the folders that the launch knew of.
func deferredNotice(bridge *wire.Bridge) error {
	names := slices.DeleteFunc(opencode.Recorded(bridge.Writable), func(name string) bool { return slices.Contains(bridge.Deferred.Lacking, name) })
	if len(names) == 0 {
		return nil
	}
	return hint.With(fmt.Errorf("opencode started without these plugins, whose npm packages were left to install in the background: %s", printable.Line(strings.Join(names, ", "))),
		"the next session has them; if this comes again, see why with: npm pack --dry-run --ignore-scripts PACKAGE")
}

func startInstall(install opencode.Install, program string) error {
	return background.Start("opencode-install", "--", program, install.Dir, install.Add, install.MoveTo)
}

// opencodeDeferCmd answers the script that [launch.skipNpm] gives opencode.
type opencodeDeferCmd struct {
	Record string `help:"The folder for a record of the packages that opencode went without."`

	Program string `arg:"" help:"opencode's own."`
	Dir     string `arg:""`
	Add     string `arg:""`
}

func (c opencodeDeferCmd) Run() error {
	home, _ := os.UserHomeDir() // Without one, no folder is taken for the cache.
	deferral := opencode.Places{Home: home, Getenv: os.Getenv}.Defer(c.Dir, c.Add)
	if deferral.Install != nil {
		if err := startInstall(*deferral.Install, c.Program); err != nil {
			return err
		}
		if c.Record != "" {
			deferral.Install.Record(c.Record)
		}
	}
	return json.NewEncoder(os.Stdout).Encode(deferral)
}

// opencodeInstallCmd is what [startInstall] runs.
type opencodeInstallCmd struct {
	Program string `arg:"" help:"opencode's own."`
	Dir     string `arg:""`
	Add     string `arg:""`
	MoveTo  string `arg:""`
}

func (c opencodeInstallCmd) Run() error {
	return opencode.Install{Dir: c.Dir, Add: c.Add, MoveTo: c.MoveTo}.Run(c.Program)
}
