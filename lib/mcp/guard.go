package mcp

import (
	"slices"
	"strings"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/wire"
)

// GuardHook is the name under which nav-pilot hook serves [Guard].
const GuardHook = "mcp-guard"

const (
	unlistedRefusal = "nav-pilot refused this call, because the tool's MCP server is not in Nav's MCP registry. " +
		"Do not try it again. Tell the user, who can see the approved servers with: nav-pilot mcp list"
	hostExecRefusal = "nav-pilot refused this call, because the tool runs outside the sandbox and the user has not said yes to that. " +
		"Do not try it again. Tell the user, who can allow it with: nav-pilot mcp enable"
)

// guard gives the bridge its part: what the client's config does not hold back.
type guard struct {
	bridge *wire.Bridge
	self   string

	// blocked are those of the entries that the launch turns off.
	entries, blocked []configured
}

// refuse puts [Guard] in the bridge, for a blocked server that gets connected
// after all, and a barred tool that some rule turns on.
func (g guard) refuse(barred []string) {
	if g.bridge == nil || len(g.blocked)+len(barred) == 0 {
		return
	}
	off, on := prefixesOf(g.blocked), prefixesOf(filter(g.entries, configured.listed))
	// A prefix or an id has only letters, digits, _ and -. Calls of other tools start no process.
	patterns := slices.Clone(barred)
	for _, prefix := range off {
		patterns = append(patterns, prefix+".*")
	}
	words := []string{"off=" + strings.Join(off, ","), "on=" + strings.Join(on, ","), "barred=" + strings.Join(barred, ",")}
	g.bridge.Commands[hook.PreToolUse] = slices.Insert(g.bridge.Commands[hook.PreToolUse], 0, wire.Command{
		Argv:  append([]string{g.self, "hook", GuardHook}, words...),
		Tools: strings.Join(patterns, "|"), Deadline: deadline, Fallback: unlistedRefusal,
	})
}

// deadline is how many milliseconds the bridge gives one of our commands.
const deadline = 10_000

func prefixesOf(list []configured) (prefixes []string) {
	for _, c := range list {
		prefixes = append(prefixes, c.ToolPrefix())
	}
	return prefixes
}

// Guard returns the filter that refuses calls of MCP tools. It takes the prefixes of the blocked and
// the listed servers' tools, and the ids of the host-exec tools without a yes, with commas between.
func Guard(off, on, barred string) hook.Filter {
	return func(p *hook.Payload) error {
		listed := strings.Split(on, ",")
		owner := entries.Owner(p.Tool(), append(strings.Split(off, ","), listed...))
		switch {
		case owner == "":
		case !slices.Contains(listed, owner):
			p.Deny(unlistedRefusal)
		case slices.Contains(strings.Split(barred, ","), p.Tool()):
			p.Deny(hostExecRefusal)
		}
		return nil
	}
}
