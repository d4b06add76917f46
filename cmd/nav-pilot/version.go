package main

import (
	"fmt"

	"nav-pilot/lib/version"
)

type versionCmd struct{}

func (versionCmd) Run() error {
	fmt.Println("nav-pilot", version.String())
	return nil
}
