package wire

import (
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hook"
)

// BashCommand returns the command line with which Copilot CLI runs a script, be it a hook's or the shell tool's.
func BashCommand(script string) []string {
	return []string{"/bin/bash", "--norc", "--noprofile", "-c", script}
}

// InstalledHook is one of our entries, as Copilot CLI runs it. It has no fallback but what its script prints.
type InstalledHook struct {
	Filter string
	Command

	// Env holds NAME=value for what the entry adds to the client's environment.
	Env []string
}

// InstalledHooks returns our entries at an event from the hook file in dir, whatever
// wrote them. It leaves out what the client drops: a bad entry, or the whole of a bad file.
func InstalledHooks(dir string, event hook.Event) (hooks []InstalledHook) {
	file, err := readHookFile(filepath.Join(dir, ownFile))
	if err != nil || !json.Valid(file.raw) || file.switchedOff() != nil {
		return nil
	}
	for _, raw := range gjson.Get(file.doc, "hooks."+string(event)).Array() {
		e := entry{Timeout: 30} // The client's default.
		if !ours(raw) || json.Unmarshal([]byte(raw.Raw), &e) != nil || e.Timeout <= 0 || (e.Bash == "") == (e.Exec == "") ||
			slices.Contains([]string{`""`, `"*"`}, raw.Get("matcher").Raw) {
			continue
		}
		command := Command{Argv: append([]string{e.Exec}, e.Args...), Deadline: e.Timeout * 1000, Tools: e.Matcher}
		if e.Bash != "" {
			command.Argv = BashCommand(e.Bash)
		}
		var env []string
		for name, value := range raw.Get("env").Map() {
			env = append(env, name+"="+value.Str)
		}
		hooks = append(hooks, InstalledHook{e.Owner, command, env})
	}
	return hooks
}
