package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"nav-pilot/lib/e2e/scratch"
)

func TestMain(m *testing.M) {
	testscript.Main(scratch.Tests(m.Run), map[string]func(){"np-hook-inject": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", RequireExplicitExec: true})
}
