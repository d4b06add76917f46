package wire

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/hook"
)

const installHint = "run: nav-pilot hooks install"

// Status is what the hook file gives Copilot CLI today.
type Status struct {
	File      string
	Installed bool
	Filters   []FilterStatus

	// Problems is empty when all is well. Each has a hint.
	Problems []error
}

// FilterStatus is one filter as the hook file has it.
type FilterStatus struct {
	Name   string       `json:"name"`
	Path   string       `json:"path"`
	Found  bool         `json:"found"`
	Events []hook.Event `json:"events"`
}

// Inspect checks the hook file in dir, and the binaries that it names. It does
// not use s.BinDir: hooks installed from another folder protect just as well.
func Inspect(dir string, s Settings) Status {
	status := Status{File: filepath.Join(dir, ownFile), Filters: []FilterStatus{}}
	switch file, err := readHookFile(status.File); {
	case err != nil:
		status.add(err)
	case !file.hasOurs() && !s.RunsAny():
		status.add(hint.With(errors.New("the settings switch every hook off"), "see the hook_ keys in: nav-pilot config show"))
	case !file.hasOurs():
		status.add(hint.With(errors.New("the hooks are not installed"), installHint))
	default:
		status.Installed = true
		status.inspect(file, s)
	}
	for _, file := range originalFiles(dir) {
		status.add(hint.With(fmt.Errorf("%s is left from the original nav-pilot", file.path), installHint))
	}
	return status
}

func (status *Status) add(problem error) {
	if problem != nil {
		status.Problems = append(status.Problems, problem)
	}
}

func (status *Status) inspect(file hookFile, s Settings) {
	s.BinDir = gjson.Get(file.doc, binKey).Str
	status.add(file.switchedOff())
	for _, name := range filters {
		err := checkFilter(s.BinDir, name)
		status.add(err)
		status.Filters = append(status.Filters, FilterStatus{name, filepath.Join(s.BinDir, name), err == nil, file.eventsOf(name)})
	}
	if content, err := file.wired(s); err != nil || !file.holds(content) {
		status.add(hint.With(errors.New("the hook file is stale: the settings changed, it was edited, or another version wrote it"), installHint))
	} else if _, err := os.Stat(s.KeyFile); err != nil {
		status.add(hint.With(fmt.Errorf("the key for the placeholders' tags is missing: %w", err), installHint))
	}
}

func (f hookFile) eventsOf(filter string) []hook.Event {
	events := []hook.Event{}
	gjson.Get(f.doc, "hooks").ForEach(func(event, entries gjson.Result) bool {
		if entries.Get(`#(navPilot=="` + filter + `")`).Exists() {
			events = append(events, hook.Event(event.Str))
		}
		return true
	})
	return events
}
