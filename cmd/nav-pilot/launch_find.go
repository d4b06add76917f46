package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"nav-pilot/lib/client"
	"nav-pilot/lib/config"
	"nav-pilot/lib/cplt"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/models"
	"nav-pilot/lib/program"
	"nav-pilot/lib/prompt"
)

func (l *launch) welcome() error {
	if l.flags.DryRun || !prompt.Interactive() {
		return errSkipped
	}
	return firstRun(l.overrides["client"])
}

func (l *launch) readSettings() (err error) {
	if l.Home, err = config.Home(); err != nil {
		return err
	}
	l.Environ, l.Terminal = os.Environ(), prompt.Interactive()
	l.Settings, err = config.Load(l.overrides)
	printWarnings(l.Settings.Warnings...)
	return err
}

func (l *launch) findProject() (err error) {
	if l.Project, err = filepath.Abs(l.flags.ProjectDir); err == nil {
		_, err = os.Stat(l.Project + "/")
	}
	if err != nil {
		return hint.With(fmt.Errorf("finding the project: %w", err), "start in the project's folder, or name it with --project-dir")
	}
	return nil
}

func (l *launch) findCplt() error {
	if l.Cplt = program.Find("cplt"); l.Cplt == "" {
		return hint.With(errors.New("cplt is not installed, and no client starts without its sandbox"), cplt.InstallHint)
	}
	answer, err := program.Version(l.Cplt)
	l.CpltVersion = cplt.ParseVersion(answer)
	return err
}

func (l *launch) findClient() error {
	path := program.Find(l.Settings.Client)
	if path == "" && l.Settings.Client == client.Opencode && l.Terminal && !l.printsOnly() {
		var err error
		if path, err = l.offerOpencode(); err != nil {
			return err
		}
	}
	name := l.Settings.Client
	if path == "" {
		return hint.With(fmt.Errorf("%s is not installed, or not on PATH", name), "run: "+client.InstallCommand(name, runtime.GOOS))
	}
	if name == client.Copilot {
		return nil
	}
	answer, err := program.Version(path)
	if err != nil {
		return err
	}
	var known bool
	if l.Version, known = client.ParseVersion(answer); !known {
		return hint.With(fmt.Errorf("%s --version names no version, so nav-pilot cannot tell how to guard it", path),
			"run: "+client.InstallCommand(name, runtime.GOOS))
	}
	return nil
}

func (l *launch) checkModel() error {
	printWarnings(models.Check(l.Settings))
	return nil
}

// offerOpencode installs opencode after a yes, and turns to Copilot CLI after a no.
// It returns the path of the client to start.
func (l *launch) offerOpencode() (string, error) {
	command := client.InstallCommand(client.Opencode, runtime.GOOS)
	question := "opencode is not installed. This installs it:\n\n  " + command + "\n\nRun it? With no, Copilot CLI starts instead."
	yes, err := prompt.Terminal().Confirm(question, false)
	if err != nil {
		return "", err
	}
	if !yes {
		fmt.Fprintln(os.Stderr, "To keep to Copilot CLI, run: nav-pilot config set client copilot")
		l.Settings.Client = client.Copilot
		return program.Find(client.Copilot), nil
	}
	install := exec.Command("bash", "-o", "pipefail", "-c", command)
	install.Stdin, install.Stdout, install.Stderr = os.Stdin, os.Stderr, os.Stderr
	if err := install.Run(); err != nil {
		return "", hint.With(fmt.Errorf("installing opencode: %w", err), "see the installer's messages, or start with --client copilot")
	}
	// The installer adds its folder to the PATH of later shells only.
	err = os.Setenv("PATH", os.Getenv("PATH")+string(filepath.ListSeparator)+filepath.Join(l.Home, ".opencode", "bin"))
	l.Environ = os.Environ()
	return program.Find(client.Opencode), err
}
