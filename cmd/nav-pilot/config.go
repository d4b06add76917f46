package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"nav-pilot/lib/config"
)

type configCmd struct {
	Show     configShowCmd     `cmd:"" default:"withargs" help:"Print every setting, and where its value came from."`
	Get      configGetCmd      `cmd:"" help:"Print one setting's value."`
	Set      configSetCmd      `cmd:"" help:"Save a setting."`
	Unset    configUnsetCmd    `cmd:"" help:"Go back to a setting's default."`
	Add      configAddCmd      `cmd:"" help:"Add a value to a list."`
	Remove   configRemoveCmd   `cmd:"" help:"Take a value out of a list."`
	Explain  configExplainCmd  `cmd:"" help:"Describe one setting, or all."`
	Validate configValidateCmd `cmd:"" help:"Check the file's syntax, keys and values. Exits 1 if any is wrong."`
	Setup    configSetupCmd    `cmd:"" help:"Answer a few questions, in a terminal."`
	Sandbox  configSandboxCmd  `cmd:"" help:"Set the level of the cplt sandbox."`
	Init     configInitCmd     `cmd:"" help:"Create the file, with every setting as a comment."`
	Path     configPathCmd     `cmd:"" help:"Print the file's path."`
}

func (configCmd) Help() string {
	return "The settings are in ~/.nav-pilot/config.toml, or where NAV_PILOT_CONFIG points. " +
		"A flag beats the file, and the file beats the default.\n\n" +
		"Example:\n\n  nav-pilot config set client opencode"
}

type configShowCmd struct {
	JSON bool `help:"Print JSON."`
}

func (configShowCmd) Help() string { return "Example:\n\n  nav-pilot config show --json" }

func (c configShowCmd) Run() error {
	settings, err := config.Load(nil)
	printWarnings(settings.Warnings...)
	if err != nil {
		return err
	}
	if c.JSON {
		origins := map[string]config.Origin{}
		document := map[string]any{"file": settings.File, "origins": origins}
		for _, key := range config.Keys() {
			document[key.Name], origins[key.Name] = key.Value(settings), settings.Origin(key.Name)
		}
		return writeJSON(document)
	}
	if settings.FileExists {
		fmt.Printf("%s\n\n", settings.File)
	} else {
		fmt.Printf("%s does not exist yet.\n\n", settings.File)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, key := range config.Keys() {
		fmt.Fprintf(table, "%s\t%-16s (%s)\n", key.Name, orUnset(key.Value(settings)), settings.Origin(key.Name))
	}
	return table.Flush()
}

func orUnset(value any) string {
	if value == nil || value == "" {
		return "-"
	}
	return config.Text(value)
}

type configGetCmd struct {
	Key  string `arg:"" help:"The setting's name."`
	JSON bool   `help:"Print JSON."`
}

func (configGetCmd) Help() string {
	return "A list is printed one value a line.\n\nExample:\n\n  nav-pilot config get client"
}

func (c configGetCmd) Run() error {
	key, err := config.Lookup(c.Key)
	if err != nil {
		return err
	}
	settings, err := config.Load(nil)
	printWarnings(settings.Warnings...)
	if err != nil {
		return err
	}
	value := key.Value(settings)
	if c.JSON {
		return writeJSON(map[string]any{"key": key.Name, "value": value, "origin": settings.Origin(key.Name)})
	}
	lines, isList := value.([]string)
	if !isList {
		lines = []string{config.Text(value)}
	}
	for _, line := range lines {
		fmt.Println(line)
	}
	return nil
}

type configExplainCmd struct {
	Key string `arg:"" optional:"" help:"The setting's name."`
}

func (configExplainCmd) Help() string { return "Example:\n\n  nav-pilot config explain model" }

func (c configExplainCmd) Run() error {
	// This is where a user with a bad file looks for help, so a bad file does not stop it.
	settings, loadErr := config.Load(nil)
	if c.Key == "" {
		for i, key := range config.Keys() {
			if i > 0 {
				fmt.Println()
			}
			explain(key, settings)
		}
		printWarnings(loadErr)
		return nil
	}
	key, err := config.Lookup(c.Key)
	if err != nil {
		return err
	}
	explain(key, settings)
	printWarnings(loadErr)
	if key.Name == "model" {
		fmt.Println()
		return printModels(settings, listModels(settings))
	}
	return nil
}

func explain(key config.Key, settings config.Settings) {
	fmt.Println(key.Name)
	line := " "
	for word := range strings.FieldsSeq(key.Help) {
		if len(line)+len(word) >= 80 {
			fmt.Println(line)
			line = " "
		}
		line += " " + word
	}
	fmt.Printf("%s\n  Values:  %s\n  Default: %s\n", line, key.Takes(), orUnset(key.Default))
	if key.Flag != "" {
		fmt.Printf("  Flag:    %s\n", key.FlagText())
	}
	fmt.Printf("  Now:     %s (%s)\n", orUnset(key.Value(settings)), settings.Origin(key.Name))
}

type configValidateCmd struct {
	JSON bool `help:"Print JSON."`
}

func (configValidateCmd) Help() string {
	return "Example:\n\n  NAV_PILOT_CONFIG=team.toml nav-pilot config validate"
}

func (c configValidateCmd) Run() error {
	settings, err := config.Load(nil)
	problems := unjoin(err)
	for _, warning := range settings.Warnings {
		if errors.Is(warning, config.ErrNoVersion) {
			printWarnings(warning)
		} else {
			problems = append(problems, warning)
		}
	}
	switch {
	case c.JSON:
		err := writeJSON(map[string]any{
			"ok": len(problems) == 0, "file": settings.File, "exists": settings.FileExists, "problems": problemsAsJSON(problems),
		})
		if err == nil && len(problems) > 0 {
			return exitError(exitFailure)
		}
		return err
	case len(problems) > 0:
		return errors.Join(problems...)
	case settings.FileExists:
		fmt.Println(settings.File, "is valid.")
	default:
		fmt.Println(settings.File, "does not exist, so the defaults hold.")
	}
	return nil
}

type configPathCmd struct{}

func (configPathCmd) Help() string { return "Example:\n\n  $EDITOR \"$(nav-pilot config path)\"" }

func (configPathCmd) Run() error {
	path, err := config.Path()
	if err == nil {
		fmt.Println(path)
	}
	return err
}
