package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/e2e"
)

// standInClient prints its arguments and environment, and then runs ./then if the project has it.
const standInClient = `#!/bin/sh
[ "$1" = --version ] && { echo VERSION; exit; }
echo "args: $*"; env
[ -f then ] && . ./then
exit 0
`

// launchHome returns a home with the sandbox and a stand-in for each client on its PATH.
func launchHome(t *testing.T) *e2e.Home {
	t.Helper()
	e2e.Need(t, "bwrap", "install bubblewrap")
	h := e2e.NewHome(t)
	for name, version := range map[string]string{"copilot": "1.0.102", "opencode": "1.18.32", "pi": "1.11.0"} {
		if err := os.WriteFile(filepath.Join(h.Bin, name), []byte(strings.Replace(standInClient, "VERSION", version, 1)), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Link(filepath.Join(e2e.Cplt(t), "cplt"), filepath.Join(h.Bin, "cplt")); err != nil {
		t.Fatal(err)
	}
	// A client that is installed on this machine must not be found.
	h.Env = append(h.Env, "PATH="+h.Bin+":/usr/bin:/bin")
	return h
}

// TestLaunchScripts starts each script in $PROJECT, which is under $HOME.
func TestLaunchScripts(t *testing.T) {
	e2e.Need(t, "bwrap", "install bubblewrap")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/launch",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			h := launchHome(t)
			env.Vars = append(env.Vars, h.Env...)
			env.Vars = append(env.Vars, "PROJECT="+h.Project, "BIN="+h.Bin, "KEY_ID="+fake.AWSKeyID(), "FNR="+fake.IdentityNumber(),
				"NAV_PILOT_CONFIG="+filepath.Join(env.WorkDir, "config.toml"), "HOOK_FILE="+filepath.Join(h.Dir, ".copilot/hooks/nav-pilot.json"))
			env.Cd = h.Project
			return nil
		},
	})
}
