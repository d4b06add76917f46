package client

import (
	"slices"
	"strings"

	"nav-pilot/lib/opencode"
)

// NamedModel returns the model that the user has asked for: in the client's own arguments, or else in the settings.
func (in Input) NamedModel() string {
	if model, found := ValueOf(in.Args, "--model", "-m"); found {
		return model
	}
	return in.Settings.Model
}

// SetModel gives the session a model, in place of any that the user has named.
func (in *Input) SetModel(model string) {
	in.Settings.Model, in.Args = model, slices.Clone(in.Args)
	for i := 0; i < len(in.Args) && in.Args[i] != "--"; i++ {
		switch name, _, joined := strings.Cut(in.Args[i], "="); {
		case name != "--model" && name != "-m":
		case joined:
			in.Args[i] = name + "=" + model
		case i+1 < len(in.Args):
			in.Args[i+1] = model
		}
	}
}

// Pure reports whether the user has asked opencode 1 to load no plugins, and so no bridge.
func (in Input) Pure() bool {
	return in.Settings.Client == Opencode && !in.Opencode2() &&
		(given(in.Args, "--pure") && !switchedOff(in.Args, "--pure") || opencode.Truthy(in.Getenv("OPENCODE_PURE")))
}

// Session reports whether the arguments start the agent, as opposed to a
// command such as signing in or printing help.
func (in Input) Session() bool {
	if given(in.Args, "--help", "-h", "--version", "-v") {
		return false
	}
	command, _ := opencodeCommand(in.Args)
	switch in.Settings.Client {
	case Opencode:
		return slices.Contains([]string{"", "run", "mini", "acp", "serve", "web", "pr"}, command)
	case Pi:
		return !piCommand(in.Args)
	}
	return true
}

// opencodeCommand returns the subcommand, or "" for the terminal interface, and the other arguments.
func opencodeCommand(args []string) (command string, rest []string) {
	commands := strings.Fields("acp agent api attach auth completion db debug export github import mcp mini models pair plug plugin " +
		"pr providers reload run serve service session stats uninstall update upgrade web")
	valued := strings.Fields("--agent --hostname --log-level --model -m --port --prompt --server --session -s")
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		switch arg := args[i]; {
		case slices.Contains(commands, arg):
			return arg, slices.Concat(args[:i], args[i+1:])
		case slices.Contains(valued, arg):
			i++
		case !strings.HasPrefix(arg, "-"):
			return "", args
		}
	}
	return "", args
}

// switchedOff reports whether a switch is given with a value that undoes it.
func switchedOff(args []string, flag string) bool {
	value, _ := ValueOf(args, flag)
	return slices.Contains([]string{"false", "no", "n", "off", "0"}, value)
}

func piCommand(args []string) bool {
	return len(args) > 0 && slices.Contains(strings.Fields("install remove uninstall update list config auth mcp"), args[0])
}

// given reports whether the arguments hold one of the flags.
func given(args []string, names ...string) bool {
	_, found := ValueOf(args, names...)
	return found
}

// ValueOf returns what follows the last of the flags, after a space or an equals sign.
func ValueOf(args []string, names ...string) (value string, found bool) {
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if name, rest, joined := strings.Cut(arg, "="); slices.Contains(names, name) {
			if value, found = rest, true; !joined && i+1 < len(args) {
				value = args[i+1]
			}
		}
	}
	return value, found
}
