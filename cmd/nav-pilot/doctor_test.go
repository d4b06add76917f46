package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"nav-pilot/lib/e2e"
	"nav-pilot/lib/llm/llmtest"
	"nav-pilot/lib/mcp/mcptest"
)

// untidyClient writes in its home folder when asked for its version, as the real ones do.
const untidyClient = `#!/bin/sh
mkdir -p "${XDG_CACHE_HOME:-$HOME/.cache}/client" "${XDG_CONFIG_HOME:-$HOME/.config}/client" "$TMPDIR/client"
echo %s
`

// TestDoctorScripts starts each script in $PROJECT, on a machine where all is well.
func TestDoctorScripts(t *testing.T) {
	e2e.Need(t, "git", "install git")
	e2e.Need(t, "zsh", "install zsh")
	registry := httptest.NewServer(mcpRegistry())
	t.Cleanup(registry.Close)
	launchHome(t) // It skips the test where there is no sandbox.
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/doctor",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			h := launchHome(t)
			for name, version := range map[string]string{"copilot": "GitHub Copilot CLI 1.0.102.", "opencode": "1.18.32", "pi": "1.11.0"} {
				h.Break(name, fmt.Sprintf(untidyClient, version))
			}
			h.NavPilot("hooks", "install")
			env.Vars = append(env.Vars, h.Env...)
			env.Vars = append(env.Vars, "PROJECT="+h.Project, "BIN="+h.Bin, "BUILT="+e2e.Bin(t), "CPLT="+e2e.Cplt(t),
				"HOOK_FILE="+h.Dir+"/.copilot/hooks/nav-pilot.json", "CONFIG="+h.Dir+"/.nav-pilot/config.toml")
			env.Cd = h.Project
			if err := mcptest.Gh(h.Bin, mcptest.Policy(registry.URL, "registry_only")); err != nil {
				return err
			}
			return setUpPackage(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"doctor": runDoctor, "solve": followSolution, "serve": llmtest.Serve,
			// healthy runs doctor, which must find nothing.
			"healthy": func(ts *testscript.TestScript, _ bool, _ []string) {
				if runDoctor(ts, false, nil); !strings.HasSuffix(ts.ReadFile("stdout"), "\nNo problems.\n") {
					ts.Fatalf("there are problems")
				}
			},
			// place FILE PATH puts a file of the script, or any other, in another's place, and lets it run.
			"place": func(ts *testscript.TestScript, _ bool, args []string) {
				from, to := args[0], ts.MkAbs(args[1])
				if !filepath.IsAbs(from) {
					from = filepath.Join(ts.Getenv("WORK"), from)
				}
				ts.Check(os.MkdirAll(filepath.Dir(to), 0o700))
				ts.Check(os.RemoveAll(to)) // Writing to it would reach every home's link.
				ts.Check(ts.Exec("install", "-m", "700", from, to))
			},
		},
	})
}

// runDoctor is the script command "doctor ARG...". It must exit with 0, leave HOME
// as it was, show no made-up value, and follow each problem with a solution.
func runDoctor(ts *testscript.TestScript, _ bool, args []string) {
	before := treeOf(ts, ts.Getenv("HOME"))
	ts.Check(ts.Exec(filepath.Join(ts.Getenv("BIN"), "nav-pilot"), append([]string{"doctor"}, args...)...))
	if diff := cmp.Diff(before, treeOf(ts, ts.Getenv("HOME"))); diff != "" {
		ts.Fatalf("doctor changed HOME:\n%s", diff)
	}
	out := ts.ReadFile("stdout")
	if ts.ReadFile("stderr") != "" || regexp.MustCompile(`AKIA|\b0101708|\x1b|mend what this names, then`).MatchString(out) {
		ts.Fatalf("the output has a value, an escape, a vague solution, or something on stderr")
	}
	count := func(pattern string) int { return len(regexp.MustCompile(pattern).FindAllString(out, -1)) }
	if count(`(?m)^(warn|fail) `) != count(`(?m)^(warn|fail) .*\n +Solution: \S`) {
		ts.Fatalf("a problem has no solution")
	}
}

// followSolution is "solve CHECK". It runs the Solution lines of that check, from the last output, in a shell.
func followSolution(ts *testscript.TestScript, _ bool, args []string) {
	lines := regexp.MustCompile(`(?m)^(?:warn|fail)  `+args[0]+`  .*\n +Solution: (.*)`).FindAllStringSubmatch(ts.ReadFile("stdout"), -1)
	if lines == nil {
		ts.Fatalf("%s has no problem", args[0])
	}
	for _, line := range lines {
		ts.Check(ts.Exec("bash", "-c", line[1]))
	}
}

// treeOf describes everything under a folder. The temporary folder's own time may change.
func treeOf(ts *testscript.TestScript, root string) map[string]string {
	tree := map[string]string{}
	ts.Check(filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == ts.Getenv("TMPDIR") {
			return err
		}
		if tree[path] = fmt.Sprint(info.Mode(), info.Size(), info.ModTime()); info.Mode().IsRegular() && info.Size() < 1<<20 {
			content, err := os.ReadFile(path)
			tree[path] += fmt.Sprintf(" %x", sha256.Sum256(content))
			return err
		}
		return nil
	}))
	return tree
}
