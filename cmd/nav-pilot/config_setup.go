package main

import (
	"errors"
	"fmt"
	"os"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/prompt"
	"nav-pilot/lib/wizard"
)

type configSetupCmd struct {
	Force    bool `short:"f" help:"Suggest the defaults, rather than your present answers."`
	Advanced bool `help:"Also ask for the model, mode, effort, context, login and upgrades."`
}

func (configSetupCmd) Help() string { return "Example:\n\n  nav-pilot config setup --advanced" }

func (c configSetupCmd) Run() error {
	asker := prompt.Terminal()
	if asker == nil {
		return hint.With(errors.New("config setup asks questions, and there is no terminal"), "run: nav-pilot config set KEY VALUE")
	}
	saved, err := config.Load(nil)
	if err != nil {
		return err
	}
	presets := saved
	if c.Force && saved.FileExists {
		presets = config.Defaults()
		presets.Client = config.NewUsersClient()
	}
	return runWizard(asker, presets, saved, c.Advanced)
}

// firstRun runs the wizard for a user who has a terminal and no settings file yet.
// A launch calls it before it loads the settings. The client that the launch names, if any, is the one suggested.
func firstRun(client string) error {
	asker := prompt.Terminal()
	if asker == nil {
		return nil
	}
	path, err := config.Path()
	if _, statErr := os.Stat(path); err != nil || !errors.Is(statErr, os.ErrNotExist) {
		return err
	}
	settings, err := config.Load(config.Overrides{"client": client})
	if err != nil {
		return err
	}
	fmt.Fprintln(asker.Out, "Welcome to nav-pilot. Three questions first; Enter takes the suggested answer.")
	return runWizard(asker, settings, settings, false)
}

func runWizard(asker *prompt.Asker, presets, saved config.Settings, advanced bool) error {
	edits, err := wizard.Ask(asker, presets, saved, advanced)
	if err != nil {
		return err
	}
	if err := config.Apply(edits...); err != nil {
		return err
	}
	fmt.Fprintf(asker.Out, "\nSaved in %s. `nav-pilot config` shows every setting.\n", saved.File)
	return refreshHooks()
}
