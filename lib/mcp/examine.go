package mcp

import (
	"fmt"
	"slices"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/registry"
)

// Examine returns how many entries are on, and the problems that the next launch would
// meet. Unlike [Setup.List] it fetches nothing, writes nothing and starts no client.
func (s Setup) Examine(opencode2 bool) (count int, problems []Problem) {
	cache := registry.Cached(s.dir())
	doubt := cache.Doubt()
	in := inspection{Setup: s, registry: cache.Registry, enforced: doubt == nil && !cache.Registry.AllowAll}
	var on []configured
	for _, c := range append(s.clients(client.Copilot, client.Pi), entries.Opencode{Place: s.Place, V2: opencode2}) {
		list, err := c.Entries()
		in.addError("config", err)
		on = append(on, matched(cache.Registry, list)...)
	}
	if on = slices.DeleteFunc(on, func(c configured) bool { return c.Off }); len(on) > 0 && doubt != nil {
		if cache.Due() { // No launch has started the fetch.
			doubt = hint.With(doubt, "run: nav-pilot mcp refresh")
		}
		in.addError("registry", fmt.Errorf("no server is checked or turned off: %w", doubt))
	}
	in.askCplt(on)
	for _, c := range on {
		in.inspect(c, on)
	}
	guardPorts(in.problems)
	return len(on), in.problems
}
