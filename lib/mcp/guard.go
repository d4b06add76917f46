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

const refusal = "nav-pilot refused this call, because the tool's MCP server is not in Nav's MCP registry. " +
	"Do not try it again. Tell the user, who can see the approved servers with: nav-pilot mcp list"

// guard puts [Guard] in the bridge, for a server that gets connected after all.
type guard struct {
	bridge *wire.Bridge
	self   string
}

func (g guard) refuse(all []configured) {
	var on, off []string
	for _, c := range all {
		if c.listed() {
			on = append(on, c.ToolPrefix())
		} else {
			off = append(off, c.ToolPrefix())
		}
	}
	if g.bridge == nil {
		return
	}
	// A prefix has only letters, digits, _ and -. Calls of other tools start no process.
	g.bridge.Commands[hook.PreToolUse] = slices.Insert(g.bridge.Commands[hook.PreToolUse], 0, wire.Command{
		Argv:  []string{g.self, "hook", GuardHook, "off=" + strings.Join(off, ","), "on=" + strings.Join(on, ",")},
		Tools: "(?:" + strings.Join(off, "|") + ").*", Deadline: 10_000, Fallback: refusal,
	})
}

// Guard returns the filter that refuses the tools of blocked servers. It takes
// the prefixes of the blocked and the listed servers' tools, with commas between.
func Guard(off, on string) hook.Filter {
	return func(p *hook.Payload) error {
		listed := strings.Split(on, ",")
		owner := entries.Owner(p.Tool(), append(strings.Split(off, ","), listed...))
		if owner != "" && !slices.Contains(listed, owner) {
			p.Deny(refusal)
		}
		return nil
	}
}
