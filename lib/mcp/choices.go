package mcp

import (
	"fmt"
	"slices"
	"strings"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/registry"
)

// keepChoices turns off, for one run, the tools that would come on behind the user's back: a host-exec
// tool without their yes, and any that they turned off and a wide rule of the project's would turn on.
// It returns the ids of all host-exec tools without a yes, also of those that seem to be off.
func (s Setup) keepChoices(in *client.Input, c entries.Client, r *registry.Registry, all []configured) (barred []string) {
	all = filter(all, configured.listed)
	var own []configured
	if slices.ContainsFunc(all, func(c configured) bool { return c.server.ToolNames(registry.HostExec) != nil }) {
		own = ownEntries(c, r, all)
	}
	var denied []string
	for _, entry := range all {
		unapproved := slices.DeleteFunc(entry.server.ToolNames(registry.HostExec), among(s.approvedHostExec(entry, own)))
		barred = append(barred, entry.toolIDs(unapproved)...)
		unwanted := filter(unapproved, entry.Allows)
		if len(unwanted) > 0 && !entry.Off {
			s.warnOfHostExec(entry, unwanted, own)
		}
		if entry.Overruled != nil {
			unwanted = append(unwanted, filter(entry.server.ToolNames(registry.Classes()...), entry.Overruled)...)
		}
		denied = append(denied, entry.toolIDs(unwanted)...)
	}
	deny(in, slices.Compact(slices.Sorted(slices.Values(denied))))
	return barred
}

// ownEntries returns the entries as the user's own files have them.
func ownEntries(c entries.Client, r *registry.Registry, all []configured) []configured {
	if editor, err := c.Open(); err == nil {
		return matched(r, editor.Entries())
	}
	// A client takes some files that cannot be edited.
	return filter(all, func(c configured) bool { return c.Scope == entries.User && c.Overruled == nil })
}

func (c configured) toolIDs(tools []string) (ids []string) {
	for _, tool := range tools {
		ids = append(ids, c.ToolID(tool))
	}
	return ids
}

// approvedHostExec returns the server's host-exec tools that the user's own entries offer, with their yes.
// One that they have switched off gives no yes to a project that switches it on.
func (s Setup) approvedHostExec(entry configured, own []configured) (approved []string) {
	for _, c := range own {
		if c.server == entry.server && (!c.Off || entry.Off) {
			approved = append(approved, slices.DeleteFunc(c.offered(registry.HostExec), among(s.withoutYes(c)))...)
		}
	}
	return approved
}

func (s Setup) warnOfHostExec(entry configured, tools []string, own []configured) {
	wanted := slices.Concat(entry.offered(sandboxed()...), s.approvedHostExec(entry, own), tools)
	flags := []string{"--tools", strings.Join(wanted, ",")}
	if slices.ContainsFunc(own, func(c configured) bool { return c.server == entry.server && c.offersAll() }) {
		flags = []string{"--all-tools"}
	}
	s.Warn(hint.With(
		fmt.Errorf("tools of %s that run outside the sandbox stay off until you say yes: %s", entry.server.Name, commas(tools)),
		"if you want them, run: "+command("enable", entry.server.Name, entry.Entry, append(flags, "--allow-host-exec")...)))
}

// offersAll reports whether the entry also offers tools that the server adds later.
func (c configured) offersAll() bool { return c.Allows("") }

// deny takes tools from the model for one run.
func deny(in *client.Input, ids []string) {
	switch {
	case len(ids) == 0:
	case in.Settings.Client == client.Opencode:
		in.OpencodeConfig = append(in.OpencodeConfig, entries.DenyOverlay(ids))
	case in.Settings.Client == client.Pi:
		excludeInPi(in, ids)
	default:
		for _, id := range ids {
			in.Flags = append(in.Flags, "--deny-tool="+id)
		}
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
