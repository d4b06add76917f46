package client

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"nav-pilot/lib/hint"
)

// Environ returns the user's environment as the plan changes it.
func (p *Plan) Environ(users []string) []string {
	env := slices.DeleteFunc(slices.Clone(users), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		_, replaced := p.Env[name]
		return replaced || slices.Contains(p.Unset, name)
	})
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		env = append(env, name+"="+p.Env[name])
	}
	return env
}

// Run gives the terminal to the client until it exits, and returns its exit
// code, which is 128 plus the number of a signal that ended it. An error on
// abort kills the client with all that it started, and is returned.
func (p *Plan) Run(environ []string, abort <-chan error) (int, error) {
	argv := p.Argv()
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = p.Sandbox.ProjectDir, append(p.Environ(environ), "PWD="+p.Sandbox.ProjectDir)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr

	signals := make(chan os.Signal, 8)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // As under nohup, which the client should inherit.
			signal.Notify(signals, s)
		}
	}
	defer signal.Stop(signals)
	modes, _ := term.GetState(int(os.Stdin.Fd()))
	if err := cmd.Start(); err != nil {
		return 0, hint.With(fmt.Errorf("starting the sandbox: %w", err), "check that cplt --version runs")
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	for {
		select {
		case s := <-signals:
			// The terminal sends its keys' signals to the client too, which must not get them twice.
			if byKey := s == syscall.SIGINT || s == syscall.SIGQUIT; !byKey || !inForeground() {
				_ = cmd.Process.Signal(s)
			}
		case err := <-abort:
			killTree(cmd.Process.Pid)
			<-exited
			resetTerminal(modes)
			return 0, err
		case err := <-exited:
			if cmd.ProcessState == nil {
				return 0, err
			}
			if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
				return 128 + int(status.Signal()), nil
			}
			return cmd.ProcessState.ExitCode(), nil
		}
	}
}

// killTree kills a process and its descendants. They share our process group, so they are found one by one.
func killTree(root int) {
	listing, _ := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=").Output()
	children := map[int][]int{}
	for line := range strings.Lines(string(listing)) {
		var pid, parent int
		if _, err := fmt.Sscan(line, &pid, &parent); err == nil {
			children[parent] = append(children[parent], pid)
		}
	}
	for doomed := []int{root}; len(doomed) > 0; doomed = append(doomed[1:], children[doomed[0]]...) {
		_ = syscall.Kill(doomed[0], syscall.SIGKILL)
	}
}

// resetTerminal does what a killed client could not: it leaves raw mode, the
// alternate screen and the reports of mouse, focus, paste and keys, and shows the cursor.
func resetTerminal(modes *term.State) {
	if modes != nil && term.Restore(int(os.Stdin.Fd()), modes) == nil && term.IsTerminal(int(os.Stderr.Fd())) {
		fmt.Fprint(os.Stderr, "\x1b[<u\x1b[?1049l\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1004l\x1b[?1006l\x1b[?2004l\x1b[?25h")
	}
}

func inForeground() bool {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer func() { _ = terminal.Close() }()
	group, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	return err == nil && group == syscall.Getpgrp()
}
