package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"nav-pilot/lib/e2e/scratch"
	"nav-pilot/lib/llm/llmtest"
)

func TestMain(m *testing.M) {
	testscript.Main(scratch.Tests(m.Run), map[string]func(){program: main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"serve": llmtest.Serve, "exits": exits},
	})
}

// exits CODE ARGS… runs np-decide against the last server, and checks its exit code.
// Unless the arguments give a timeout, it has one that a busy machine can keep.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	own := []string{"--endpoint", ts.Getenv("URL"), "--model", "tiny", "--timeout", "2m"}
	code, err := 0, ts.Exec(program, append(own, args[1:]...)...)
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = failure.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
