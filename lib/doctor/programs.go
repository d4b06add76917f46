package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/client"
	"nav-pilot/lib/cplt"
	"nav-pilot/lib/program"
)

const sandbox = "cplt"

var errNotInstalled = errors.New("not installed")

func (m *Machine) askVersions(ctx context.Context) {
	m.versions = map[string]func() (string, error){}
	for _, name := range append(client.Names(), sandbox) {
		m.versions[name] = sync.OnceValues(func() (string, error) { return m.askVersion(ctx, name) })
	}
}

// askVersion is [program.Version] without its writes, and without the program's own.
func (m *Machine) askVersion(ctx context.Context, name string) (string, error) {
	path := program.Find(name)
	if path == "" {
		return "", errNotInstalled
	}
	if answer, known := program.Remembered(m.Home, path); known {
		return answer, nil
	}
	if version := copilotPackageVersion(path); version != "" {
		return version, nil
	}
	ask := process{argv: []string{path, "--version"}, env: m.environ(), dir: "/"}
	answer, err := ask.run(ctx)
	if err != nil && ctx.Err() == nil {
		// A version manager's shim finds its program through the home folder.
		ask.env = m.environAtHome()
		answer, err = ask.run(ctx)
	}
	if err != nil {
		return "", fmt.Errorf("%s --version failed: %w", path, err)
	}
	return answer, nil
}

// copilotPackageVersion reads npm's record, if the program is Copilot CLI from there.
// Started in an empty home, the client would first unpack some 200 MB.
func copilotPackageVersion(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	record, _ := os.ReadFile(filepath.Join(filepath.Dir(target), "package.json"))
	if gjson.GetBytes(record, "name").Str != "@github/copilot" {
		return ""
	}
	return gjson.GetBytes(record, "version").Str
}

// clientCheck fails only for the client of the settings. The others are a choice.
func (m *Machine) clientCheck(name string) check {
	return check{name, func(context.Context) []Finding {
		found := m.checkClient(name)
		for i, finding := range found {
			if finding.Status == Failed && name != m.Settings.Client {
				found[i].Status = Warning
			}
		}
		return found
	}}
}

func (m *Machine) checkClient(name string) []Finding {
	install := client.InstallCommand(name, runtime.GOOS)
	in := client.Input{Settings: m.Settings, Host: m.Host}
	in.Settings.Client = name
	answer, err := m.versions[name]()
	var known bool
	switch in.Version, known = client.ParseVersion(answer); {
	case errors.Is(err, errNotInstalled) && name != m.Settings.Client:
		return skipped("not installed")
	case errors.Is(err, errNotInstalled):
		return failed(install, "it is your client, but is not installed, or not on PATH")
	case err != nil:
		return failed(install, "%v", err)
	case !known:
		return failed(install, "%s --version names no version", program.Find(name))
	}
	if in.Opencode2() {
		in.FindKernel()
		in.CpltVersion = cplt.Opencode2 // A cplt that is missing or broken has a finding of its own.
		if answer, err := m.versions[sandbox](); err == nil {
			in.CpltVersion = cplt.ParseVersion(answer)
		}
	}
	if _, err := client.Build(in); err != nil {
		return problems(Failed, err)
	}
	return orPassed(problems(Warning, in.Doubts()...), "%v at %s", in.Version, program.Find(name))
}

func (m *Machine) checkCplt(ctx context.Context) []Finding {
	answer, err := m.versions[sandbox]()
	if errors.Is(err, errNotInstalled) {
		return failed(cplt.InstallHint, "not installed, and no client starts without its sandbox")
	} else if err != nil {
		return failed(cplt.InstallHint, "%v", err)
	}
	path := program.Find(sandbox)
	// A cplt that cannot test itself is no worse for it.
	out, _ := process{argv: []string{path, "check", "--json"}, env: m.environ(), dir: m.Project}.run(ctx)
	verdict := gjson.Get(out, "enforcing")
	if verdict.Type == gjson.False {
		fix := gjson.Get(out, `items.#(fix%"?*").fix`).Str
		return failed(cmp.Or(fix, "mend what this names: cplt check"), "by its own test, the sandbox does not hold on this machine")
	}
	detail := fmt.Sprint(cmp.Or(cplt.ParseVersion(answer), "an unnamed version"), " at ", path)
	if verdict.Bool() {
		detail += ", and by its own test the sandbox holds"
	}
	return passed("%s", detail)
}

func (m *Machine) checkGit(ctx context.Context) []Finding {
	install := "install the git package, as with: sudo apt install git"
	if runtime.GOOS == "darwin" {
		install = "xcode-select --install"
	}
	answer, err := m.askVersion(ctx, "git")
	if err != nil {
		return warned(install, "%v, so agent packages can be neither fetched nor merged", err)
	}
	version, _, _ := strings.Cut(strings.TrimPrefix(answer, "git version "), "\n")
	return passed("%s at %s", version, program.Find("git"))
}
