package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// sharedFlag is one that the original takes on any command, so scripts have it where it does nothing.
type sharedFlag struct {
	long, short string
	valued      bool

	// steers says that a command which writes would do other than was meant without it.
	steers bool
}

var sharedFlags = [...]sharedFlag{
	{long: "json"},
	{long: "force", short: "f"},
	{long: "yes"},
	{long: "dry-run", short: "n", steers: true},
	{long: "user", short: "u", steers: true},
	{long: "target", short: "t", valued: true, steers: true},
	{long: "source", short: "s", valued: true, steers: true},
	{long: "ref", short: "r", valued: true, steers: true},
}

func sharedFlagNamed(word string) (sharedFlag, bool) {
	for _, flag := range sharedFlags {
		if word == "--"+flag.long || flag.short != "" && word == "-"+flag.short {
			return flag, true
		}
	}
	return sharedFlag{}, false
}

// The original's commands, by whether they change anything.
const (
	readingCommands = "list,validate,doctor,models,env,version,news,feedback,config show,config get,config path,config validate,config explain"
	writingCommands = "install,add,sync,update,rollback,uninstall,ignore,init,export,upgrade,config init,config setup,config unset,config sandbox"
)

// parseLeniently passes over, with a warning, the shared flags that a command has no use for.
func parseLeniently(parser *kong.Kong, args []string) (*kong.Context, error) {
	parsed, err := parser.Parse(args)
	if err == nil {
		return parsed, nil
	}
	command, path, _ := commandIn(parser.Model.Node, args)
	name := strings.TrimSpace(strings.TrimPrefix(path, "nav-pilot"))
	reads := slices.Contains(strings.Split(readingCommands, ","), name)
	if !reads && !slices.Contains(strings.Split(writingCommands, ","), name) {
		return nil, err
	}
	var kept []string
	var warnings []error
	own, _ := splitArgs(args)
	for i := 0; i < len(own); i++ {
		word, _, joined := strings.Cut(own[i], "=")
		flag, shared := sharedFlagNamed(word)
		taken := slices.ContainsFunc(command.Flags, func(f *kong.Flag) bool { return f.Name == flag.long })
		if !shared || taken || flag.steers && !reads {
			kept = append(kept, own[i])
			continue
		}
		warnings = append(warnings, fmt.Errorf("%s has no use for --%s, and goes on without it", name, flag.long))
		if flag.valued && !joined {
			i++
		}
	}
	if warnings == nil {
		return nil, err
	}
	if parsed, err = parser.Parse(append(kept, args[len(own):]...)); err == nil {
		printWarnings(warnings...)
	}
	return parsed, err
}
