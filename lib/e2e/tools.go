// Package e2e tests the product with the real clients, and is the kit for doing so.
//
// A test makes a [Home], installs the binaries there, and has a [Client] play a
// [Script] of model replies. It then asserts on the [Transcript]: what the model
// was sent. Nothing but the test's own loopback server is contacted.
//
// A package that uses the kit calls [Main] from its TestMain.
package e2e

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// toolsDir returns the folder that make clients installs into.
func toolsDir(t testing.TB) string {
	t.Helper()
	dir := cmp.Or(os.Getenv("NP_TOOLS"), ".tools")
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(moduleDir(), dir)
}

// Need returns the path of a program. Without it the test is skipped, and make
// test says so, with the remedy; with CI=true the test fails.
func Need(t testing.TB, program, remedy string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err == nil {
		return path
	}
	reason := fmt.Sprintf("%s is missing: %s", filepath.Base(program), remedy)
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	if list, err := os.OpenFile(os.Getenv("NP_SKIPPED"), os.O_WRONLY|os.O_APPEND, 0); err == nil {
		fmt.Fprintf(list, "skipped %s, since %s\n", t.Name(), reason)
		_ = list.Close()
	}
	t.Skip(reason)
	return ""
}
