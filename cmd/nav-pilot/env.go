package main

import (
	"fmt"
	"os"

	"mvdan.cc/sh/v3/syntax"

	"nav-pilot/lib/client"
	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
)

type envCmd struct{}

func (envCmd) Help() string {
	return "A launch sets this by itself. Folders that the variable has already stay in it.\n\nExample:\n\n  eval \"$(nav-pilot env)\""
}

func (envCmd) Run() error {
	const name = client.InstructionsVariable
	home, err := config.Home()
	if err != nil {
		return err
	}
	value, err := syntax.Quote(client.InstructionDirs(home, os.Getenv(name)), syntax.LangPOSIX)
	if err != nil {
		return hint.With(fmt.Errorf("cannot write %s for a shell: %w", name, err), "use folders without control characters in their names")
	}
	fmt.Printf("export %s=%s\n", name, value)
	return nil
}
