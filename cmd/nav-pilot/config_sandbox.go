package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/client"
	"nav-pilot/lib/config"
	"nav-pilot/lib/cplt"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/nearest"
	"nav-pilot/lib/program"
	"nav-pilot/lib/prompt"
)

var sandboxLevels = [...]prompt.Option{
	{Name: cplt.Strict, Help: "The agent reaches only the hosts on a list"},
	{Name: "standard", Help: "cplt's default"},
	{Name: "permissive", Help: "Fewer limits than standard"},
	{Name: "full-trust", Help: "The fewest limits"},
}

type configSandboxCmd struct {
	Level string `arg:"" optional:"" help:"strict, standard, permissive or full-trust. Without it, a terminal asks and a script is told the level."`
}

func (configSandboxCmd) Help() string {
	return "For strict, the hosts that the clients and the agent package need are written to a list, and cplt is pointed at it.\n\n" +
		"Example:\n\n  nav-pilot config sandbox strict"
}

func (c configSandboxCmd) Run() error {
	dir, err := config.Dir()
	if err != nil {
		return err
	}
	sandbox := cplt.Config{Program: program.Find("cplt"), OurList: filepath.Join(dir, cplt.OurListName)}
	if sandbox.Program == "" {
		return hint.With(errors.New("the cplt sandbox is not installed"), cplt.InstallHint)
	}
	level := strings.ToLower(c.Level)
	if level == "" {
		if level, err = sandbox.Level(); err != nil {
			return err
		}
		asker := prompt.Terminal()
		if asker == nil {
			fmt.Println(level)
			return nil
		}
		if level, err = asker.One("How tight should the sandbox be?", sandboxLevels[:], level); err != nil {
			return err
		}
	}
	if err := checkLevel(level); err != nil {
		return err
	}
	if err := sandbox.SetLevel(level, client.Names()); err != nil {
		return err
	}
	fmt.Printf("The sandbox's level is %s, from the next launch on.\n", level)
	if level == cplt.Strict {
		printWarnings(oldKernel())
	}
	return describeHostList(sandbox, level)
}

func oldKernel() error {
	if kernel := client.Kernel(); kernel != (client.Version{}) && kernel.Before(client.PortRules) {
		return hint.With(fmt.Errorf("strict needs Linux 6.7 or newer, and this is %v", kernel),
			"upgrade the kernel, or run: nav-pilot config sandbox standard")
	}
	return nil
}

func checkLevel(level string) error {
	var names []string
	for _, option := range sandboxLevels {
		names = append(names, option.Name)
	}
	if slices.Contains(names, level) {
		return nil
	}
	advice := "choose one of " + strings.Join(names, ", ")
	if meant := nearest.Word(level, names); meant != "" {
		advice = "did you mean " + meant + "?"
	}
	return hint.With(errors.New("the sandbox has no such level"), advice)
}

func describeHostList(sandbox cplt.Config, level string) error {
	inForce, err := sandbox.HostList()
	switch ours := filepath.Clean(inForce) == sandbox.OurList; {
	case err != nil:
		return err
	case level == cplt.Strict && ours:
		fmt.Println("The agent reaches only the hosts in", inForce)
	case level == cplt.Strict:
		printWarnings(hint.With(fmt.Errorf("cplt keeps your own host list, %s", inForce), "see that it has the hosts in "+sandbox.OurList))
	case ours:
		printWarnings(hint.With(fmt.Errorf("cplt still allows only the hosts in %s", inForce),
			"to lift that, remove allowed_domains under [proxy] in ~/.config/cplt/config.toml"))
	}
	return nil
}
