package wire

import (
	"cmp"
	_ "embed"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/hook"
)

var (
	//go:embed shell.bash
	bashScript string

	//go:embed shell.zsh
	zshScript string
)

// Shell masks the output of Copilot CLI's commands at its source, which is the
// only way to reach one that finishes in the background, or a !command.
type Shell struct {
	// Dir is the folder that the sandbox must be allowed to read.
	Dir string

	// Env holds the variables that lead the client's shells there.
	Env map[string]string
}

// InstallShell writes the start-up files, under the home folder. getenv gives the
// user's environment: their own BASH_ENV and ZDOTDIR go on working. The client
// also needs [EnableBashEnv], and must not be given --bash-env.
//
// The folder is named for its content, so launches with different settings can
// run side by side. Only a client that is given Env ever reads it.
func InstallShell(home string, s Settings, getenv func(string) string) (Shell, error) {
	if err := checkFilter(s.BinDir, Redact); err != nil {
		return Shell{}, err
	}
	withZsh := filepath.Base(getenv("SHELL")) == "zsh"
	bash, zsh, err := s.shellScripts(getenv, withZsh)
	if err != nil {
		return Shell{}, hint.With(err, "use folders and settings without control characters")
	}
	sum := fnv.New64a()
	fmt.Fprint(sum, bash, zsh)
	dir := filepath.Join(home, ".local", "share", "nav-pilot", "shell", fmt.Sprintf("%016x", sum.Sum64()))
	bashEnv := filepath.Join(dir, "env.bash")

	// Bash expands the variable before it opens the file.
	shell := Shell{dir, map[string]string{"BASH_ENV": escapeAny(bashEnv, "\\$`\"")}}
	if err = ensureFile(bashEnv, bash); err == nil && withZsh {
		shell.Env["ZDOTDIR"], err = dir, ensureFile(filepath.Join(dir, ".zshenv"), zsh)
	}
	if err != nil {
		return Shell{}, hint.With(fmt.Errorf("writing the shell filter: %w", err), "make that folder writable")
	}
	return shell, nil
}

func ensureFile(path, content string) error {
	if present, _ := os.ReadFile(path); string(present) == content {
		return nil
	}
	return atomicfile.Write(path, []byte(content))
}

func escapeAny(text, special string) string {
	for c := range strings.SplitSeq(special, "") {
		text = strings.ReplaceAll(text, c, `\`+c)
	}
	return text
}

func (s Settings) shellScripts(getenv func(string) string, withZsh bool) (bash, zsh string, err error) {
	quote := func(words ...string) string {
		quoted, failure := shellWords(words...)
		err = cmp.Or(err, failure)
		return quoted
	}
	restore := func(name string) string {
		if getenv(name) == "" {
			return "unset " + name
		}
		return "export " + name + "=" + quote(getenv(name))
	}
	restoreAll := restore("BASH_ENV")
	if withZsh {
		restoreAll += "; " + restore("ZDOTDIR")
	}
	userFile := getenv("BASH_ENV")
	if rest, found := strings.CutPrefix(userFile, "~/"); found {
		userFile = "$HOME/" + rest
	}

	// The same settings as the hook, so that a value gets the same placeholder.
	argv := s.argv(wiring{event: hook.PostToolUse, filter: Redact})
	event := slices.Index(argv, "--event")
	shared := fmt.Sprintf("__np_filter=(%s)\n__np_restore=%s\n", quote(slices.Replace(argv, event, event+2, "--text")...), quote(restoreAll))
	bash = shared + "__np_user_file=" + quote(escapeAny(userFile, `"`)) + "\n\n" + bashScript
	if withZsh {
		zsh = shared + "__np_restore_zdotdir=" + quote(restore("ZDOTDIR")) + "\n\n" + zshScript
	}
	return bash, zsh, err
}
