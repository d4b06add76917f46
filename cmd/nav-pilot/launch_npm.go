package main

import (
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
	packages := l.OpencodePlaces().ReadyPackages(version, l.UsersOpencodeLayers())
	if !l.Session() {
		return nil
	}
	deferred := wire.Deferred{Env: map[string]string{}}
	for _, install := range packages.Missing {
		if !install.Plugin || !l.Pure() {
			l.planInstall(install, &deferred)
		}
	}
	setForStart := func(name, value string) {
		deferred.Env[name] = l.Getenv(name)
		l.Setenv(name, value)
	}
	switch {
	case !l.Pure():
		if packages.WouldFetch { // Its installer then gives up at once, on a registry or a URL and on git.
			setForStart("npm_config_offline", "true")
			setForStart("npm_config_git", "false")
		}
		l.bridge.Deferred = deferred
	case packages.WouldFetch || deferred.Jobs != nil || deferred.First != nil:
		setForStart(wire.PreloadVariable, "")
		return l.preload(deferred)
	}
	return nil
}

// preload stands in for the bridge, which --pure does not load.
func (l *launch) preload(deferred wire.Deferred) error {
	script, err := deferred.WritePreload(l.Home, l.OpencodePlaces().Dirs())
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

// planInstall has one install done, and tells the user what that means for this session.
func (l *launch) planInstall(install opencode.Install, deferred *wire.Deferred) {
	args := []string{"opencode-install", install.Dir, install.Add, install.MoveTo}
	job := append([]string{filepath.Join(l.hooks.BinDir, "nav-pilot")}, args...)
	// Version 1 is offline while it loads its plugins, which leaves nothing behind if the launch is killed.
	standIn := l.Opencode2()
	if install.Models != nil {
		install.RemoveStandIn() // A launch that was killed may have left it.
		model := l.OpencodeModel()
		if slices.Contains(install.Models, model) {
			deferred.First = job
			printWarnings(hint.With(fmt.Errorf("the model %s needs the npm package %s, so opencode starts once that is installed",
				printable.Line(model), nameOf(install)), "choose another model to start at once"))
			return
		}
		standIn = model != "" // Or else the session may start with one of them.
	}
	if standIn && !l.printsOnly() {
		install.StandIn()
		l.atExit = append(l.atExit, install.RemoveStandIn)
	}
	deferred.Optional = append(deferred.Optional, install.Tools...)
	if !install.Own { // What a repository may have asked for is installed inside the sandbox.
		deferred.Jobs = append(deferred.Jobs, job)
	} else if !l.flags.DryRun {
		printWarnings(background.Start(append(args, program.Find(client.Opencode))...))
	}
	printWarnings(installNotice(install))
}

func nameOf(install opencode.Install) string {
	return printable.Line(opencode.WithoutCredentials(install.Add))
}

func installNotice(install opencode.Install) error {
	const again = "start a new session in a moment; if this comes again, "
	name := nameOf(install)
	if install.MoveTo == "" {
		dir := printable.Line(install.Dir)
		return hint.With(fmt.Errorf("npm packages for %s are being installed in the background; plugins and tools that need them are off until then", dir),
			again+strings.TrimSpace("run there: npm install --ignore-scripts "+name))
	}
	notice := fmt.Errorf("the opencode plugin %s is being installed in the background, and is off until then", name)
	if !install.Plugin {
		notice = fmt.Errorf("the provider package %s is being installed in the background; models that need it, such as %s, may fail until then",
			name, printable.Line(install.Models[0]))
	}
	return hint.With(notice, again+"see why with: npm pack --dry-run --ignore-scripts '"+strings.ReplaceAll(name, "'", `'\''`)+"'")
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
