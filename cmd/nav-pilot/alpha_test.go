package main

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/testscript"

	"nav-pilot/lib/e2e"
	"nav-pilot/lib/llm/llmtest"
)

// TestAlpha runs against scripted servers. Every setup names their ports, so that it tries no others.
func TestAlpha(t *testing.T) {
	bin := e2e.Bin(t)
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "alpha"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"serve": llmtest.Serve},
	})
}

func TestTheEnvironmentNamesSetupsPorts(t *testing.T) {
	t.Setenv("NAV_PILOT_LOCAL_PORTS", "7,9")
	var setup localSetupCmd
	if _, err := kong.Must(&setup).Parse(nil); err != nil || !slices.Equal(setup.Ports, []uint16{7, 9}) {
		t.Errorf("got %v, %v", setup.Ports, err)
	}
}
