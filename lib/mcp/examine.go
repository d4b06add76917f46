package mcp

import (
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
	on := in.run(append(s.clients(client.Copilot, client.Pi), entries.Opencode{Place: s.Place, V2: opencode2}))
	if len(on) > 0 {
		if doubt != nil && cache.Due() { // No launch has started the fetch.
			doubt = hint.With(doubt, "run: nav-pilot mcp refresh")
		}
		in.addDoubt(doubt)
	}
	return len(on), in.problems
}
