package mcp

import (
	"errors"
	"slices"
	"strings"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/registry"
)

// keepChoices turns off, for one run, the tools that a project has no say over:
// a host-exec tool that the user has not turned on, and any that the user turned
// off and a wide rule of the project's would turn on in passing.
func (s Setup) keepChoices(in *client.Input, c entries.Client, r *registry.Registry, all []configured) {
	all = slices.DeleteFunc(slices.Clone(all), func(c configured) bool {
		return !c.listed() || c.Scope != entries.Project && c.Overruled == nil
	})
	if len(all) == 0 {
		return
	}
	var own []configured
	if editor, err := c.Open(); err == nil {
		own = matched(r, editor.Entries())
	}
	var ids, told []string
	for _, entry := range all {
		for _, tool := range entry.server.Tools {
			unwanted := entry.Overruled != nil && entry.Overruled(tool.Name)
			if tool.Class == registry.HostExec && entry.Allows(tool.Name) && !slices.ContainsFunc(own, func(mine configured) bool {
				return mine.server == entry.server && mine.Allows(tool.Name)
			}) {
				unwanted, told = true, append(told, tool.Name)
			}
			if unwanted {
				ids = append(ids, entry.ToolID(tool.Name))
			}
		}
	}
	switch {
	case len(ids) == 0:
	case c.Name() == client.Opencode:
		in.OpencodeConfig = append(in.OpencodeConfig, entries.DenyOverlay(ids))
	case c.Name() == client.Pi:
		excludeInPi(in, ids)
	default:
		for _, id := range ids {
			in.Flags = append(in.Flags, "--deny-tool="+id)
		}
	}
	if len(told) > 0 {
		s.Warn(hint.With(errors.New("MCP tools that this project turns on stay off, since they run outside the sandbox: "+commas(told)),
			"if you want them, run: nav-pilot mcp enable NAME --tools TOOLS --allow-host-exec"))
	}
}

// excludeInPi joins the user's own list if there is one, since pi keeps only the last.
func excludeInPi(in *client.Input, ids []string) {
	list := strings.Join(ids, ",")
	in.Flags = append(in.Flags, "--exclude-tools", list)
	for i := 1; i < len(in.Args); i++ {
		if in.Args[i-1] == "--exclude-tools" || in.Args[i-1] == "-xt" {
			in.Args[i] += "," + list
		}
	}
}
