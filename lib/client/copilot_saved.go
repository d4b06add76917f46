package client

import (
	"slices"
	"strings"
)

// SavedFlags takes out the flags that Copilot CLI saves in its settings.json, and returns them as
// those settings. The sandbox keeps that file read-only, and the client would exit without a word.
func SavedFlags(args []string) (settings map[string]bool, rest []string) {
	keys := map[string]string{"experimental": "experimental", "mouse": "mouse", "bash-env": "bashEnv"}
	isValue := func(word string) bool { return word == "on" || word == "off" }
	settings = map[string]bool{}
	for ; len(args) > 0 && args[0] != "--"; args = args[1:] {
		flag, value, joined := strings.Cut(args[0], "=")
		name, isFlag := strings.CutPrefix(flag, "--")
		name, negated := strings.CutPrefix(name, "no-")
		takesValue := !negated && name != "experimental"
		if !isFlag || keys[name] == "" || joined && (!takesValue || !isValue(value)) {
			rest = append(rest, args[0])
			continue
		}
		if takesValue && !joined && len(args) > 1 && isValue(args[1]) {
			args = args[1:]
			value = args[0]
		}
		settings[keys[name]] = !negated && value != "off"
	}
	return settings, slices.Concat(rest, args)
}
