package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/e2e/scratch"
)

func TestMain(m *testing.M) {
	testscript.Main(scratch.Tests(m.Run), map[string]func(){"np-hook-redact": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("MADE_UP", fake.Password())
			env.Setenv("NUMBER", fake.IdentityNumber())
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// fill puts the made-up values into a file.
			"fill": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
			},
		},
	})
}
