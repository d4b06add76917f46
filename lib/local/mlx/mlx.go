// Package mlx installs mlx-lm in a Python environment of its own, and runs its server.
package mlx

import (
	"bytes"
	"context"
	_ "embed" // for the script and the pinned packages
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/local/manifest"
)

const (
	uvVersion     = "0.12.6"
	pythonVersion = "3.12"

	// Size is the room that an environment needs, in bytes, with some to spare.
	Size = 1e9

	// ExitThreadDied is the server's exit code when its generation thread has died.
	ExitThreadDied = 70

	// DefaultModel is the name by which the server knows the model that it was started with.
	DefaultModel = "default_model"
)

var (
	//go:embed requirements.txt
	requirements []byte

	//go:embed serve.py
	serveScript []byte
)

// Environment is the folder that holds uv, Python and the packages.
type Environment string

func (e Environment) path(name string) string { return filepath.Join(string(e), name) }

func (e Environment) python() string { return e.path("venv/bin/python") }

// receipt is written last, and holds what was installed.
func (e Environment) receipt() string { return e.path("venv/nav-pilot-requirements.txt") }

// Folders returns all that [Environment.Install] may make.
func (e Environment) Folders() []string {
	return []string{e.path("venv"), e.path("python"), e.path("uv")}
}

// Installed reports whether the environment is whole, and has the versions that this nav-pilot pins.
func (e Environment) Installed() bool {
	receipt, _ := os.ReadFile(e.receipt())
	_, err := os.Stat(e.python())
	return err == nil && bytes.Equal(receipt, requirements)
}

// Install makes the environment anew. uv fetches Python if the machine has none of the right version.
func (e Environment) Install(ctx context.Context, progress io.Writer) error {
	run := func(what string, input []byte, argv ...string) error {
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		// Elsewhere a project's own uv.toml or Python files would have a say.
		cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = string(e), bytes.NewReader(input), progress, progress
		cmd.Env = append(os.Environ(), "UV_NO_CACHE=1", "UV_PYTHON_INSTALL_DIR="+e.path("python"), "PIP_ROOT_USER_ACTION=ignore")
		if err := cmd.Run(); err != nil {
			return hint.With(fmt.Errorf("could not %s: %w", what, err), "check the network, and run again: nav-pilot alpha local init")
		}
		return nil
	}
	uv, err := exec.LookPath("uv")
	if err != nil {
		uv = e.path("uv/bin/uv")
		err = run("install uv", nil, "python3", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-cache-dir",
			"--upgrade", "--only-binary", ":all:", "--target", e.path("uv"), "uv=="+uvVersion)
		if err != nil {
			return hint.With(err, "install it yourself, and run init again: brew install uv")
		}
	}
	create := []string{uv, "venv", "--quiet", "--clear", "--no-project", "--python", pythonVersion, e.path("venv")}
	if err := run("make a Python "+pythonVersion+" environment", nil, create...); err != nil {
		return err
	}
	fill := []string{uv, "pip", "install", "--quiet", "--no-build", "--no-deps", "--compile-bytecode", "--python", e.python(), "-r", "-"}
	if err := run("install mlx-lm", requirements, fill...); err != nil {
		return err
	}
	return os.WriteFile(e.receipt(), requirements, 0o600)
}

// Server returns the command that serves the weights in a folder on a Unix socket.
// It ends when its stdin does. It gets little of the user's environment, and downloads nothing.
func (e Environment) Server(model manifest.Model, weights, socket string) *exec.Cmd {
	cmd := exec.Command(e.python(), "-I", "-u", "-c", string(serveScript), socket, strconv.Itoa(model.Params.Limits().Context),
		"--model", weights, "--log-level", "WARNING")
	cmd.Env = append(model.Params.Environ(), "HF_HUB_OFFLINE=1")
	for _, name := range []string{"HOME", "PATH", "TMPDIR", "LANG"} {
		if value, set := os.LookupEnv(name); set {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	return cmd
}
