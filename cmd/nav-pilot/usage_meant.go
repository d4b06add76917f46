package main

import (
	"cmp"
	"slices"
	"strings"

	"nav-pilot/lib/client"
	"nav-pilot/lib/config"
)

// meantBy knows the command lines that other tools teach people to type, which no
// spelling is near to. It returns the right one, or "", and repeats only words of our own.
func meantBy(args []string) string {
	words := make([]string, 2)
	copy(words, args)
	first, second := words[0], words[1]
	habits := map[string]string{
		"status": "list --installed", "remove": "uninstall", "setup": "config setup", "settings": "config",
		"hook install": "hooks install", "hook uninstall": "hooks uninstall", "hook status": "hooks status", "hooks remove": "hooks uninstall",
		"config list": "config show", "config ls": "config show", "config edit": "config path", "config delete": "config unset KEY",
		"mcp add": "mcp enable NAME", "mcp install": "mcp enable NAME", "enable": "mcp enable NAME",
		"mcp remove": "mcp disable NAME", "mcp rm": "mcp disable NAME", "mcp uninstall": "mcp disable NAME", "disable": "mcp disable NAME",
	}
	if meant := cmp.Or(habits[first], habits[first+" "+second]); meant != "" {
		return meant
	}
	name, _, _ := strings.Cut(second, "=")
	switch key, err := config.Lookup(name); {
	case slices.Contains(client.Names(), first):
		return "--client " + first
	case (first == "config" || first == "set") && err == nil:
		return "config set " + key.Name + " VALUE"
	case first == "config" && second == "set" && len(args) == 3 && strings.Contains(args[2], "="):
		return "config set KEY VALUE, with a space for the ="
	case strings.Contains(first, " "):
		return "-- -p 'YOUR PROMPT' (for opencode: -- run 'YOUR PROMPT')"
	}
	return ""
}
