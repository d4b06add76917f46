package main

import (
	"fmt"
	"maps"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"

	"nav-pilot/lib/config"
)

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

func (completionCmd) Help() string {
	return "Example, for ~/.bashrc or ~/.zshrc, and for fish's config.fish:\n\n" +
		"  eval \"$(nav-pilot completion bash)\"\n  nav-pilot completion fish | source"
}

func (c completionCmd) Run() error {
	const bash = "complete -o default -C 'nav-pilot complete --' nav-pilot"
	fmt.Println(map[string]string{
		"bash": bash,
		"zsh":  "(( $+functions[compdef] )) || { autoload -U compinit && compinit; }\nautoload -U +X bashcompinit && bashcompinit\n" + bash,
		"fish": "complete -c nav-pilot -f -a '(env COMP_LINE=(commandline -cp) nav-pilot complete)'",
	}[c.Shell])
	return nil
}

// completeCmd prints the words that can end the line in COMP_LINE.
type completeCmd struct {
	Words []string `arg:"" optional:""`
}

func (completeCmd) Run() error {
	commands, err := kongplete.Command(kong.Must(new(cli), kong.Vars{"version": ""}))
	if err != nil {
		return err
	}
	launch, err := kongplete.Command(launchParser(new(launchFlags)))
	if err != nil {
		return err
	}
	commands.Flags = maps.Clone(launch.GlobalFlags)
	var names []string
	for _, key := range config.Keys() {
		if names = append(names, key.Name); key.Flag != "" && len(key.Choices) > 0 && !key.IsSwitch() {
			commands.Flags["--"+key.Flag] = complete.PredictSet(key.Choices...)
		}
	}
	for _, name := range []string{"get", "set", "unset", "add", "remove", "explain"} {
		command := commands.Sub["config"].Sub[name]
		command.Args = complete.PredictFunc(func(args complete.Args) []string {
			if key, err := config.Lookup(args.LastCompleted); err == nil {
				return key.Choices
			}
			return names
		})
		commands.Sub["config"].Sub[name] = command
	}
	complete.New("nav-pilot", commands).Complete()
	return nil
}
