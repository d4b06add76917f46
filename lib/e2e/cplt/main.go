// Cplt stands in for the sandbox of that name in tests, and is as strict as its
// interface: an unknown flag is fatal, the environment is filtered, and bubblewrap
// shows only the parts of HOME that the client or a grant opens. It restricts
// neither the network nor what is run from outside HOME.
//
//	CPLT_STANDIN_VERSION  the version to be, and to know the flags of
//	CPLT_STANDIN_LOG      a file that gets the last launch's words and variables, a line each
//	CPLT_STANDIN_DRY      if set, exit 0 in place of starting the client
//	CPLT_STANDIN_KEEP     variables, with commas between, that a test needs inside
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
)

func version() string { return cmp.Or(os.Getenv("CPLT_STANDIN_VERSION"), "2026.10.24-160000-0000000") }

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(2)
	}
}

func run(words []string) error {
	if len(words) > 0 {
		switch words[0] {
		case "--version":
			fmt.Println("cplt", version())
			return nil
		case "config":
			return config(words[1:])
		case "check":
			return check(words[1:])
		}
	}
	flags, args, err := parse(words)
	if err != nil {
		return err
	}
	env := environment(flags["--pass-env"])
	box, err := confine(flags)
	if err != nil {
		return err
	}
	if log := os.Getenv("CPLT_STANDIN_LOG"); log != "" {
		if err := os.WriteFile(log, []byte(strings.Join(words, " ")+"\n"+strings.Join(env, "\n")+"\n"), 0o600); err != nil {
			return err
		}
	}
	if os.Getenv("CPLT_STANDIN_DRY") != "" {
		return nil
	}
	agent := flags.last("--agent", "copilot")
	if agent == "copilot" {
		args = append([]string{"--no-auto-update"}, args...)
	}
	client, err := exec.LookPath(agent)
	bwrap, bwrapErr := exec.LookPath("bwrap")
	if err = errors.Join(err, bwrapErr); err != nil {
		return err
	}
	return syscall.Exec(bwrap, slices.Concat([]string{bwrap}, box, []string{client}, args), env)
}

type flagValues map[string][]string

func (f flagValues) last(name, otherwise string) string {
	if values := f[name]; len(values) > 0 {
		return values[len(values)-1]
	}
	return otherwise
}

func parse(words []string) (flags flagValues, args []string, err error) {
	switches := strings.Fields("-y --yes -q --quiet --no-audit --allow-localhost-any --inherit-env --show-denials")
	valued := strings.Fields("--agent --project-dir --allow-read --allow-write --deny-path --allow-port --allow-localhost " +
		"--pass-env --allowed-domains --allow-private-domain --preset")
	added := map[string]string{"--allow-exec": "2026.09.04", "--deny-env": "2026.10.23-070444", "--allow-write-state": "2026.10.24-160000"}
	for flag, since := range added {
		if version() >= since {
			valued = append(valued, flag)
		}
	}
	flags = flagValues{}
	for ; len(words) > 0 && words[0] != "--"; words = words[1:] {
		name, value, joined := strings.Cut(words[0], "=")
		if name == "-d" {
			name = "--project-dir"
		}
		switch {
		case slices.Contains(switches, words[0]), slices.Contains(valued, name) && joined:
		case slices.Contains(valued, name) && len(words) > 1:
			words = words[1:]
			value = words[0]
		default:
			return nil, nil, fmt.Errorf("unexpected argument '%s' found", name)
		}
		flags[name] = append(flags[name], value)
	}
	return flags, words[min(1, len(words)):], nil
}

func environment(passed []string) []string {
	names := slices.Concat(passed, strings.Split(os.Getenv("CPLT_STANDIN_KEEP"), ","),
		strings.Fields("HOME USER PATH SHELL TERM LANG TMPDIR GH_TOKEN GITHUB_TOKEN COPILOT_GITHUB_TOKEN"))
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		parts := strings.Split(name, "_")
		byPrefix := len(parts) > 1 && slices.Contains(strings.Fields("COPILOT OTEL LC MISE XDG"), parts[0]) &&
			!slices.Contains(strings.Fields("TOKEN AUTH SECRET KEY PASSWORD CREDENTIALS IDENT"), parts[len(parts)-1])
		return !byPrefix && !slices.Contains(names, name)
	})
	return append(env, "DO_NOT_TRACK=1", "__CPLT_WRAPPED=1")
}
