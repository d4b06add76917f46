package wire

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"nav-pilot/lib/hook"
)

// Deadlines in seconds. The client sends the raw text when its own runs out, so
// masking has two before it: the redactor's 4 seconds, then the wrapper's.
const (
	wrapperDeadline = 10
	maskingDeadline = 60
	noteDeadline    = 5
)

// entry is one hook in Copilot CLI's hook file.
type entry struct {
	Owner   string   `json:"navPilot"`
	Type    string   `json:"type"`
	Matcher string   `json:"matcher,omitempty"`
	Bash    string   `json:"bash,omitempty"`
	Exec    string   `json:"exec,omitempty"`
	Args    []string `json:"args,omitempty"`
	Timeout int      `json:"timeoutSec"`

	Env map[string]string `json:"env,omitempty"`
}

func (s Settings) entry(w wiring) (e entry, err error) {
	e = entry{Owner: w.filter, Type: "command", Matcher: w.tools, Timeout: noteDeadline}
	argv := s.argv(w)
	switch w.fallback {
	case withhold:
		e.Timeout = maskingDeadline
		e.Bash, err = failClosed(argv, hook.Fallback(w.event, brokenReason), wrapperDeadline)
	case carryOn:
		e.Bash, err = failOpen(argv)
	case ignored:
		e.Exec, e.Args = argv[0], argv[1:]
	}
	if e.Bash != "" { // Whatever a start-up file printed would spoil the answer, and the client would send the raw text.
		e.Env = map[string]string{"BASH_ENV": ""}
	}
	return e, err
}

const brokenReason = "nav-pilot withheld this, because np-hook-redact is missing, crashed or hung and could not check it for secrets. " +
	"Stop and tell the user to reinstall nav-pilot, run `nav-pilot hooks install` and restart Copilot."

// failClosed returns a script for bash 3.2 or later that prints the command's
// answer if it exits 0 within the deadline with an object, and else the fallback.
//
// It starts no program but the command: `read -t` is the timer, and waits for a
// subshell to report that it has printed the answer. The command itself holds
// none of the client's output pipes, or the client would wait for a hung one.
func failClosed(argv []string, fallback string, seconds int) (string, error) {
	command, err := shellWords(argv...)
	if err != nil {
		return "", err
	}
	quoted, err := shellWords(fallback)
	return fmt.Sprintf(`exec 3>&1 2>/dev/null; `+
		`read -t %d < <(answer=$(exec %s 3>&-) && [[ $answer == {*} ]] && printf %%s "$answer" >&3 && echo) || `+
		`{ kill -9 $! || :; printf %%s %s; }`, seconds, command, quoted), err
}

// failOpen returns a script that prints the command's answer if it exits 0, and always exits 0.
func failOpen(argv []string) (string, error) {
	command, err := shellWords(argv...)
	return fmt.Sprintf(`answer=$(exec %s) || answer='%s'; printf %%s "$answer"`, command, hook.NoChange), err
}

func shellWords(words ...string) (string, error) {
	quoted := make([]string, len(words))
	for i, word := range words {
		var err error
		if quoted[i], err = syntax.Quote(word, syntax.LangPOSIX); err == nil {
			continue
		}
		if !utf8.ValidString(word) || strings.Contains(word, "\x00") {
			return "", errors.New("a folder or a setting holds a NUL or is not UTF-8, and cannot stand in a hook's command")
		}
		// The library refuses what is not printable, such as a tab in a pattern. Single quotes hold that too.
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " "), nil
}
