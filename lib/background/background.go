// Package background lets a launch refresh a cache without waiting for it.
package background

import (
	"os"
	"os/exec"
	"syscall"
)

// Start runs this program again with other arguments, and returns at once. The
// child has no terminal and a session of its own, so it prints nothing, misses
// the client's Ctrl-C, and may outlive its parent.
func Start(args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self, args...)
	cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }()
	return nil
}
