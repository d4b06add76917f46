// Package gate handles a package's own hooks, which are asked before a tool runs.
//
// A gate is a Python script and an entry in one of Copilot CLI's hook files.
// Copilot runs the entry itself. For the other clients, [Filter] does.
package gate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/pack/tree"
)

// Timeouts, in seconds.
const (
	defaultTimeout = 5
	minTimeout     = 3
	maxTimeout     = 600
)

// Settings is the content of a gate's NAME.hook.json.
type Settings struct {
	// Matcher is a pattern for the whole name of a tool. Empty means every tool.
	Matcher    string  `json:"matcher,omitempty"`
	TimeoutSec float64 `json:"timeoutSec"`

	// FailClosed refuses the call if the gate crashes or runs out of time.
	FailClosed bool `json:"failClosed,omitempty"`
}

// ReadSettings returns the defaults if there is no such file.
func ReadSettings(files tree.Reader, name string) (s Settings, err error) {
	if _, err := tree.ReadJSON(files, name, &s); err != nil {
		return s, err
	}
	s = s.tidy()
	if _, err := regexp.Compile(s.Matcher); err != nil {
		return s, fmt.Errorf(`%s: "matcher" is not a regular expression: %w`, name, err)
	}
	// Copilot tests an entry's matcher against camelCase names alone, so "Bash" would never run.
	for _, tool := range hook.PascalTools {
		if s.matches(tool.Pascal) && !s.matches(tool.Common) {
			s.Matcher += "|" + tool.Common
		}
	}
	return s, nil
}

func (s Settings) matches(names ...string) bool {
	if s.Matcher == "" {
		return true
	}
	pattern, err := regexp.Compile("^(?:" + s.Matcher + ")$")
	// A pattern that only Copilot can read leaves the choice to the script.
	return err != nil || slices.ContainsFunc(names, pattern.MatchString)
}

func (s Settings) tidy() Settings {
	s.Matcher = strings.TrimSpace(s.Matcher)
	if s.Matcher == "*" { // Copilot drops an entry that says so.
		s.Matcher = ""
	}
	s.TimeoutSec = min(max(cmp.Or(s.TimeoutSec, defaultTimeout), minTimeout), maxTimeout)
	return s
}

// Reserved reports whether a gate of that name would take the file or entry of nav-pilot's own hooks.
func Reserved(name string) bool {
	name = strings.ToLower(name)
	switch name {
	case "nav-pilot", "copilot-hooks", "nav-pilot-redact-tool-output", "nav-pilot-loop-guard", "nav-pilot-action-check":
		return true
	}
	return strings.HasPrefix(name, "np-hook-")
}

func failure(name string) string {
	return fmt.Sprintf("The gate %s crashed or ran out of time, and is set to refuse the call then. Tell the user.", name)
}

// watchdog runs the script $1 for at most $2 seconds, and prints its answer or else $3.
// A NUL says that the script has exited 0. A refusal counts however it exits.
const watchdog = `exec 2>/dev/null; exec 4< <(python3 -B "$1" <&0 & trap "kill -9 $!" TERM; wait $! && printf "\\0"); ` +
	`if read -r -d "" -t "$2" answer <&4 && [[ ${answer:={\}} == {*} ]] || [[ $answer == {*\"deny\"*} ]]; ` +
	`then printf %s "$answer"; else kill $!; printf %s "$3"; fi`

// command returns the command of a gate's entry. It needs only bash 3.2 and
// python3, since a repo's entries also run for teammates who lack this program.
//
// Copilot refuses a call when a hook crashes and allows it when one times out.
// Here both follow FailClosed, with a timer that ends before Copilot's. A refusal
// gets two seconds to arrive, since on a busy machine a late one would allow the call.
func command(name, script string, s Settings) (string, error) {
	fallback, margin := hook.NoChange, 1
	if s.FailClosed {
		fallback, margin = hook.Fallback(hook.PreToolUse, failure(name)), 2
	}
	return watched(script, strconv.Itoa(int(s.TimeoutSec)-margin), fallback)
}

func watched(args ...string) (string, error) {
	words := append([]string{"bash", "-c", watchdog, "gate"}, args...)
	for i, word := range words {
		var err error
		if words[i], err = syntax.Quote(word, syntax.LangPOSIX); err != nil {
			return "", err
		}
	}
	return "exec " + strings.Join(words, " "), nil
}

// Fitted returns the gate with the command that its settings call for, which
// differs once the user has changed them. A command that is not ours stays.
func (g Gate) Fitted(script string) Gate {
	if start, err := watched(script); err == nil && strings.HasPrefix(g.Command, start+" ") {
		if fitted, err := command(g.Name, script, g.Settings); err == nil {
			g.Command = fitted
		}
	}
	return g
}

// Merge returns the package's new settings, but for those that the user has changed from base.
func Merge(base, users, packages Settings) Settings {
	if users.Matcher != base.Matcher {
		packages.Matcher = users.Matcher
	}
	if users.TimeoutSec != base.TimeoutSec {
		packages.TimeoutSec = users.TimeoutSec
	}
	if users.FailClosed != base.FailClosed {
		packages.FailClosed = users.FailClosed
	}
	return packages
}

// Runs returns what a user must judge before trusting the gate: its script, or else its whole command.
func (g Gate) Runs() string {
	script := ".github/hooks/" + g.Name + ".py"
	if usual, _ := command(g.Name, script, g.Settings); usual == g.Command {
		return script
	}
	return g.Command
}
