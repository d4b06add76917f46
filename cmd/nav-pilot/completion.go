package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"

	"nav-pilot/lib/client"
	"nav-pilot/lib/config"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/pack"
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
	for _, key := range config.Keys() {
		if key.Flag != "" && len(key.Choices) > 0 && !key.IsSwitch() {
			commands.Flags["--"+key.Flag] = complete.PredictSet(key.Choices...)
		}
	}
	predict(commands, itemNames, "install")
	predict(commands.Sub["mcp"], serverNames, "enable", "disable")
	predict(commands.Sub["config"], keysOrChoices, "get", "set", "unset", "add", "remove", "explain")
	complete.New("nav-pilot", commands).Complete()
	return nil
}

// predict says what the arguments of some of a command's subcommands can be.
func predict(parent complete.Command, words complete.PredictFunc, names ...string) {
	for _, name := range names {
		command := parent.Sub[name]
		command.Args = words
		parent.Sub[name] = command
	}
}

func keysOrChoices(args complete.Args) (names []string) {
	if key, err := config.Lookup(args.LastCompleted); err == nil {
		return key.Choices
	}
	for _, key := range config.Keys() {
		names = append(names, key.Name)
	}
	return names
}

// itemNames returns the collections and items of the package that install would use, as it was last fetched.
func itemNames(args complete.Args) []string {
	flag := func(names ...string) string {
		value, _ := client.ValueOf(args.Completed, names...)
		return value
	}
	from := sourceFlags{Source: flag("--source", "-s"), Ref: flag("--ref", "-r")}
	m, err := newManager(from)
	if err != nil {
		return nil
	}
	m.Progress, m.Warn = io.Discard, func(error) {}
	scope, _ := scopeFlags{User: slices.Contains(args.Completed, "--user") || slices.Contains(args.Completed, "-u")}.scope(m)
	installed := ""
	if !m.Interrupted(scope) { // Asking for the status would take the change back.
		if status, err := m.Status(scope); err == nil {
			installed = status.Source
		}
	}
	pkg, err := m.Open(cmp.Or(from.source(), installed, m.Source), from.Ref, pack.Cached)
	if err != nil {
		return nil
	}
	names := append(pkg.CollectionNames(), pkg.Manifest.Name)
	for _, item := range pkg.Items {
		names = append(names, item.Name)
	}
	return plainWords(names)
}

// serverNames returns the servers of the registry, as it was last fetched.
func serverNames(complete.Args) (names []string) {
	dir, err := config.Dir()
	if err != nil {
		return nil
	}
	if known := registry.Cached(dir).Registry; known != nil {
		for _, server := range known.Servers {
			if server.Status != registry.Deleted {
				names = append(names, known.Short(server))
			}
		}
	}
	return plainWords(names)
}

// plainWords drops the names that a shell would read more into. Bash puts a completion on the line unquoted.
func plainWords(names []string) []string {
	plain := regexp.MustCompile(`^[\pL\d][\pL\d_./-]*$`)
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !plain.MatchString(name) })
}
