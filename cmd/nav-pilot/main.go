// Nav-pilot puts the filters that guard a coding agent into its client.
//
// Each command has a file of its own, and one field in cli.
package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"nav-pilot/lib/telemetry"
	"nav-pilot/lib/version"
)

type cli struct {
	Install   installCmd   `cmd:"" aliases:"i" help:"Install an agent package, a collection or one item."`
	List      listCmd      `cmd:"" aliases:"ls" help:"List what the package has, or what is installed."`
	Sync      syncCmd      `cmd:"" aliases:"s" help:"Check for the package's changes, or merge them with yours."`
	Rollback  rollbackCmd  `cmd:"" help:"Undo the last install, sync or uninstall."`
	Uninstall uninstallCmd `cmd:"" aliases:"rm" help:"Remove the package, and keep what you have edited."`
	Ignore    ignoreCmd    `cmd:"" help:"Leave an item out of syncs."`
	Gates     gatesCmd     `cmd:"" help:"List the package's gates, or trust this repo's."`
	Consent   consentCmd   `cmd:"" help:"List your answers to packages' proposals, or take them back."`
	Init      initCmd      `cmd:"" help:"Draft this repo's own instructions for agents."`
	Export    exportCmd    `cmd:"" help:"Write the package to .opencode/."`
	Validate  validateCmd  `cmd:"" help:"Check a package that you are writing."`
	Add       addCmd       `cmd:"" hidden:"" help:"The older name for install NAME --type TYPE."`
	Update    updateCmd    `cmd:"" hidden:"" help:"The older name for sync."`

	Hooks   hooksCmd   `cmd:"" help:"Guard plain copilot with nav-pilot's hooks."`
	Alpha   alphaCmd   `cmd:"" help:"Use a local model. These commands may still change."`
	Config  configCmd  `cmd:"" help:"Show and change your settings."`
	Doctor  doctorCmd  `cmd:"" help:"Check this machine, and prove that secrets are masked."`
	Models  modelsCmd  `cmd:"" help:"List the models that your client can use."`
	Env     envCmd     `cmd:"" help:"Print the export that shows plain copilot the agent package's instructions."`
	MCP     mcpCmd     `cmd:"" name:"mcp" help:"Turn approved MCP servers on and off, and see why one does not work."`
	Help    helpCmd    `cmd:"" help:"Show a command's flags, and an example."`
	Version versionCmd `cmd:"" help:"Print the version."`
	Hook    hookCmd    `cmd:"" hidden:"" help:"Answer the hook files of the original nav-pilot."`

	Upgrade    upgradeCmd    `cmd:"" aliases:"up" help:"Replace nav-pilot with its latest release."`
	News       newsCmd       `cmd:"" help:"List the news about nav-pilot."`
	Feedback   feedbackCmd   `cmd:"" help:"Report a fault, or ask for a feature."`
	Survey     surveyCmd     `cmd:"" help:"Open the user survey."`
	Completion completionCmd `cmd:"" help:"Print the completions for bash, zsh or fish."`
	Complete   completeCmd   `cmd:"" hidden:"" help:"Answer a shell's completion."`
	Chores     choresCmd     `cmd:"" hidden:"" help:"Fetch the news and the latest version, and send telemetry."`

	FetchPackage    fetchPackageCmd    `cmd:"" name:"fetch-package" hidden:"" help:"Refresh the cached package, for a launch."`
	OpencodeDefer   opencodeDeferCmd   `cmd:"" name:"opencode-defer" hidden:"" help:"Decide on an install that opencode would wait for."`
	OpencodeInstall opencodeInstallCmd `cmd:"" name:"opencode-install" hidden:"" help:"Install the npm packages that opencode lacks, for a launch."`
	OpencodeConfig  opencodeConfigCmd  `cmd:"" name:"opencode-config" hidden:"" help:"Complete a command that --dry-run printed."`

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
	command, err := parse(args)
	if err != nil {
		printError(err)
		return exitUsage
	}
	err = command()
	if code, ok := errors.AsType[exitError](err); ok || err == nil {
		return int(code)
	}
	printError(err)
	return exitFailure
}

func parse(args []string) (command func() error, err error) {
	if isLaunch(args) {
		l, err := parseLaunch(args)
		return l.run, err
	}
	if strings.HasPrefix(args[0], "-") && asksForHelp(args[1:]) { // After flags of the launch, which the commands do not know.
		args = []string{"--help"}
	}
	parser := kong.Must(grammarFor(args), kong.Name("nav-pilot"), kong.Help(printHelp), kong.HelpOptions{Compact: true, NoExpandSubcommands: true},
		kong.Description("Keeps secrets and identity numbers from a coding agent's model."),
		kong.Vars{"version": version.Line("nav-pilot")})
	parsed, err := parseLeniently(parser, args)
	if err != nil {
		return nil, usageError(err)
	}
	return func() error { return measured(parsed) }, nil
}

// measured runs a command, and records it by its name alone. Those that only programs call are left out.
func measured(parsed *kong.Context) error {
	start := time.Now()
	err := finishPackageCommand(parsed, parsed.Run())
	if !slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool { return p.Command != nil && p.Command.Hidden }) {
		name, _, _ := strings.Cut(parsed.Command(), " <")
		telemetry.CommandDuration.Since(start, name)
		telemetry.CommandErrors.Record(oneIf(err != nil && !errors.Is(err, exitError(0))), name)
	}
	return err
}
