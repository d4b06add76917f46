package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"nav-pilot/lib/background"
	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/opencode"
	"nav-pilot/lib/printable"
	"nav-pilot/lib/program"
)

// offlineVariable makes opencode's installer give up at once where it would ask npm's registry.
const offlineVariable = "npm_config_offline"

// skipNpm keeps opencode from waiting on npm, and has what is missing installed in the background.
func (l *launch) skipNpm() error {
	version := "latest"
	if l.Version != (client.Version{}) {
		version = l.Version.String()
	}
	packages := l.OpencodePlaces().ReadyPackages(version, l.UsersOpencodeLayers())
	if l.bridge == nil || !l.Session() {
		return nil
	}
	deferred := &l.bridge.Deferred
	if packages.WouldFetch {
		deferred.Env = map[string]string{offlineVariable: l.Getenv(offlineVariable)}
		l.Setenv(offlineVariable, "true")
	}
	for _, install := range packages.Missing {
		args := []string{"opencode-install", install.Dir, install.Add, install.MoveTo}
		deferred.Optional = append(deferred.Optional, install.Tools...)
		if !install.Own { // What a repository may have asked for is installed inside the sandbox.
			deferred.Jobs = append(deferred.Jobs, append([]string{filepath.Join(l.hooks.BinDir, "nav-pilot")}, args...))
		} else if !l.flags.DryRun {
			printWarnings(background.Start(append(args, program.Find(client.Opencode))...))
		}
		if l.Opencode2() && !l.printsOnly() {
			l.atExit = append(l.atExit, install.StandIn())
		}
		printWarnings(installNotice(install))
	}
	return nil
}

func installNotice(install opencode.Install) error {
	const again = "start a new session in a moment; if this comes again, "
	if install.Plugin != "" {
		return hint.With(fmt.Errorf("the opencode plugin %s is being installed in the background, and is off until then", install.Add),
			again+"see why with: npm view '"+install.Add+"'")
	}
	dir := printable.Line(install.Dir)
	return hint.With(fmt.Errorf("npm packages for %s are being installed in the background; plugins and tools that need them are off until then", dir),
		again+strings.TrimSpace("run there: npm install --ignore-scripts "+install.Add))
}

// opencodeInstallCmd is what [launch.skipNpm] has run in the background.
type opencodeInstallCmd struct {
	Dir     string `arg:""`
	Add     string `arg:""`
	MoveTo  string `arg:""`
	Program string `arg:"" help:"opencode's own."`
}

func (c opencodeInstallCmd) Run() error {
	return opencode.Install{Dir: c.Dir, Add: c.Add, MoveTo: c.MoveTo}.Run(c.Program)
}
