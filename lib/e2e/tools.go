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
	"strings"
	"sync"
	"testing"
)

var (
	builtDir string

	buildProduct = sync.OnceValue(func() error { return build("bin", "nav-pilot/cmd/...") })
	buildCplt    = sync.OnceValue(func() error { return build("sandbox", "nav-pilot/lib/e2e/cplt") })
)

func build(folder string, args ...string) error {
	cmd := exec.Command("go", append([]string{"build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(builtDir, folder) + "/"}, args...)...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", args[len(args)-1], err, out)
	}
	return nil
}

// Main runs the tests, and removes the binaries afterwards.
func Main(m *testing.M) {
	var err error
	if builtDir, err = os.MkdirTemp("", "nav-pilot-bin"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(builtDir) }()
	m.Run()
}

// Bin returns the folder with the product's binaries, which are built once.
func Bin(t testing.TB) string {
	t.Helper()
	if err := buildProduct(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(builtDir, "bin")
}

// Cplt returns the folder with the stand-in for the sandbox, which is built once.
func Cplt(t testing.TB) string {
	t.Helper()
	if err := buildCplt(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(builtDir, "sandbox")
}

// toolsDir returns the folder that make clients installs into.
func toolsDir(t testing.TB) string {
	t.Helper()
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatal(err)
	}
	dir := cmp.Or(os.Getenv("NP_TOOLS"), ".tools")
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(filepath.Dir(strings.TrimSpace(string(module))), dir)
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
