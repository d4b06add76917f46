package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/action"
	"nav-pilot/lib/config"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/redact"
	"nav-pilot/lib/tally"
	"nav-pilot/lib/wire"
)

// checksActions reports whether the action check is wired: it is on, and has a model to ask.
func checksActions(c config.Settings) bool {
	return c.HookActionCheck != "off" && c.LocalEnabled && llm.IsSetUp(c)
}

// actionCheckWords returns the settings of nav-pilot hook action-check, or nil if it is not wired.
func actionCheckWords(c config.Settings) []string {
	if !checksActions(c) {
		return nil
	}
	words := []string{"hook_action_check=" + c.HookActionCheck}
	if c.LocalEndpoint != "" {
		words = append(words, "local_endpoint="+c.LocalEndpoint, "local_endpoint_model="+c.LocalEndpointModel)
	}
	for _, pattern := range c.RedactPatterns {
		words = append(words, "redact_patterns="+pattern)
	}
	return words
}

// checkAction masks whatever the other settings say, since the log outlives the session.
func (c hookCmd) checkAction() error {
	logFile, err := action.LogPath()
	if err != nil || strings.EqualFold(c.value("hook_action_check"), "off") {
		fmt.Print(hook.NoChange)
		return err
	}
	check := action.Check{LogFile: logFile, Masking: redact.Options{Environ: os.Environ()}, Counter: tally.Open()}
	for _, word := range c.Words {
		if pattern, ok := strings.CutPrefix(word, "redact_patterns="); ok {
			check.Masking.Patterns = append(check.Masking.Patterns, pattern)
		}
	}
	check.Connect = func() (*llm.Client, error) {
		if endpoint, model, _ := strings.Cut(strings.TrimSpace(os.Getenv(action.ServerEnv)), " "); endpoint != "" {
			return llm.New(endpoint, strings.TrimSpace(model))
		}
		return llm.Connect(c.value("local_endpoint"), c.value("local_endpoint_model"))
	}
	return check.Serve(os.Stdin, os.Stdout, exitLate)
}

// readyActionCheck lets the check reach its log and its server from inside the sandbox.
func (l *launch) readyActionCheck() error {
	if !l.hooks.Runs(wire.ActionCheck) {
		return errSkipped
	}
	if logFile, err := action.LogPath(); err == nil && os.MkdirAll(filepath.Dir(logFile), 0o700) == nil {
		l.Grants.State = append(l.Grants.State, filepath.Dir(logFile))
	}
	if client, err := llm.FromSettings(l.Settings); err == nil {
		l.Setenv(action.ServerEnv, client.Root+" "+client.Model)
		l.grantServer(client.Root)
	}
	return nil
}

type actionsCmd struct {
	Flagged bool `help:"Show only the commands that the model flagged."`
	Last    uint `short:"n" default:"20" help:"How many to show; 0 is all."`
	JSON    bool `help:"Print JSON."`
}

func (actionsCmd) Help() string { return "Example:\n\n  nav-pilot alpha actions --flagged" }

func (c actionsCmd) Run() error {
	path, err := action.LogPath()
	if err != nil {
		return err
	}
	entries, err := action.ReadLog(path)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e action.Entry) bool { return c.Flagged && e.Outcome != action.Flagged })
	if count := uint(len(entries)); c.Last > 0 && count > c.Last {
		entries = entries[count-c.Last:]
	}
	if c.JSON {
		return writeJSON(entries)
	}
	for _, entry := range entries {
		fmt.Println(entry)
	}
	if len(entries) == 0 {
		fmt.Println("No such commands are logged.")
	}
	if settings, err := config.Load(nil); err == nil && !checksActions(settings) {
		fmt.Println("The action check is off. It needs hook_action_check = \"log\" and a local model: nav-pilot alpha local setup")
	}
	return nil
}
