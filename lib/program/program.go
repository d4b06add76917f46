// Package program finds the programs that a launch needs, and remembers what
// they said of their versions until their files change.
package program

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/hint"
)

const (
	patience  = 30 * time.Second
	maxAnswer = 512
)

// Find returns the absolute path of a program on PATH, or "".
func Find(name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		return ""
	}
	return path
}

// Self returns where the running binary really is, past any links.
func Self() (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", fmt.Errorf("finding nav-pilot's own folder: %w", err)
	}
	return self, nil
}

type memory struct {
	Stamp  string `json:"stamp"`
	Answer string `json:"answer"`
}

// Version returns what the program at path prints for --version. The answer is
// kept under ~/.nav-pilot, out of the agent's reach; without that it is only slower.
func Version(path string) (string, error) {
	home, err := os.UserHomeDir()
	stamp := stampOf(path)
	if err != nil || stamp == "" {
		return ask(path)
	}
	if answer, known := Remembered(home, path); known {
		return answer, nil
	}
	answer, err := ask(path)
	if err != nil {
		return "", err
	}
	if content, err := json.Marshal(memory{stamp, answer}); err == nil {
		_ = atomicfile.Write(memoryOf(home, path), content)
	}
	return answer, nil
}

// Remembered returns the answer that [Version] has kept, if the program is the same since.
func Remembered(home, path string) (answer string, known bool) {
	var kept memory
	content, err := os.ReadFile(memoryOf(home, path))
	if err != nil || json.Unmarshal(content, &kept) != nil || kept.Stamp == "" || kept.Stamp != stampOf(path) {
		return "", false
	}
	return kept.Answer, true
}

func memoryOf(home, path string) string {
	return filepath.Join(home, ".nav-pilot", "versions", filepath.Base(path)+".json")
}

// stampOf returns a text that changes when the program does, or "" for a version
// manager's shim, which stays the same whichever version it runs.
func stampOf(path string) string {
	target, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.Base(filepath.Dir(path)) == "shims" || filepath.Base(target) == "volta-shim" {
		return ""
	}
	var stat syscall.Stat_t
	if syscall.Stat(target, &stat) != nil {
		return ""
	}
	// Unpackers set the time of modification, and file systems reuse inodes. Nothing sets the time of change.
	return fmt.Sprint(target, " ", stat.Ino, stat.Size, changed(&stat))
}

func ask(path string) (string, error) {
	out, err := Output(patience, path, "--version")
	if err != nil {
		return "", hint.With(fmt.Errorf("%s --version failed: %w", path, err),
			"run that yourself to see why, and reinstall the program if it is broken")
	}
	return strings.TrimSpace(out[:min(len(out), maxAnswer)]), nil
}

// Output returns a program's answer to a question about itself. It runs outside the sandbox,
// and so away from the project, whose plugins are code. It is told neither to update itself nor of a collector to wait for.
func Output(limit time.Duration, path string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir, cmd.WaitDelay = "/", time.Second
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "OTEL_") })
	cmd.Env = append(cmd.Env, "NO_COLOR=1", "COPILOT_AUTO_UPDATE=false", "OPENCODE_DISABLE_AUTOUPDATE=1")
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", fmt.Errorf("no answer in %v", limit)
	case errors.Is(err, exec.ErrWaitDelay): // It has answered, and left a child behind.
		err = nil
	}
	return string(out), err
}
