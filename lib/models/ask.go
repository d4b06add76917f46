package models

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/program"
)

const patience = 45 * time.Second

// ask returns at least one id, or an error.
func ask(client string) ([]string, error) {
	path := program.Find(client)
	if path == "" {
		return nil, errors.New(client + " is not installed")
	}
	args, read := []string{"help", "config"}, readCopilot
	switch client {
	case "pi":
		args, read = []string{"--list-models"}, readPi
	case "opencode":
		args, read = []string{"models"}, readOpencode
		// Without the flag, version 2 leaves a service running.
		answer, err := program.Version(path)
		if err != nil {
			return nil, err
		}
		if first := strings.IndexAny(answer, "0123456789"); first < 0 || !strings.HasPrefix(answer[first:], "1.") {
			args = append(args, "--standalone")
		}
	}
	command := client + " " + strings.Join(args, " ")
	output, err := outputOf(path, args)
	if err != nil {
		return nil, hint.With(fmt.Errorf("%s failed (%w)", command, err), "run that yourself to see why")
	}
	ids := slices.DeleteFunc(read(output), unprintable)
	if len(ids) == 0 {
		return nil, hint.With(errors.New(command+" lists no models"), "log in to "+client+" first")
	}
	return ids, nil
}

// outputOf runs the client outside the sandbox, and so away from the project: a repo's plugins are code.
func outputOf(path string, args []string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir, cmd.WaitDelay = "/", time.Second
	cmd.Env = append(cmd.Environ(), "NO_COLOR=1", "COPILOT_AUTO_UPDATE=false", "OPENCODE_DISABLE_AUTOUPDATE=1")
	output, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", fmt.Errorf("no answer in %v", patience)
	case errors.Is(err, exec.ErrWaitDelay):
		err = nil
	}
	return string(output), err
}

func unprintable(id string) bool {
	return id == "" || strings.ContainsFunc(id, func(r rune) bool { return r <= ' ' || r > '~' })
}

// readCopilot reads the quoted items under the help for the setting `model`.
func readCopilot(output string) (ids []string) {
	_, section, _ := strings.Cut(output, "`model`:")
	for line := range strings.Lines(section) {
		line = strings.TrimSpace(line)
		if item, ok := strings.CutPrefix(line, `- "`); ok {
			id, _, _ := strings.Cut(item, `"`)
			ids = append(ids, id)
		} else if strings.HasPrefix(line, "`") {
			break
		}
	}
	if len(ids) == 0 || slices.Contains(ids, "auto") {
		return ids
	}
	return slices.Insert(ids, 0, "auto")
}

// readOpencode reads one provider/model a line.
func readOpencode(output string) (ids []string) {
	for line := range strings.Lines(output) {
		if words := strings.Fields(line); len(words) == 1 && strings.Index(words[0], "/") > 0 {
			ids = append(ids, words[0])
		}
	}
	return ids
}

// readPi reads a table whose first two columns are provider and model.
func readPi(output string) (ids []string) {
	columns := 0
	for line := range strings.Lines(output) {
		switch words := strings.Fields(line); {
		case len(words) < 2:
		case words[0] == "provider" && words[1] == "model":
			columns = len(words)
		case len(words) == columns:
			ids = append(ids, words[0]+"/"+words[1])
		}
	}
	return ids
}
