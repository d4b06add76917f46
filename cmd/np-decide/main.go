// Np-decide asks a local model a question with fixed options, and prints a probability for each.
package main

import (
	"os"

	"github.com/alecthomas/kong"

	"nav-pilot/lib/decide"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/version"
)

const program = "np-decide"

func main() {
	var cli struct {
		decide.Command
		Version kong.VersionFlag `help:"Print the version."`
	}
	parser := kong.Must(&cli, kong.Name(program), kong.Vars{"version": program + " " + version.String()},
		kong.Description("Asks a local model a question with fixed options, and prints a probability for each."))
	if _, err := parser.Parse(os.Args[1:]); err != nil {
		hint.Print(os.Stderr, program, hint.With(err, "run: np-decide --help"))
		os.Exit(decide.ExitError)
	}
	os.Exit(cli.Execute(program))
}
