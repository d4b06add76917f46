package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"nav-pilot/lib/client"
	"nav-pilot/lib/config"
	"nav-pilot/lib/telemetry"
	"nav-pilot/lib/wire"
)

// launch is a bare nav-pilot on its way. Each step adds to the input of the plan.
type launch struct {
	client.Input
	flags     launchFlags
	overrides config.Overrides

	// hooks is what the filters are told.
	hooks wire.Settings

	// bridge is set once the bridge is planned, which is never for Copilot CLI.
	bridge *wire.Bridge

	// atExit runs when the launch ends, however it does, and last to first.
	atExit []func()

	// unguarded, if set, tells that the client is about to go on without the filters, and must be killed.
	unguarded <-chan error

	// These tell atExit how the launch ended: with its command printed, or with the client run.
	printed, ran bool
	exitCode     int
}

type step struct {
	name string
	run  func() error
}

// steps lists what comes before the plan, in order. None may wait for the network.
func (l *launch) steps() []step {
	return []step{
		{"welcome a new user", l.welcome},
		{"read the settings", l.readSettings},
		{"find the project", l.findProject},
		{"find cplt", l.findCplt},
		{"find the client", l.findClient},
		{"check the model", l.checkModel},
		{"ready the filters", l.readyFilters},
		{"wire Copilot CLI", l.only(client.Copilot, l.wireCopilot)},
		{"mask the shell", l.only(client.Copilot, l.maskShell)},
		{"save Copilot CLI's flags", l.only(client.Copilot, l.saveCopilotFlags)},
		{"ready opencode", l.only(client.Opencode, l.readyOpencode)},
		{"plan the bridge", l.planBridge},
		{"check the MCP servers", l.checkMCP},
		{"give the package", l.givePackage},
		{"use the local model", l.useLocalModel},
		{"ready the action check", l.readyActionCheck},
		{"skip npm", l.only(client.Opencode, l.skipNpm)},
		{"write the bridge", l.writeBridge},
		{"steer telemetry", l.steerTelemetry},
		{"start the chores", l.startChores},
		{"start counting", l.startTally},
	}
}

// only limits a step to one client.
func (l *launch) only(name string, run func() error) func() error {
	return func() error {
		if l.Settings.Client != name {
			return errSkipped
		}
		return run()
	}
}

// errSkipped is what a step returns when it has nothing to do in this launch.
var errSkipped = errors.New("skipped")

// printsOnly reports whether the command is printed rather than run. The files
// that it needs are written all the same, so that it is guarded when pasted.
func (l *launch) printsOnly() bool {
	return l.flags.DryRun || !l.Settings.AutoLaunch
}

func (l *launch) run() error {
	defer func() {
		for _, finish := range slices.Backward(l.atExit) {
			finish()
		}
	}()
	var plan client.Plan
	build := step{"build the plan", func() (err error) { plan, err = client.Build(l.Input); return err }}
	for _, s := range append(l.steps(), build) {
		if err := l.timed(s); err != nil {
			return err
		}
	}
	for _, warning := range plan.Warnings {
		printWarnings(errors.New(warning))
	}
	if l.printsOnly() {
		return l.print(plan)
	}
	err := l.timed(step{"run " + l.Settings.Client, func() (err error) {
		l.exitCode, err = plan.Run(l.Environ, l.unguarded)
		return err
	}})
	if l.ran = err == nil; l.ran && l.exitCode != 0 {
		return exitError(l.exitCode)
	}
	return err
}

func (l *launch) timed(s step) error {
	start := time.Now()
	err := s.run()
	if errors.Is(err, errSkipped) {
		return nil
	}
	if err != nil {
		telemetry.LaunchErrors.Record(1, l.Settings.Client, s.name)
	}
	if l.flags.Verbose {
		fmt.Fprintf(os.Stderr, "nav-pilot: %8.2f ms  %s\n", time.Since(start).Seconds()*1000, s.name)
	}
	return err
}
