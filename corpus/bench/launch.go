package main

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
)

// launchRows time a whole launch of each client, from a home that has launched before.
// The sandbox is the floor, which exits at once, and its start is counted in.
func launchRows(w workspace) (rows []row) {
	for _, c := range []struct{ name, program, version string }{
		{"copilot", "copilot", "1.0.102"}, {"opencode1", "opencode", "1.18.32"}, {"opencode2", "opencode", "2.1.2"}, {"pi", "pi", "1.11.0"},
	} {
		rows = append(rows, row{"launch " + c.name, 15, func() (process, process, error) {
			launch, err := w.launch(c.program, c.version)
			return launch, w.floor(nil), err
		}})
	}
	return rows
}

// launch returns a launch of a client that says it has the version.
func (w workspace) launch(client, version string) (process, error) {
	bin, project := w.path(".local/bin"), w.path("project")
	err := errors.Join(os.MkdirAll(bin, 0o700), os.MkdirAll(filepath.Join(project, ".git"), 0o700),
		os.WriteFile(filepath.Join(bin, client), []byte("#!/bin/sh\necho "+version), 0o700))
	for name, file := range map[string]string{"cplt": "floor", "nav-pilot": "", "np-hook-redact": "", "np-hook-inject": "", "np-hook-loopguard": ""} {
		if linkErr := os.Link(w.path(cmp.Or(file, name)), filepath.Join(bin, name)); !os.IsExist(linkErr) {
			err = errors.Join(err, linkErr)
		}
	}
	input := []byte("what the sandbox is given\n")
	return process{
		argv: []string{filepath.Join(bin, "nav-pilot"), "--client", client, "--project-dir", project}, input: input, peakLimit: 24 * mib,
		check: func(output []byte) error {
			if !bytes.Equal(output, input) {
				return errors.New("the sandbox was not started")
			}
			return nil
		},
	}, err
}
