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

// Launch adds to a launch what turns unlisted servers off and opens the approved
// hosts. It reads the cache alone, and reports whether that is due for a refresh.
// With no server configured it does nothing. The bridge may be nil.
func (s Setup) Launch(in *client.Input, bridge *wire.Bridge, self string) (due bool, err error) {
	var c entries.Client = entries.Opencode{Place: s.Place, V2: in.Opencode2()}
	if in.Settings.Client != client.Opencode {
		c = s.clients(in.Settings.Client)[0]
	}
	enforces := c.Name() != client.Copilot // There GitHub does.
	list, err := c.Entries()
	if err != nil && enforces {
		s.Warn(hint.With(fmt.Errorf("some MCP servers may be unchecked: %w", err), "mend the file"))
	}
	if len(list) == 0 {
		return false, nil
	}
	var targets []registry.Target
	for _, e := range list {
		targets = append(targets, e.Target)
	}
	cache := registry.Cached(s.dir(), targets...)
	all := matched(cache.Registry, list)
	if doubt := cache.Doubt(); enforces && doubt == nil && !cache.Registry.AllowAll {
		if err := s.enforce(in, c, all, guard{bridge, self}); err != nil {
			return false, err
		}
	} else if enforces && doubt != nil && slices.ContainsFunc(list, func(e entries.Entry) bool { return !e.Off }) {
		s.Warn(fmt.Errorf("no MCP server is checked or turned off in this session: %w", doubt))
	}
	s.keepChoices(in, c, cache.Registry, all)
	approved, err := s.openHosts(hostsOf(all), false)
	s.Warn(err)
	// Which of them have private addresses is not known without the network.
	in.Grants.PrivateHosts = append(in.Grants.PrivateHosts, approved...)
	return cache.Due(), nil
}

// enforce turns off the unlisted entries, also those that are off already, since they can be connected in the session.
func (s Setup) enforce(in *client.Input, c entries.Client, all []configured, g guard) error {
	var off []entries.Entry
	var told, managed []configured
	for _, entry := range all {
		if entry.listed() {
			continue
		}
		if off = append(off, entry.Entry); entry.Scope == entries.Managed {
			managed = append(managed, entry)
		} else if !entry.Off {
			told = append(told, entry)
		}
	}
	if len(off) == 0 {
		return nil
	}
	switch c := c.(type) {
	case entries.Opencode:
		in.OpencodeConfig = append(in.OpencodeConfig, c.Overlay(off))
	case entries.Pi:
		if err := turnOffInPi(in, c, off); err != nil {
			return err
		}
	}
	g.refuse(all)
	if len(told) > 0 {
		s.Warn(hint.With(errors.New("MCP servers turned off for this session (not in Nav's MCP registry): "+namesOf(told)),
			"to see why, and the approved servers, run: nav-pilot mcp list"))
	}
	if len(managed) > 0 {
		s.Warn(fmt.Errorf("%s overrules a launch, so these unlisted MCP servers may start, though their tools are refused: %s", managed[0].File, namesOf(managed)))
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
