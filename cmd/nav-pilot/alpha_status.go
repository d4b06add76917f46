package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"nav-pilot/lib/config"
	"nav-pilot/lib/local/machine"
	"nav-pilot/lib/local/manifest"
	"nav-pilot/lib/local/server"
	"nav-pilot/lib/local/vitals"
)

type localStatusCmd struct {
	Timeout time.Duration `default:"30s" help:"How long to wait for one token. A sixth of it counts as slow."`
	JSON    bool          `help:"Print JSON."`
}

const statusExitCodes = "status exits with 0 if the server is ready or slow, 3 not started, 4 starting, 5 hung, 6 crashed."

func (localStatusCmd) Help() string {
	return statusExitCodes + "\n\nExample:\n\n  nav-pilot alpha local status --json"
}

func (c localStatusCmd) Validate() error {
	if c.Timeout <= 0 {
		return errors.New("--timeout must be above zero")
	}
	return nil
}

func (c localStatusCmd) Run() error {
	managed, err := openManaged()
	if err != nil {
		return err
	}
	choice, err := managed.Choice()
	if err != nil {
		return err
	}
	health := managed.Server.Examine(context.Background(), c.Timeout)
	downloaded := managed.Weights.Has(choice.Model)
	if c.JSON {
		err = writeJSON(map[string]any{"server": health, "model": map[string]any{
			"key": choice.Key, "id": choice.ID, "default": !choice.Explicit, "downloaded": downloaded,
		}})
	} else {
		printHealth(health, choice, downloaded)
		printNextStep(health, managed.Settings, downloaded)
	}
	printWarnings(choice.Note, otherModel(health.Record, choice.Model), unused(managed.Settings))
	if err != nil {
		return err
	}
	return map[vitals.State]exitError{vitals.NotStarted: 3, vitals.Starting: 4, vitals.Hung: 5, vitals.Crashed: 6}[health.State]
}

func printHealth(health server.Health, choice manifest.Choice, downloaded bool) {
	detail := health.Reason
	if health.Answered > 0 {
		detail = fmt.Sprint("one token took ", health.Answered)
	}
	statusLine("Server:", "%s", strings.TrimSuffix(string(health.State)+": "+detail, ": "))
	if health.Running() {
		statusLine("Runs:", "%s at %s/v1, pid %d, since %s", health.Model, health.Root(), health.PID, health.Started.Local().Format(time.DateTime))
	}
	origin := "the default"
	if choice.Explicit {
		origin = "from local_model"
	}
	if !downloaded {
		origin += ", not downloaded"
	}
	statusLine("Chosen:", "%s (%s), %s", choice.Key, choice.ID, origin)
	done := health.Usage
	statusLine("Done:", "requests %d, failed %d, turned away %d; tokens read %d, written %d; %s at work",
		done.Requests, done.Failed, done.TurnedAway, done.PromptTokens, done.OutputTokens, done.Busy.Round(time.Second))
}

func printNextStep(health server.Health, settings config.Settings, downloaded bool) {
	switch {
	case health.Running():
	case settings.LocalEndpoint != "":
		statusLine("Next:", "nav-pilot alpha local doctor, which checks your own server")
	case machine.CheckKind() != nil:
		statusLine("Next:", "nav-pilot alpha local setup, since this machine needs a server of your own")
	case !downloaded:
		statusLine("Next:", "nav-pilot alpha local init")
	case health.State == vitals.NotStarted:
		statusLine("Next:", "nav-pilot alpha local start")
	default:
		statusLine("Log:", "%s", health.Log)
		statusLine("Next:", "nav-pilot alpha local restart")
	}
}

func statusLine(label, format string, args ...any) {
	fmt.Printf("%-8s %s\n", label, fmt.Sprintf(format, args...))
}
