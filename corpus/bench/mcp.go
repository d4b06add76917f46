package main

import (
	"bytes"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/mcp/hosts"
	"nav-pilot/lib/mcp/mcptest"
)

// mcpRows time launches and mcp list with a cached registry of 200 servers, 10
// tools each. Every client has 20 of them on, and the project adds an unlisted one.
func mcpRows(w workspace) (rows []row) {
	for _, c := range []struct{ name, program, version string }{
		{"copilot", "copilot", "1.0.102"}, {"opencode1", "opencode", "1.18.32"}, {"opencode2", "opencode", "2.1.2"}, {"pi", "pi", "1.11.0"},
	} {
		rows = append(rows, row{"mcp launch " + c.name, 15, func() (process, process, error) {
			launch, err := w.launch(c.program, c.version)
			if err == nil {
				launch.argv[len(launch.argv)-1], launch.env, err = w.mcpHome()
			}
			if err == nil && c.program != "copilot" {
				err = w.expectBlocked(launch)
			}
			return launch, w.floor(nil), err
		}})
	}
	return append(rows, row{"mcp list", 20, func() (process, process, error) {
		_, env, err := w.mcpHome()
		check := func(output []byte) error {
			if bytes.Count(output, []byte("[on in copilot, opencode, pi]")) != 20 || bytes.Count(output, []byte("com.example/")) != 200 {
				return errors.New("the list is not whole")
			}
			return nil
		}
		// With nothing on PATH there are no calls to gh or cplt.
		return process{argv: []string{w.path("nav-pilot"), "mcp", "list"}, env: append(env, "PATH="), check: check, peakLimit: 24 * mib}, w.floor(nil), err
	}})
}

func (w workspace) expectBlocked(launch process) error {
	var output bytes.Buffer
	launch.argv, launch.check = append(slices.Clone(launch.argv), "--dry-run"), nil
	if _, err := w.time(launch, &output); err != nil || !bytes.Contains(output.Bytes(), []byte("stray")) {
		return errors.Join(errors.New("the unlisted server is not turned off"), err)
	}
	return nil
}

// mcpHome makes a home of its own, once, so that the other rows have no servers.
func (w workspace) mcpHome() (project string, env []string, err error) {
	home := w.path("mcp-home")
	project, env = filepath.Join(home, "project"), []string{"HOME=" + home, "PATH=" + w.path(".local/bin") + ":" + home}
	if _, err := os.Stat(home); err == nil {
		return project, env, nil
	}
	var servers []mcptest.Server
	var names, approved []string
	for i := range 200 {
		s := mcptest.Server{
			Name: fmt.Sprint("com.example/server-", i), Description: strings.Repeat("It finds things. ", 6), URL: fmt.Sprintf("https://mcp%d.example.com/mcp", i),
			Risks: map[string]string{"do_something_7": "write", "do_something_8": "external", "do_something_9": "host-exec"},
		}
		for tool := range 10 {
			s.Tools = append(s.Tools, fmt.Sprint("do_something_", tool))
		}
		if servers = append(servers, s); i%10 == 0 {
			names, approved = append(names, s.Name), append(approved, fmt.Sprintf("mcp%d.example.com", i))
		}
	}
	registry := httptest.NewServer(mcptest.Registry(100, servers...))
	defer registry.Close()
	err = errors.Join(os.MkdirAll(filepath.Join(project, ".git"), 0o700), os.MkdirAll(filepath.Join(project, ".pi"), 0o700),
		os.WriteFile(filepath.Join(project, "opencode.json"), []byte(`{"mcp":{"stray":{"type":"local","command":["stray"]}}}`), 0o600),
		os.WriteFile(filepath.Join(project, ".pi", "mcp.json"), []byte(`{"mcpServers":{"stray":{"command":"stray"}}}`), 0o600),
		mcptest.Gh(home, mcptest.Policy(registry.URL, "registry_only")))
	for _, client := range []string{"copilot", "opencode", "pi"} {
		_, failure := w.time(process{argv: append([]string{w.path("nav-pilot"), "mcp", "enable", "--client", client}, names...), env: env}, new(bytes.Buffer))
		err = errors.Join(err, failure)
	}
	consent, failure := hosts.ReadConsent(filepath.Join(home, ".nav-pilot"))
	if failure == nil {
		failure = consent.Record(approved, true)
	}
	return project, env, errors.Join(err, failure)
}
