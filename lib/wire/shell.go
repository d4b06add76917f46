package wire

import (
	"bytes"
	_ "embed"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/hook"
)

//go:embed shell.bash
var shellScript string

// Shell masks the output of Copilot CLI's shell tool at its source, which is the
// only way to reach a command that finishes in the background.
type Shell struct {
	// Script is the file that the sandbox must be allowed to read.
	Script string

	// BashEnv is the value for BASH_ENV, in the client's environment.
	BashEnv string
}

// InstallShell writes the script, under the home folder. userEnv is the user's
// own BASH_ENV, which every bash still reads. The client also needs [EnableBashEnv],
// and must not be given --bash-env.
//
// The script is named for its content, so launches with different settings can
// run side by side. Only a client that is given BashEnv ever reads it.
func InstallShell(home string, s Settings, userEnv string) (Shell, error) {
	if err := checkFilter(s.BinDir, Redact); err != nil {
		return Shell{}, err
	}
	content, err := s.shellScript(userEnv)
	if err != nil {
		return Shell{}, hint.With(err, "use folders and settings without control characters")
	}
	sum := fnv.New64a()
	sum.Write(content)
	path := filepath.Join(home, ".local", "share", "nav-pilot", "shell", fmt.Sprintf("%016x.bash", sum.Sum64()))
	if present, _ := os.ReadFile(path); !bytes.Equal(present, content) {
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			err = renameio.WriteFile(path, content, 0o600, renameio.WithTempDir(filepath.Dir(path)))
		}
		if err != nil {
			return Shell{}, hint.With(fmt.Errorf("writing the shell filter: %w", err), "make that folder writable")
		}
	}
	// Bash expands the variable before it opens the file.
	return Shell{path, strings.NewReplacer(`\`, `\\`, `$`, `\$`, "`", "\\`", `"`, `\"`).Replace(path)}, nil
}

func (s Settings) shellScript(userEnv string) ([]byte, error) {
	// The same settings as the hook, so that a value gets the same placeholder.
	argv := s.argv(wiring{event: hook.PostToolUse, filter: Redact})
	event := slices.Index(argv, "--event")
	filter, err := shellWords(slices.Replace(argv, event, event+2, "--text")...)
	if err != nil {
		return nil, err
	}
	userFile := userEnv
	if rest, found := strings.CutPrefix(userEnv, "~/"); found {
		userFile = "$HOME/" + rest
	}
	script := fmt.Appendf(nil, "__np_filter=(%s)\n", filter)
	for _, variable := range [][2]string{{"env", userEnv}, {"file", strings.ReplaceAll(userFile, `"`, `\"`)}} {
		value, err := shellWords(variable[1])
		if err != nil {
			return nil, err
		}
		script = fmt.Appendf(script, "__np_user_%s=%s\n", variable[0], value)
	}
	return append(append(script, '\n'), shellScript...), nil
}
