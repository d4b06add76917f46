package mcp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/hosts"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/printable"
)

// Disable removes servers from one client, or with "" from all, and closes the
// hosts that no other entry needs. A name may also be that of an entry, so this
// works for an unlisted server, and without the registry.
func (s Setup) Disable(names []string, only string) (changes []Change, err error) {
	s.Edited = map[string]bool{}
	r, doubt := s.registry(nil)
	s.Warn(doubt)
	clients := s.clientsFor(only)
	var gone []configured
	for _, name := range names {
		found, failure := s.remove(r, name, clients)
		gone, err = append(gone, found...), errors.Join(err, failure)
	}
	var freed []string
	for _, c := range gone {
		change := Change{Server: c.Name, Client: c.Client, Action: removed, File: c.File}
		if c.server != nil {
			change.Server, freed = c.server.Name, append(freed, hosts.Of(c.server, c.Target).Hosts...)
		}
		s.say("%s: removed %s from %s; the file as it was is beside it, as .bak", c.Client, printable.Line(c.Name), c.File)
		changes = append(changes, change)
	}
	for _, c := range s.clientsFor("") {
		left, _ := c.Entries()
		if editor, err := c.Open(); err == nil { // The project may hide one of these, here.
			left = append(left, editor.Entries()...)
		}
		freed = hosts.Without(freed, hostsOf(matched(r, left)))
	}
	err = errors.Join(err, s.forgetHostExec(gone), s.closeHosts(freed))
	s.sayRestart(changes)
	return changes, err
}

func (s Setup) remove(r *registry.Registry, name string, clients []entries.Client) (gone []configured, err error) {
	var server *registry.Server
	unknown := hint.With(fmt.Errorf("no client has a server %q", name), "run: nav-pilot mcp list")
	if r != nil {
		if server, err = r.Find(name); err != nil && !errors.As(err, new(registry.UnknownError)) {
			return nil, err
		} else if err != nil {
			unknown, err = hint.With(unknown, hint.Of(err)), nil
		}
	}
	for _, c := range clients {
		var found []configured
		failure := s.edit(c, func(editor entries.Editor) (err error) {
			found, err = meant(matched(r, editor.Entries()), name, server)
			for _, entry := range found {
				editor.Remove(entry.Name)
			}
			return err
		})
		if failure != nil {
			err = errors.Join(err, failure)
			continue
		}
		gone = append(gone, found...)
		left, _ := c.Entries()
		stays, _ := meant(matched(r, left), name, server)
		for _, entry := range stays {
			if entry.Scope != entries.User && !entry.Off {
				err = errors.Join(err, hint.With(fmt.Errorf("%s also gets %s from %s, which nav-pilot does not edit",
					c.Name(), printable.Line(entry.Name), entry.File), "remove it there"))
			}
		}
	}
	if len(gone) == 0 && err == nil {
		if server == nil {
			return nil, unknown
		}
		s.say("%s is off already.", server.Name)
	}
	return gone, err
}

// meant returns the entries that a name stands for: another server's entry with just that
// name, or else the registry's server, or else those with that short name.
func meant(list []configured, name string, server *registry.Server) ([]configured, error) {
	for _, fits := range []func(configured) bool{
		func(c configured) bool { return c.Name == name && (server == nil || c.server != server) },
		func(c configured) bool { return server != nil && (c.server == server || c.Name == server.Name) },
	} {
		if found := filter(list, fits); len(found) > 0 {
			return found, nil
		}
	}
	found := filter(list, func(c configured) bool { return server == nil && strings.EqualFold(registry.ShortName(c.Name), name) })
	if len(found) > 1 {
		return nil, hint.With(fmt.Errorf("%q fits several servers: %s", name, namesOf(found)), "give the full name")
	}
	return found, nil
}

func namesOf(list []configured) string {
	var names []string
	for _, c := range list {
		if name := printable.Line(c.Name); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return commas(names)
}
