package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"nav-pilot/lib/config"
	"nav-pilot/lib/local"
	"nav-pilot/lib/local/machine"
	"nav-pilot/lib/local/manifest"
)

type localModelsCmd struct{}

func (localModelsCmd) Help() string { return "Example:\n\n  nav-pilot alpha local models" }

func (localModelsCmd) Run() error {
	managed, err := openManaged()
	if err != nil {
		return err
	}
	choice, err := managed.Choice()
	printWarnings(choice.Note, err)
	list := managed.Manifest.Offered()
	if err == nil && !slices.ContainsFunc(list, func(model manifest.Model) bool { return model.ID == choice.ID }) {
		replaced := choice.Model
		replaced.Key, replaced.RecommendedFor = replaced.ID, nil
		list = append(list, replaced)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  KEY\tSIZE\tCONTEXT\tANSWER\tFOR\tSTATE")
	for _, model := range list {
		mark, limits := " ", model.Params.Limits()
		if model.ID == choice.ID {
			mark = "*"
		}
		fmt.Fprintf(table, "%s %s\t%g GB\t%d\t%d\t%s\t%s\n", mark, model.Key, model.WeightsGB, limits.Context, limits.Output,
			cmp.Or(strings.Join(model.RecommendedFor, ", "), "-"), stateOf(managed, model))
	}
	fmt.Fprintln(table, "\n* is what the server loads. Choose with: nav-pilot alpha local use KEY")
	return table.Flush()
}

func stateOf(managed *local.Managed, model manifest.Model) string {
	states := []string{"not downloaded"}
	if record := managed.Server.Read(); record.Running() && record.Model == model.ID {
		states[0] = "running"
	} else if managed.Weights.Has(model) {
		states[0] = "downloaded"
	}
	if model.Default {
		states = append(states, "default")
	}
	if machine.CheckMemory(model) != nil {
		states = append(states, fmt.Sprintf("needs %g GB RAM", model.MinRAMGB))
	}
	return strings.Join(states, ", ")
}

type localUseCmd struct {
	Key string `arg:"" help:"A key from nav-pilot alpha local models, or a model's id."`
}

func (localUseCmd) Help() string { return "Example:\n\n  nav-pilot alpha local use KEY" }

func (c localUseCmd) Run() error {
	managed, err := openManaged()
	if err != nil {
		return err
	}
	model, err := managed.Manifest.Find(c.Key)
	if err != nil {
		return err
	}
	printWarnings(machine.CheckMemory(model))
	next := "Download and start it with: nav-pilot alpha local init"
	if record := managed.Server.Read(); record.Running() && record.Model == model.ID {
		next = "It is running."
	} else if managed.Weights.Has(model) {
		next = "Load it with: nav-pilot alpha local restart"
	}
	return saveLocal(fmt.Sprintf("The chosen model is %s. %s", model.ID, next), config.Setting("local_model", model.ID))
}

type localPurgeCmd struct {
	All bool `help:"Take every model, and not only the chosen one and those that have been replaced."`
	Yes bool `short:"y" help:"Stop the server and delete."`
}

func (localPurgeCmd) Help() string { return "Example:\n\n  nav-pilot alpha local purge --all --yes" }

func (c localPurgeCmd) Run() error {
	managed, err := openManaged()
	if err != nil {
		return err
	}
	removals := managed.Removals(c.All)
	if kept := len(managed.Removals(true)) - len(removals); kept > 0 {
		defer fmt.Printf("Other models stay (%d). --all takes them too.\n", kept)
	}
	if len(removals) == 0 {
		fmt.Println("There is nothing to delete.")
		return nil
	}
	var total int64
	for _, removal := range removals {
		fmt.Printf("%9s  %s\n", machine.Size(removal.Bytes), removal.What)
		total += removal.Bytes
	}
	fmt.Printf("%9s  in all, under %s\n", machine.Size(total), managed.Server)
	if !c.Yes {
		fmt.Println("Nothing was deleted. Add --yes to delete it.")
		return nil
	}
	if err := managed.Purge(context.Background(), c.All); err != nil {
		return err
	}
	if managed.Settings.LocalEnabled && managed.Settings.LocalEndpoint == "" {
		return saveLocal("Deleted. The local model is off.", config.Setting("local_enabled", "false"))
	}
	fmt.Println("Deleted.")
	return nil
}
