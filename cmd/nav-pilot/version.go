package main

import (
	"fmt"

	"nav-pilot/lib/version"
)

type versionCmd struct{}

func (versionCmd) Help() string { return "Example:\n\n  nav-pilot version" }

func (versionCmd) Run() error {
	fmt.Println(version.Line("nav-pilot"))
	return nil
}
