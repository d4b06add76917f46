package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// noPackage returns the variables that keep a launch off the network.
func (w workspace) noPackage() []string {
	_ = os.MkdirAll(w.path("no-package"), 0o700) // Without it, a launch only warns.
	return []string{"NAV_PILOT_DEFAULT_SOURCE=" + w.path("no-package"), "GIT_ALLOW_PROTOCOL=file"}
}

// packageRows time a local package of 70 items and 1 MiB, and one of ten times that against it.
func packageRows(w workspace) (rows []row) {
	for _, command := range []struct {
		name  string
		limit float64
		plan  func(scale int) (process, error)
	}{{"install", 20, w.install}, {"sync", 9, w.sync}} {
		rows = append(rows, row{"package " + command.name, command.limit, func() (process, process, error) {
			subject, err := command.plan(1)
			return subject, w.floor(nil), err
		}}, row{"package " + command.name + " tenfold", 10, func() (process, process, error) {
			subject, err := command.plan(10)
			base, baseErr := command.plan(1)
			return subject, base, errors.Join(err, baseErr)
		}})
	}
	for _, c := range [][2]string{{"copilot", "1.0.102"}, {"opencode", "1.18.32"}, {"pi", "1.11.0"}} {
		rows = append(rows, row{"package launch " + c[0], 15, func() (process, process, error) {
			launch, err := w.launch(c[0], c[1])
			_, installErr := w.sync(1)
			launch.argv = append(launch.argv, "--project-dir", w.path("synced1"))
			if c[0] != "copilot" { // These get the package of the settings too.
				launch.argv = append(launch.argv, "--source", w.path("package1"))
			}
			return launch, w.floor(nil), errors.Join(err, installErr)
		}})
	}
	return rows
}

func (w workspace) packageCommand(prints string, args ...string) process {
	return process{argv: append([]string{w.path("nav-pilot")}, args...), peakLimit: 96 * mib, check: func(output []byte) error {
		if !bytes.Contains(output, []byte(prints)) {
			return fmt.Errorf("the output lacks %q", prints)
		}
		return nil
	}}
}

// install gets a new repo each time. Removing the last one would keep the disk busy during the next run.
func (w workspace) install(scale int) (process, error) {
	source, err := w.writePackage(scale)
	link := w.path(fmt.Sprint("empty", scale))
	p := w.packageCommand(fmt.Sprintf("Installed %d items", 70*scale), "install", "--all", "--source", source, "--target", link)
	p.prepare = func() error {
		_ = os.Remove(link)
		repo, err := os.MkdirTemp(string(w), "repo")
		return errors.Join(err, os.Symlink(repo, link))
	}
	return p, err
}

func (w workspace) sync(scale int) (process, error) {
	source, err := w.writePackage(scale)
	repo := w.path(fmt.Sprint("synced", scale))
	if err := errors.Join(err, os.MkdirAll(repo, 0o700)); err != nil {
		return process{}, err
	}
	for _, args := range [][]string{{"install", "--all", "--source", source}, {"gates", "trust"}} {
		if _, err := w.time(w.packageCommand("", append(args, "--target", repo)...), new(bytes.Buffer)); err != nil {
			return process{}, err
		}
	}
	return w.packageCommand("is up to date", "sync", "--target", repo), nil
}

// writePackage makes a git checkout in the proportions of Nav's own package: 70 items in 104 files, for each step of scale.
func (w workspace) writePackage(scale int) (string, error) {
	root := w.path(fmt.Sprint("package", scale))
	if _, err := os.Stat(root); err == nil {
		return root, nil
	}
	var err error
	for _, kind := range []struct {
		count int
		files []string
	}{
		{13, []string{"agents/%s.agent.md"}}, {32, []string{"skills/%s/SKILL.md", "skills/%s/references/more.md"}},
		{16, []string{"instructions/%s.instructions.md"}}, {7, []string{"prompts/%s.prompt.md"}}, {2, []string{"hooks/%s.py", "hooks/%s.hook.json"}},
	} {
		for i := range kind.count * scale {
			for _, pattern := range kind.files {
				name := fmt.Sprint("item-", i)
				path := filepath.Join(root, fmt.Sprintf(pattern, name))
				err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, itemText(name, pattern), 0o600))
			}
		}
	}
	git := exec.Command("sh", "-c", "git init -q && git add -A && git -c user.name=Bench -c user.email=bench@example.com -c gc.auto=0 commit -qm package")
	git.Dir, git.Env = root, []string{"HOME=" + string(w), "PATH=" + os.Getenv("PATH")}
	return root, errors.Join(err, git.Run())
}

func itemText(name, pattern string) []byte {
	if strings.HasSuffix(pattern, ".json") {
		return []byte(`{"matcher": "bash"}`)
	}
	front := fmt.Appendf(nil, "---\nname: %s\ndescription: Helps with %[1]s, as %s says\napplyTo: '**/*.kt'\ntools: [read, search, edit]\n---\n", name, pattern)
	const paragraph = "## A heading\n\nKeep each change small, and say why it is made.\n- Run the tests first.\n- Ask before you deploy.\n\n"
	return slices.Concat(front, bytes.Repeat([]byte(paragraph), mib/102/len(paragraph)))
}
