package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The folders under HOME that are open without a grant.
const (
	readable = ".local/bin go/bin .cargo/bin .gitconfig .config/git"
	writable = ".cache"
)

var agentFolders = map[string]struct{ writable, readable string }{
	"copilot":  {".copilot", ".copilot/hooks .copilot/settings.json .copilot/mcp-config.json .copilot/skills .copilot/extensions"},
	"opencode": {".local/share/opencode .local/state/opencode", ".config/opencode .opencode"},
	"pi":       {".pi", ""},
}

type mount struct{ how, path string }

// confine returns bubblewrap's flags.
func confine(flags flagValues) ([]string, error) {
	home := os.Getenv("HOME")
	folders, known := agentFolders[flags.last("--agent", "copilot")]
	if !known {
		return nil, fmt.Errorf("invalid value '%s' for '--agent'", flags.last("--agent", ""))
	}
	project, err := filepath.Abs(flags.last("--project-dir", "."))
	if err != nil || project == home || project == "/" {
		return nil, fmt.Errorf("%s is too broad for a project", project)
	}
	mounts := []mount{{"--bind-try", cmp.Or(os.Getenv("TMPDIR"), "/tmp")}, {"--bind", project}}
	for dir := range strings.FieldsSeq(writable + " " + folders.writable) {
		if err := os.MkdirAll(filepath.Join(home, dir), 0o700); err != nil {
			return nil, err
		}
		mounts = append(mounts, mount{"--bind", filepath.Join(home, dir)})
	}
	for dir := range strings.FieldsSeq(readable + " " + folders.readable) {
		mounts = append(mounts, mount{"--ro-bind-try", filepath.Join(home, dir)})
	}
	granted, err := grants(flags, home, mounts)
	if err != nil {
		return nil, err
	}
	mounts = append(mounts, granted...)
	slices.SortStableFunc(mounts, func(a, b mount) int { return len(a.path) - len(b.path) })

	box := []string{"--die-with-parent", "--dev-bind", "/", "/", "--tmpfs", home}
	for _, m := range mounts {
		if within(m.path, home) {
			box = append(box, m.how, m.path, m.path)
		}
	}
	return append(box, "--remount-ro", home, "--chdir", project), nil
}

func grants(flags flagValues, home string, open []mount) (granted []mount, err error) {
	for _, flag := range []string{"--allow-write", "--allow-write-state", "--allow-read", "--allow-exec"} {
		for _, path := range flags[flag] {
			if within(filepath.Join(home, ".nav-pilot"), path) {
				return nil, fmt.Errorf("%s %s: ~/.nav-pilot cannot be granted", flag, path)
			}
			if _, err := os.Stat(path); err != nil {
				fmt.Fprintf(os.Stderr, "warning: %s does not exist; grant dropped\n", path)
				continue
			}
			inWritable := slices.ContainsFunc(slices.Concat(open, granted), func(m mount) bool {
				return strings.HasPrefix(m.how, "--bind") && within(m.path, home) && within(path, m.path)
			})
			switch {
			case strings.Contains(flag, "write"):
				granted = append(granted, mount{"--bind", path})
			case !inWritable: // A grant never takes a right away.
				granted = append(granted, mount{"--ro-bind", path})
			case flag == "--allow-exec":
				return nil, fmt.Errorf("--allow-exec %s overlaps a writable path", path)
			}
		}
	}
	return granted, nil
}

func within(path, dir string) bool {
	return strings.HasPrefix(path+"/", strings.TrimSuffix(dir, "/")+"/")
}
