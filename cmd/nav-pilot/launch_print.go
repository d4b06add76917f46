package main

import (
	"errors"
	"fmt"
	"os"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/opencode"
	"nav-pilot/lib/redact"
)

func (l *launch) print(plan client.Plan) error {
	// The allow list is about the model. What is printed gets pasted anywhere.
	redactor := redact.New(redact.Options{KeyFile: l.hooks.KeyFile, Patterns: l.Settings.RedactPatterns, Dir: l.Project, Environ: l.Environ})
	masked := 0
	mask := func(text string) string {
		out, spans := redactor.Mask([]byte(text))
		masked += len(spans)
		return string(out)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	command, err := plan.Command(mask, self, "opencode-config")
	if err != nil {
		return hint.With(fmt.Errorf("the plan cannot be written as a shell command: %w", err), "launch without --dry-run")
	}
	fmt.Println(command)
	if l.printed = true; masked > 0 {
		printWarnings(errors.New("secrets in the command are shown as placeholders; put back those that it needs before you run it"))
	}
	return nil
}

// opencodeConfigCmd is the merger of [client.Plan.Command].
type opencodeConfigCmd struct {
	Overlay string `arg:""`
}

// Run prints the overlay whatever is wrong with the user's part: the shell starts opencode in any case.
func (c opencodeConfigCmd) Run() error {
	own, err := opencode.Content(os.Getenv)
	fmt.Println(opencode.Merge(own, c.Overlay))
	return err
}
