package e2e

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"
)

// patience is far more than any run needs, also on a loaded machine.
const patience = 4 * time.Minute

// Home is a scratch HOME, with a space in its name.
type Home struct {
	// Dir is HOME, Project is where commands start, and Bin is first on their PATH.
	Dir, Project, Bin string

	// Env is all that commands get of an environment.
	Env []string

	t testing.TB
}

// NewHome returns a home with the binaries in ~/.local/bin, and no hooks installed.
func NewHome(t testing.TB) *Home {
	t.Helper()
	// t.TempDir would fail the test if one of a launch's background processes wrote during the removal.
	parent, err := os.MkdirTemp("", "home") //nolint:usetesting // See above.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(parent) })
	dir := filepath.Join(parent, "dev home")
	h := &Home{Dir: dir, Project: filepath.Join(dir, "project"), Bin: filepath.Join(dir, ".local", "bin"), t: t}
	h.Env = []string{
		"HOME=" + dir, "TMPDIR=" + filepath.Join(dir, "tmp"), "LANG=C.UTF-8", "TERM=xterm-256color",
		"PATH=" + h.Bin + string(filepath.ListSeparator) + os.Getenv("PATH"),
	}
	h.Env = append(h.Env, NoPackage(t)...)
	for _, folder := range []string{h.Project, h.Bin, filepath.Join(dir, "tmp")} {
		h.must(os.MkdirAll(folder, 0o700))
	}
	// A launch with an MCP server asks gh for the registry, and must not find the real one.
	h.must(os.WriteFile(filepath.Join(h.Bin, "gh"), []byte("#!/bin/sh\nexit 1\n"), 0o700))
	binaries, err := os.ReadDir(Bin(t))
	h.must(err)
	for _, binary := range binaries {
		h.must(os.Link(filepath.Join(Bin(t), binary.Name()), filepath.Join(h.Bin, binary.Name())))
	}
	return h
}

func (h *Home) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// Write creates a file, relative to the project, and returns its absolute path.
func (h *Home) Write(name, content string) string {
	h.t.Helper()
	path := filepath.Join(h.Project, name)
	h.must(os.MkdirAll(filepath.Dir(path), 0o700))
	h.must(os.WriteFile(path, []byte(content), 0o600))
	return path
}

// Read returns the content of a file, relative to the project.
func (h *Home) Read(name string) string {
	h.t.Helper()
	content, err := os.ReadFile(filepath.Join(h.Project, name))
	h.must(err)
	return string(content)
}

// Break removes a binary. With a script, it puts that in the binary's place.
func (h *Home) Break(binary, script string) {
	h.t.Helper()
	path := filepath.Join(h.Bin, binary)
	h.must(os.Remove(path)) // Writing to it would reach every home's link.
	if script != "" {
		h.must(os.WriteFile(path, []byte(script), 0o700))
	}
}

// NavPilot runs nav-pilot, which must succeed, and returns its output.
func (h *Home) NavPilot(args ...string) string {
	h.t.Helper()
	return h.run(nil, append([]string{filepath.Join(h.Bin, "nav-pilot")}, args...))
}

// run runs a command to its end, and leaves none of its children behind.
func (h *Home) run(env, argv []string) string {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(h.t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = h.Project, slices.Concat(h.Env, env)
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setsid: true}, 10*time.Second
	out, err := cmd.CombinedOutput()
	if cmd.Process != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	}
	if err != nil {
		h.t.Fatalf("%s: %v\n%s", filepath.Base(argv[0]), err, out)
	}
	return string(out)
}
