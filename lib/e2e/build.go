package e2e

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"nav-pilot/lib/e2e/scratch"
)

var (
	// builtDir is the run's own temporary folder.
	builtDir string

	buildProduct = sync.OnceValue(func() error { return buildCommands(built("bin"), "...") })
	buildCplt    = sync.OnceValue(func() error { return build("sandbox", "nav-pilot/lib/e2e/cplt") })

	moduleDir = sync.OnceValue(func() string {
		goMod, err := exec.Command("go", "env", "GOMOD").Output()
		if err != nil {
			panic(err)
		}
		return filepath.Dir(strings.TrimSpace(string(goMod)))
	})
)

// Main runs the tests in a temporary folder of their own. Under go test -race the
// product is built with the detector too, and a race in any process of it fails the run.
func Main(m *testing.M) {
	os.Exit(scratch.Tests(func() int {
		builtDir = os.TempDir()
		return max(m.Run(), reportRaces())
	}).Run())
}

func built(names ...string) string { return filepath.Join(builtDir, filepath.Join(names...)) }

// Bin returns the folder with the product's binaries, which are built once.
func Bin(t testing.TB) string {
	t.Helper()
	if err := buildProduct(); err != nil {
		t.Fatal(err)
	}
	return built("bin")
}

// Cplt returns the folder with the stand-in for the sandbox, which is built once.
func Cplt(t testing.TB) string {
	t.Helper()
	if err := buildCplt(); err != nil {
		t.Fatal(err)
	}
	return built("sandbox")
}

// build builds a stand-in.
func build(folder, pkg string) error {
	return goBuild("0", built(folder), "-trimpath", "-ldflags=-s -w", pkg)
}

// buildCommands builds what a pattern matches under cmd/, and has the linker set each variable=value.
func buildCommands(dir, pattern string, variables ...string) error {
	cgo, flags, linker := "0", []string{"-trimpath"}, "-ldflags=-s -w"
	if detectsRaces() {
		overlay, err := raceOverlay()
		if err != nil {
			return err
		}
		cgo, flags = "1", []string{"-race", "-overlay", overlay}
		variables = append(variables, "main.raceOptions=atexit_sleep_ms=0 log_path="+built(raceLog))
	}
	for _, variable := range variables {
		linker += " -X '" + variable + "'"
	}
	return goBuild(cgo, dir, append(flags, linker, "nav-pilot/cmd/"+pattern)...)
}

func goBuild(cgo, dir string, args ...string) error {
	cmd := exec.Command("go", append([]string{"build", "-o", dir + "/"}, args...)...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED="+cgo)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", args[len(args)-1], err, out)
	}
	return nil
}

// raceLog is how the name of each report starts.
const raceLog = "race-report"

func detectsRaces() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// raceOverlay writes the file with which go build adds testdata/race.go to each command.
var raceOverlay = sync.OnceValues(func() (string, error) {
	commands, err := filepath.Glob(filepath.Join(moduleDir(), "cmd", "*"))
	added := object{}
	for _, dir := range commands {
		added[filepath.Join(dir, "race.go")] = filepath.Join(moduleDir(), "lib", "e2e", "testdata", "race.go")
	}
	path := built("overlay.json")
	return path, cmp.Or(err, os.WriteFile(path, []byte(encode(object{"Replace": added})), 0o600))
})

// reportRaces prints what the started binaries have reported, and returns an exit code.
// Their own would not do: a hook's wrapper hides it, and nobody waits for a background process.
func reportRaces() int {
	reports, _ := filepath.Glob(built(raceLog + ".*"))
	for _, path := range reports {
		report, _ := os.ReadFile(path)
		fmt.Printf("FAIL: a race in a binary that a test started:\n%s", report)
	}
	return min(len(reports), 1)
}
