// Package scratch gives a run of tests a temporary folder of its own, so that it
// finds nothing of earlier runs and leaves nothing for later ones.
package scratch

import (
	"cmp"
	"os"
	"os/exec"
	"syscall"
)

// The sweeper's input ends with the run, also with one that panics or is killed.
// Its second sweep takes what a background process wrote as it ended.
const sweeper = `read -r _; for pause in 0 5; do sleep $pause; chmod -R u+rwx "$0"; rm -rf "$0"; done`

// Tests is testing.M's Run, in a form that testscript.Main takes too.
type Tests func() (exitCode int)

// Run runs the tests with TMPDIR at a new folder, and returns their exit code.
func (tests Tests) Run() int {
	dir, err := os.MkdirTemp("", "np-test")
	if err != nil {
		panic(err)
	}
	sweep := exec.Command("sh", "-c", sweeper, dir)
	sweep.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	running, err := sweep.StdinPipe()
	if err = cmp.Or(err, sweep.Start(), os.Setenv("TMPDIR", dir), os.Setenv("GOTMPDIR", dir)); err != nil {
		panic(err)
	}
	defer func() { _, _ = os.RemoveAll(dir), running.Close() }()
	return tests()
}
