package main

import (
	"errors"
	"fmt"
	"os"
	"text/tabwriter"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/models"
)

type modelsCmd struct {
	Words  []string `arg:"" optional:"" help:"List only the models that have all these words."`
	Client string   `placeholder:"NAME" help:"Ask copilot, opencode or pi, rather than your own client."`
	JSON   bool     `help:"Print JSON."`
}

func (modelsCmd) Help() string {
	return "Your subscription decides which of them you may use.\n\nExample:\n\n  nav-pilot models claude opus"
}

func (c modelsCmd) Validate() error { return config.Overrides{"client": c.Client}.Check() }

func (c modelsCmd) Run() error {
	settings, err := config.Load(config.Overrides{"client": c.Client})
	printWarnings(settings.Warnings...)
	if err != nil {
		return err
	}
	list := models.Matching(listModels(settings), c.Words)
	switch {
	case c.JSON:
		return writeJSON(list)
	case len(list) == 0:
		return hint.With(errors.New("no model has all those words"), "list them all with: nav-pilot models --client "+settings.Client)
	}
	return printModels(settings, list)
}

func listModels(settings config.Settings) []models.Model {
	list, reason := models.List(settings)
	printWarnings(reason, models.Check(settings))
	return list
}

func printModels(settings config.Settings, list []models.Model) error {
	fmt.Printf("Models for %s:\n", settings.Client)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, model := range list {
		mark := " "
		if model.Chosen {
			mark = "*"
		}
		fmt.Fprintf(table, "%s %s\t%s\n", mark, model.ID, model.Label)
	}
	fmt.Fprintln(table, "\nChoose one with: nav-pilot config set model ID")
	return table.Flush()
}
