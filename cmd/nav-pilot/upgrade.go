package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"nav-pilot/lib/address"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/program"
	"nav-pilot/lib/upgrade"
	"nav-pilot/lib/version"
)

type upgradeCmd struct {
	DryRun bool `short:"n" help:"Only look. Exits 1 if there is a newer version."`
}

func (upgradeCmd) Help() string {
	return "All five binaries are replaced, or none. To upgrade unasked, set auto_update.\n\nExample:\n\n  nav-pilot upgrade --dry-run"
}

func (c upgradeCmd) Run() error {
	dir, err := ownFolder()
	if err != nil {
		return err
	}
	if command := upgrade.Owner(dir); command != "" && !c.DryRun {
		fmt.Println("A package manager owns this nav-pilot. Upgrade it with:", command)
		return nil
	}
	if address.Releases == "" {
		return hint.With(address.Missing("releases", "RELEASES_URL"), "upgrade in your clone with: git pull && make install")
	} else if version.String() == version.Development {
		return hint.With(errors.New("a development build has no version to compare"), "build it with: make install")
	}
	release, err := upgrade.Refresh(context.Background(), address.Releases)
	switch {
	case err != nil:
		return err
	case upgrade.Behind(version.String(), release.Version) == 0:
		fmt.Println("nav-pilot", version.String(), "is up to date.")
		return nil
	case c.DryRun:
		fmt.Println(upgradeNotice(release.Version))
		return exitError(exitFailure)
	}
	fmt.Fprintln(os.Stderr, "Downloading nav-pilot", release.Version)
	if err := upgrade.Install(context.Background(), release, dir); err != nil {
		return fmt.Errorf("nothing was upgraded: %w", err)
	}
	fmt.Println("Upgraded to nav-pilot", release.Version, "in", dir)
	return nil
}

func upgradeNotice(latest string) string {
	command := "nav-pilot upgrade"
	if dir, err := ownFolder(); err == nil && upgrade.Owner(dir) != "" {
		command = upgrade.Owner(dir)
	}
	return fmt.Sprintf("nav-pilot %s is out, and you have %s. Run: %s", latest, version.String(), command)
}

// ownFolder returns where the running binary really is, past any links.
func ownFolder() (string, error) {
	self, err := program.Self()
	return filepath.Dir(self), err
}
