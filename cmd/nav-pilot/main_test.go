package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/e2e"
)

func TestMain(m *testing.M) { e2e.Main(m) }

// TestScripts runs the real binaries, from $BIN, in a $HOME with a space in its name.
func TestScripts(t *testing.T) {
	bin := e2e.Bin(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "dev home")
			env.Setenv("HOME", home)
			env.Setenv("HOOKS", filepath.Join(home, ".copilot", "hooks"))
			env.Setenv("BIN", bin)
			env.Vars = append(env.Vars, e2e.NoPackage(t)...)
			env.Setenv("CPLT", e2e.Cplt(t))
			env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
			env.Setenv("KEY_ID", fake.AWSKeyID())
			env.Setenv("FNR", fake.IdentityNumber())
			return os.Mkdir(home, 0o700)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// expand FILE puts the script's variables into a file.
			"expand": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
			},
		},
	})
}
