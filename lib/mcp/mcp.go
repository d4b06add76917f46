// Package mcp keeps the clients to the MCP servers that the registry approves,
// and to the tools that the user chose.
//
// [Setup.List], [Setup.Enable], [Setup.Repair] and [Setup.Disable] are the
// commands, and [Setup.Launch] is the step of a launch.
package mcp

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"nav-pilot/lib/client"
	"nav-pilot/lib/cplt"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/hosts"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/program"
	"nav-pilot/lib/prompt"
)

// Setup is the user's machine, and the way to the user.
type Setup struct {
	entries.Place

	// Cplt has no program if the sandbox is not installed.
	Cplt cplt.Config

	// Asker is nil without a terminal. AskHosts is the setting mcp_hosts.
	Asker    *prompt.Asker
	AskHosts bool

	// Out gets what was done, and Warn what stops nothing.
	Out  io.Writer
	Warn func(...error)
}

func (s Setup) dir() string { return filepath.Join(s.Home, ".nav-pilot") }

func clientNames() []string { return []string{client.Copilot, client.Opencode, client.Pi} }

// clientsFor returns the client that a command names, or with "" all.
func (s Setup) clientsFor(only string) []entries.Client {
	if only == "" {
		return s.clients(clientNames()...)
	}
	return s.clients(only)
}

// clients returns the clients with these names.
func (s Setup) clients(names ...string) (all []entries.Client) {
	for _, name := range names {
		switch name {
		case client.Copilot:
			all = append(all, entries.Copilot{Place: s.Place})
		case client.Pi:
			all = append(all, entries.Pi{Place: s.Place})
		case client.Opencode:
			var version client.Version
			if path := program.Find(name); path != "" {
				answer, _ := program.Version(path)
				version, _ = client.ParseVersion(answer)
			}
			all = append(all, entries.Opencode{Place: s.Place, V2: version[0] >= 2})
		}
	}
	return all
}

// configured is an entry, and the registry's server that it is, if any.
type configured struct {
	entries.Entry
	server *registry.Server
}

func matched(r *registry.Registry, list []entries.Entry) (all []configured) {
	for _, e := range list {
		c := configured{Entry: e}
		if r != nil {
			c.server = r.Match(e.Name, e.Target)
		}
		all = append(all, c)
	}
	return all
}

func (c configured) listed() bool { return c.server != nil && c.server.Status != registry.Deleted }

// managed reports whether the entry is an administrator's, whose file overrules a launch's config.
func (c configured) managed() bool { return c.Scope == entries.Managed }

// misnamed reports whether GitHub's policy, which goes by the name, blocks a listed server.
func (c configured) misnamed() bool { return c.Client == client.Copilot && c.Name != c.server.Name }

// offered returns the tools of these classes that the entry offers.
func (c configured) offered(classes ...registry.Class) []string {
	return filter(c.server.ToolNames(classes...), c.Allows)
}

// sandboxed returns the classes of tools that run nothing outside the sandbox.
func sandboxed() []registry.Class {
	return []registry.Class{registry.Read, registry.Write, registry.External}
}

// hostsOf returns the hosts of the entries that are on and listed.
func hostsOf(list []configured) (all []string) {
	for _, c := range list {
		if c.listed() && !c.Off {
			all = append(all, hosts.Of(c.server, c.Target).Hosts...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

// locked keeps two commands from editing at once. No question is asked meanwhile.
func (s Setup) locked(edit func() error) error {
	lock := flock.New(filepath.Join(s.dir(), "mcp.lock"))
	if err := errors.Join(os.MkdirAll(s.dir(), 0o700), lock.Lock()); err != nil {
		return hint.With(err, "make "+s.dir()+" writable")
	}
	defer func() { _ = lock.Close() }()
	return edit()
}

// edit applies a change to a client's files as they are now, and saves them.
func (s Setup) edit(c entries.Client, change func(entries.Editor) error) error {
	return s.locked(func() error {
		editor, err := c.Open()
		if err != nil {
			return err
		}
		if err := change(editor); err != nil {
			return err
		}
		return editor.Save()
	})
}

// registry returns the list for a command that names these servers. A name that
// the cache lacks may have been approved today, so then it is fetched again.
func (s Setup) registry(names []string) (*registry.Registry, error) {
	cache := registry.Cached(s.dir())
	if !cache.Fresh() || slices.ContainsFunc(names, func(name string) bool {
		_, err := cache.Registry.Find(name)
		return errors.As(err, new(registry.UnknownError))
	}) {
		cache = registry.Refresh(s.dir())
	}
	return cache.Registry, cache.Doubt()
}

func (s Setup) say(format string, args ...any) { fmt.Fprintf(s.Out, format+"\n", args...) }

func commas(words []string) string { return strings.Join(words, ", ") }

// filter returns the items that fit, in a new list.
func filter[T any](items []T, fits func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !fits(item) })
}
