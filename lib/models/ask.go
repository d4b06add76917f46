package models

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/program"
)

const patience = 45 * time.Second

// ask returns at least one id, or an error.
func ask(name string) ([]string, error) {
	path := program.Find(name)
	if path == "" {
		return nil, errors.New(name + " is not installed")
	}
	args, read := []string{"help", "config"}, readCopilot
	switch name {
	case client.Pi:
		args, read = []string{"--list-models"}, readPi
	case client.Opencode:
		args, read = []string{"models"}, readOpencode
		// Without the flag, version 2 leaves a service running.
		answer, err := program.Version(path)
		if err != nil {
			return nil, err
		}
		if version, _ := client.ParseVersion(answer); version[0] != 1 {
			args = append(args, "--standalone")
		}
	}
	command := name + " " + strings.Join(args, " ")
	output, err := program.Output(patience, path, args...)
	if err != nil {
		return nil, hint.With(fmt.Errorf("%s failed (%w)", command, err), "run that yourself to see why")
	}
	ids := slices.DeleteFunc(read(output), unprintable)
	if len(ids) == 0 {
		return nil, hint.With(errors.New(command+" lists no models"), "log in to "+name+" first")
	}
	return ids, nil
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
