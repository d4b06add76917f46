package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/term"

	"nav-pilot/lib/config"
	"nav-pilot/lib/doctor"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/wire"
)

type doctorCmd struct {
	Timeout time.Duration `default:"30s" help:"How long each check may take."`
	JSON    bool          `help:"Print JSON."`
}

func (doctorCmd) Help() string {
	return "It changes nothing, and exits with 0 also when it finds problems: read the Solution lines.\n\nExample:\n\n  nav-pilot doctor --json"
}

func (c doctorCmd) Validate() error {
	if c.Timeout <= 0 {
		return errors.New("--timeout must be above zero, as in 30s")
	}
	return nil
}

func (c doctorCmd) Run() error {
	// The checks' programs are out of the terminal's reach, so it is for us to stop them.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	var report doctor.Report
	if m, err := thisMachine(); err != nil {
		report = doctor.CannotStart(err)
	} else if report = m.Examine(ctx, c.Timeout); ctx.Err() != nil {
		return exitError(128 + syscall.SIGINT) // What was cut short is no finding.
	}
	if c.JSON {
		failures, warnings := report.Count(doctor.Failed), report.Count(doctor.Warning)
		return writeJSON(map[string]any{"ok": failures+warnings == 0, "failures": failures, "warnings": warnings, "findings": report})
	}
	return report.Print(os.Stdout, term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
}

func thisMachine() (m *doctor.Machine, err error) {
	m = new(doctor.Machine)
	if m.Home, err = config.Home(); err != nil {
		return nil, err
	}
	if m.Project, err = os.Getwd(); err != nil {
		return nil, hint.With(err, "go to a folder that exists")
	}
	m.Settings, err = config.Load(nil)
	m.Mistakes, m.Environ, m.MCP = unjoin(err), os.Environ(), mcpSetup(m.Home, m.Project, m.Settings)
	if m.HooksDir, err = wire.HooksDir(); err != nil {
		return nil, err
	}
	m.Hooks, err = wireSettings(m.Settings)
	return m, err
}
