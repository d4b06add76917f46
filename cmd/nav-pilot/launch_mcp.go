package main

import (
	"path/filepath"

	"nav-pilot/lib/background"
)

// checkMCP goes between planning the bridge and writing it.
func (l *launch) checkMCP() error {
	if !l.Session() {
		return errSkipped
	}
	s := mcpSetup(l.Home, l.Project, l.Settings)
	if l.flags.DryRun {
		s.Asker = nil
	}
	due, err := s.Launch(&l.Input, l.bridge, filepath.Join(l.hooks.BinDir, "nav-pilot"))
	if due {
		printWarnings(background.Start("mcp", "refresh"))
	}
	return err
}
