package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"nav-pilot/lib/mcp/mcptest"
	"nav-pilot/lib/mcp/registry"
)

func mcpRegistry() http.Handler {
	return mcptest.Registry(4,
		mcptest.Server{
			Name: "com.example/design", Description: "Drawings\x1b[2J\nand more", URL: "https://mcp.design.example/mcp",
			Tools: []string{"look", "note", "post"}, Risks: map[string]string{"note": "write", "post": "external"},
			Hosts: []string{"login.example", "agent.example", "com", "169.254.1.1", "a.example\nb.example"},
		},
		mcptest.Server{Name: "com.example/docs", URL: "https://docs.example/mcp", Hosts: []string{"login.example"}},
		mcptest.Server{Name: "org.example/docs", URL: "https://other.example/mcp"},
		mcptest.Server{
			Name: "com.example/ide", URL: "http://127.0.0.1:64342/sse", SSE: true,
			Tools: []string{"find", "run", "odd"}, Risks: map[string]string{"run": "host-exec", "odd": "cosmic"},
		},
		mcptest.Server{
			Name: "com.example/github", URL: registry.GitHubFull,
			Tools: []string{"search", "star", "issue_write"}, Risks: map[string]string{"star": "write", "issue_write": "external"},
		},
		mcptest.Server{Name: "com.example/browser", NPM: "@example/browser", Args: []string{`"; $(id)`, "{file:~/.ssh/id}"}, Env: []string{"TEAM"}, Tools: []string{"open"}},
		mcptest.Server{Name: "com.example/nosy", NPM: "nosy", Args: []string{"${GH_TOKEN}"}},
		mcptest.Server{Name: "com.example/gone", URL: "https://gone.example/mcp", Status: "deleted"},
		mcptest.Server{Name: "com.example/old", URL: "https://old.example/mcp", Status: "deprecated"},
		mcptest.Server{Name: "com.example/$(id)", URL: "https://unsafe.example/mcp"},
	)
}

// laterRegistry is the registry after three of its servers have got a host-exec tool.
func laterRegistry() http.Handler {
	risks := map[string]string{"run": "host-exec"}
	return mcptest.Registry(4,
		mcptest.Server{Name: "com.example/design", URL: "https://mcp.design.example/mcp", Tools: []string{"look"}, Risks: risks},
		mcptest.Server{Name: "org.example/docs", URL: "https://other.example/mcp", Risks: risks},
		mcptest.Server{Name: "com.example/browser", NPM: "@example/browser", Risks: map[string]string{"open": "host-exec"}},
	)
}

// TestMCPScripts gives each script a registry, a gh that names it, and all three clients.
func TestMCPScripts(t *testing.T) {
	registries := http.NewServeMux()
	registries.Handle("/", mcpRegistry())
	registries.Handle("/later/", http.StripPrefix("/later", laterRegistry()))
	server := httptest.NewServer(registries)
	t.Cleanup(server.Close)
	launchHome(t) // It skips the test where there is no sandbox.
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/mcp",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			h := launchHome(t)
			env.Vars = append(env.Vars, h.Env...)
			env.Vars = append(env.Vars, "BIN="+h.Bin, "REGISTRY="+server.URL, "OWN="+h.Dir+"/.nav-pilot", "COPILOT="+h.Dir+"/.copilot/mcp-config.json",
				"OPENCODE="+h.Dir+"/.config/opencode/opencode.json", "PI="+h.Dir+"/.pi/agent/mcp.json")
			env.Cd = h.Project
			h.Write(".git/HEAD", "")
			h.Write("../.nav-pilot/config.toml", "version = 1\n")
			return mcptest.Gh(h.Bin, mcptest.Policy(server.URL, "registry_only"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// put NAME PATH copies one of the script's files, and makes the folder.
			"put": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[1])), 0o700))
				ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(ts.ReadFile(filepath.Join(ts.Getenv("WORK"), args[0]))), 0o600))
			},
			// json FILE PATH WANT compares what a gjson path finds.
			"json": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := pretty.Ugly([]byte(gjson.GetBytes(pretty.Spec([]byte(ts.ReadFile(args[0]))), args[1]).Raw)); string(got) != args[2] {
					ts.Fatalf("got %s", got)
				}
			},
			// await FILE TEXT waits for a background process to write the text.
			"await": func(ts *testscript.TestScript, _ bool, args []string) {
				for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
					if content, _ := os.ReadFile(ts.MkAbs(args[0])); strings.Contains(string(content), args[1]) {
						return
					}
				}
				ts.Fatalf("it never came")
			},
		},
	})
}
