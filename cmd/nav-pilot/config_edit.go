package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/models"
	"nav-pilot/lib/wire"
)

type configInitCmd struct{}

func (configInitCmd) Help() string { return "Example:\n\n  nav-pilot config init" }

func (configInitCmd) Run() error {
	path, err := config.Path()
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err == nil {
		return hint.With(fmt.Errorf("%s exists already, and is left as it is", path), "change it with: nav-pilot config set KEY VALUE")
	}
	if err := config.Apply(); err != nil {
		return err
	}
	fmt.Println("Created", path)
	return nil
}

// keyAndValues takes values as they are typed, since a pattern may start with a dash.
type keyAndValues struct {
	Key    string   `arg:"" help:"The setting's name."`
	Values []string `arg:"" name:"value" passthrough:"all" help:"The value. A list takes several."`
}

func (c keyAndValues) values() []string {
	if len(c.Values) > 1 && c.Values[0] == "--" {
		return c.Values[1:]
	}
	return c.Values
}

// Validate keeps a flag that follows the value from being saved as one more.
func (c keyAndValues) Validate() error {
	isFlag := func(value string) bool { return strings.HasPrefix(value, "-") }
	if len(c.Values) > 1 && c.Values[0] != "--" && slices.ContainsFunc(c.Values[1:], isFlag) {
		return errors.New("no flag may follow a value; put -- before values that start with a dash")
	}
	return nil
}

// each saves one edit for each value.
func (c keyAndValues) each(edit func(key, value string) config.Edit) error {
	var edits []config.Edit
	for _, value := range c.values() {
		edits = append(edits, edit(c.Key, value))
	}
	return saveSetting(c.Key, edits...)
}

type configSetCmd struct{ keyAndValues }

func (configSetCmd) Help() string { return "Example:\n\n  nav-pilot config set model claude-opus-4.8" }

func (c configSetCmd) Run() error { return saveSetting(c.Key, config.Setting(c.Key, c.values()...)) }

type configAddCmd struct{ keyAndValues }

func (configAddCmd) Help() string {
	return "Example:\n\n  nav-pilot config add redact_patterns 'acme_[0-9a-f]{32}'"
}

func (c configAddCmd) Run() error { return c.each(config.Adding) }

type configRemoveCmd struct{ keyAndValues }

func (configRemoveCmd) Help() string {
	return "Example:\n\n  nav-pilot config remove redact_allow_kinds h-number"
}

func (c configRemoveCmd) Run() error { return c.each(config.Removing) }

type configUnsetCmd struct {
	Key string `arg:"" help:"The setting's name."`
}

func (configUnsetCmd) Help() string { return "Example:\n\n  nav-pilot config unset source" }

func (c configUnsetCmd) Run() error { return saveSetting(c.Key, config.Unsetting(c.Key)) }

// saveSetting applies the edits to one key, says what holds now, and keeps the hooks in step.
func saveSetting(name string, edits ...config.Edit) error {
	if err := config.Apply(edits...); err != nil {
		return err
	}
	settings, loadErr := config.Load(nil)
	key, unknown := config.Lookup(name)
	value, origin := any(nil), settings.Origin(key.Name)
	if unknown == nil {
		value = key.Value(settings)
	}
	switch list, isList := value.([]string); {
	case unknown != nil:
		fmt.Println("Removed", name)
	case isList: // Its values may be sensitive, and this line may end up in a log.
		fmt.Printf("Values in %s: %d\n", key.Name, len(list))
	case origin == config.FromEnv && key.Env != "":
		fmt.Printf("Saved %s, but %s in your shell beats it.\n", key.Name, key.Env)
	case value == "":
		fmt.Println(key.Name, "is not set")
	default:
		fmt.Printf("%s = %s (%s)\n", key.Name, config.Text(value), origin)
	}
	printWarnings(append(settings.Warnings, loadErr)...)
	if key.Name == "model" {
		printWarnings(models.Check(settings))
	}
	if key.Hooks && loadErr == nil {
		return passToHooks(key)
	} else if key.Hooks {
		printWarnings(errors.New("the hooks keep their old settings until the file is mended"))
	}
	return nil
}

func passToHooks(key config.Key) error {
	if dir, err := wire.HooksDir(); key.Group == config.GroupGuards && err == nil && !wire.Inspect(dir, wire.Settings{}).Installed {
		fmt.Println("It holds from the next launch. To guard a plain copilot too, run: nav-pilot hooks install")
	}
	return refreshHooks()
}

// refreshHooks rewrites the hook file if there is one, since a plain copilot has no launch to do it.
func refreshHooks() error {
	dir, settings, err := hookSettings(true)
	if err == nil && wire.Inspect(dir, settings).Installed {
		var changes wire.Changes
		if changes, err = wire.Install(dir, settings); changes.Written || len(changes.Cleared) > 0 {
			fmt.Printf("Updated %s. Restart any client that is running.\n", changes.File)
		}
	}
	if err != nil {
		return fmt.Errorf("the setting is saved, but the hooks do not have it yet: %w", err)
	}
	return nil
}
