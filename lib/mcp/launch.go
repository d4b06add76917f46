package mcp

import (
	"errors"
	"fmt"
	"slices"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/wire"
)

// Launch adds to a launch what turns unlisted servers off and opens the approved hosts.
// It reads the cache alone, and reports whether that is due for a refresh. The bridge may be nil.
func (s Setup) Launch(in *client.Input, bridge *wire.Bridge, self string) (due bool, err error) {
	opencode := entries.Opencode{Place: s.Place, V2: in.Opencode2()}
	var c entries.Client = opencode
	if in.Settings.Client != client.Opencode {
		c = s.clients(in.Settings.Client)[0]
	}
	isOpencode, isCopilot := c.Name() == client.Opencode, c.Name() == client.Copilot
	list, err := c.Entries()
	if err != nil && !isCopilot {
		s.Warn(hint.With(fmt.Errorf("some MCP servers may be unchecked: %w", err), "mend the file"))
	}
	if len(list) == 0 && !isOpencode { // opencode may have servers that only it can see.
		return false, nil
	}
	cache := registry.Cached(s.dir(), targetsOf(list)...)
	if len(list) == 0 && cache.Registry == nil {
		return opencode.HasMarks() && cache.Due(), nil
	}
	all := matched(cache.Registry, list)
	g := guard{bridge: bridge, self: self, entries: all}
	switch doubt := cache.Doubt(); {
	case isCopilot: // There GitHub enforces.
	case doubt != nil:
		if slices.ContainsFunc(list, func(e entries.Entry) bool { return !e.Off }) {
			s.Warn(fmt.Errorf("no MCP server is checked or turned off in this session: %w", doubt))
		}
	case !cache.Registry.AllowAll:
		g.blocked = filter(all, func(c configured) bool { return !c.listed() })
		if err := s.turnOff(in, c, g.blocked); err != nil {
			return false, err
		}
		if isOpencode && bridge != nil {
			g.screen(cache)
		} else if isOpencode && (opencode.HasMarks() || slices.ContainsFunc(g.blocked, configured.managed)) {
			s.Warn(errors.New("without plugins, an unlisted MCP server may start if it comes from {env:…}, {file:…} or an administrator's file"))
		}
	}
	g.refuse(s.keepChoices(in, c, cache.Registry, all))
	approved, err := s.openHosts(hostsOf(all), false)
	s.Warn(err)
	// Which of them have private addresses is not known without the network.
	in.Grants.PrivateHosts = append(in.Grants.PrivateHosts, approved...)
	return cache.Due(), nil
}

// targetsOf is never empty, since that would ask the cache for every server.
func targetsOf(list []entries.Entry) []registry.Target {
	targets := []registry.Target{{}}
	for _, e := range list {
		targets = append(targets, e.Target)
	}
	return targets
}

// turnOff also takes the entries that are off already, since they can be connected in the session.
func (s Setup) turnOff(in *client.Input, c entries.Client, unlisted []configured) error {
	if len(unlisted) == 0 {
		return nil
	}
	var off []entries.Entry
	for _, entry := range unlisted {
		off = append(off, entry.Entry)
	}
	switch c := c.(type) {
	case entries.Opencode:
		in.OpencodeConfig = append(in.OpencodeConfig, c.Overlay(off))
	case entries.Pi:
		if err := turnOffInPi(in, c, off); err != nil {
			return err
		}
	}
	if wereOn := filter(unlisted, func(c configured) bool { return !c.Off }); len(wereOn) > 0 {
		s.Warn(hint.With(errors.New("MCP servers turned off for this session (not in Nav's MCP registry): "+namesOf(wereOn)),
			"to see why, and the approved servers, run: nav-pilot mcp list"))
	}
	return nil
}

// Refresh fetches the registry into the cache, for the next launch.
func (s Setup) Refresh() error {
	cache := registry.Refresh(s.dir())
	if err := cache.Err(); err != nil {
		return err
	}
	if cache.Unsaved != nil {
		return hint.With(fmt.Errorf("the registry was fetched, but cannot be kept for a launch: %w", cache.Unsaved), "make "+s.dir()+" writable")
	}
	s.say("Fetched %d servers from %s.", len(cache.Registry.Servers), cache.Registry.URL)
	return nil
}
