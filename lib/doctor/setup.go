package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/client"
	"nav-pilot/lib/config"
	"nav-pilot/lib/cplt"
	"nav-pilot/lib/models"
	"nav-pilot/lib/pack"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/program"
	"nav-pilot/lib/shell"
	"nav-pilot/lib/version"
	"nav-pilot/lib/wire"
)

func (m *Machine) checkConfig(context.Context) []Finding {
	s := m.Settings
	found := problems(Failed, m.Mistakes...)
	for _, warning := range s.Warnings {
		if !errors.Is(warning, config.ErrNoVersion) {
			found = append(found, problem(Warning, warning))
		}
	}
	found = append(found, problems(Warning, models.Check(s))...)
	if !s.HookRedactSecrets {
		found = append(found, warned("nav-pilot config set hook_redact_secrets true", "hook_redact_secrets is false, so secrets reach the model")...)
	}
	if !s.HookRedactFnr {
		found = append(found, warned("nav-pilot config set hook_redact_fnr true", "hook_redact_fnr is false, so identity numbers reach the model")...)
	}
	if !s.FileExists {
		return orPassed(found, "there is no %s, so the defaults hold", s.File)
	}
	return orPassed(found, "%s is valid", s.File)
}

func (m *Machine) checkInstallation(context.Context) []Finding {
	paths, err := m.Hooks.Programs()
	if err != nil {
		return problems(Failed, err)
	}
	var found []Finding
	if answer, err := m.versions[sandbox](); err == nil {
		if _, err := cplt.ExecGrants(paths, m.Home, m.Project, cplt.ParseVersion(answer)); err != nil {
			found = failed(cplt.MoveHint, "%v, so every result may be withheld", err)
		}
	}
	putFirst := "add this to your shell's start-up file: export PATH=" + shell.Quote(m.Hooks.BinDir) + `:"$PATH"`
	if first := program.Find("nav-pilot"); first == "" {
		found = append(found, warned(putFirst, "nav-pilot is not on PATH")...)
	} else if !hasFilters(first) {
		found = append(found, warned("uninstall that one, or "+putFirst,
			"a nav-pilot without the filters, such as the original, comes first on PATH: %s", first)...)
	}
	return orPassed(found, "nav-pilot %s and its filters are in %s", version.String(), m.Hooks.BinDir)
}

// hasFilters reports whether the redactor is beside a nav-pilot, or beside what it links to.
func hasFilters(path string) bool {
	target, _ := filepath.EvalSymlinks(path)
	return slices.ContainsFunc([]string{path, target}, func(navPilot string) bool {
		_, err := os.Stat(filepath.Join(filepath.Dir(navPilot), string(wire.Redact)))
		return err == nil
	})
}

// usesCopilot reports whether Copilot CLI is, or is about to be, on this machine.
func (m *Machine) usesCopilot() bool {
	return m.Settings.Client == client.Copilot || program.Find(client.Copilot) != ""
}

func (m *Machine) checkHooks(context.Context) []Finding {
	status := wire.Inspect(m.HooksDir, m.Hooks)
	switch {
	case !status.Installed && !m.usesCopilot():
		return skipped("only Copilot CLI has a hook file, and it is not installed")
	case !status.Installed && !m.Hooks.RunsAny():
		return skipped("the settings switch every hook off")
	}
	found := problems(Failed, status.Problems...)
	if err := client.HooksDisabled(m.Project, nil); err != nil {
		found = append(found, failed("remove disableAllHooks from that file", "%v", err)...)
	}
	return orPassed(found, "%s is up to date", status.File)
}

func (m *Machine) checkPackage(context.Context) (found []Finding) {
	manager := &pack.Manager{Home: m.Home}
	project, _ := filepath.EvalSymlinks(m.Project)
	for _, scope := range []state.Scope{state.RepoScope(project), manager.Scope(state.User)} {
		if manager.Installed(scope) {
			found = append(found, checkScope(manager, scope)...)
		}
	}
	if found == nil {
		return skipped("none is installed in this repo or for you; nav-pilot install adds one")
	}
	return found
}

func checkScope(manager *pack.Manager, scope state.Scope) []Finding {
	where, flag := filepath.Join(scope.Root, scope.Top()), " --"+scope.Name
	if manager.Interrupted(scope) { // Asking for the status would take the change back.
		return warned("nav-pilot list --installed"+flag, "a change to %s was interrupted, and is taken back by the next command that opens it", where)
	}
	status, err := manager.Status(scope)
	if errors.Is(err, pack.ErrNotInstalled) {
		return warned("nav-pilot install --frozen --yes", "%s names a package that is not installed", filepath.Join(scope.Root, state.LockFile))
	} else if err != nil {
		return problems(Failed, err)
	}
	var missing, commands []string
	for _, item := range status.Items {
		if kind, name, known := scope.ItemAt(item.Path); known && item.Health == "missing" {
			missing = append(missing, item.Path)
			commands = append(commands, fmt.Sprintf("nav-pilot install --type %s%s -- %s", kind, flag, shell.Quote(name)))
		}
	}
	const shown = 3
	if len(missing) > shown {
		missing = append(missing[:shown], fmt.Sprint(len(missing)-shown, " more"))
		if status.Collection == state.All {
			commands = []string{"nav-pilot install --all" + flag}
		} else if status.Collection != state.ALaCarte {
			commands = []string{"nav-pilot install --yes" + flag + " -- " + shell.Quote(status.Collection)}
		}
	}
	if missing != nil {
		return warned(strings.Join(commands, " && "), "missing from %s: %s", scope.Root, strings.Join(missing, ", "))
	}
	return passed("%s in %s: %d ok, %d modified, %d ignored", status.Source, where, status.OK, status.Modified, status.Ignored)
}
