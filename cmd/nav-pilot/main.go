// Nav-pilot puts the filters that guard a coding agent into its client.
//
// Each command has a file of its own, and one field in cli.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"nav-pilot/lib/version"
)

type cli struct {
	Hooks   hooksCmd   `cmd:"" help:"Guard plain copilot with nav-pilot's hooks."`
	Alpha   alphaCmd   `cmd:"" help:"Use a local model. These commands may still change."`
	Config  configCmd  `cmd:"" help:"Show and change your settings."`
	Models  modelsCmd  `cmd:"" help:"List the models that your client can use."`
	Help    helpCmd    `cmd:"" help:"Show a command's flags, and an example."`
	Version versionCmd `cmd:"" help:"Print the version."`
	Hook    hookCmd    `cmd:"" hidden:"" help:"Answer the hook files of the original nav-pilot."`

	ShowVersion kong.VersionFlag `name:"version" help:"Print the version."`
}

// exitError ends the program with its code, when all has been said already.
type exitError int

func (e exitError) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	parser := kong.Must(grammarFor(args), kong.Name("nav-pilot"), kong.HelpOptions{Compact: true, NoExpandSubcommands: true},
		kong.Description("Keeps secrets and identity numbers from a coding agent's model."),
		kong.Vars{"version": "nav-pilot " + version.String()})
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		printError(usageError(err))
		return exitUsage
	}
	err = command.Run()
	if code, ok := errors.AsType[exitError](err); ok || err == nil {
		return int(code)
	}
	printError(err)
	return exitFailure
}
