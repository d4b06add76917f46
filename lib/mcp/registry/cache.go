package registry

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/hint"
)

const (
	lifetime   = 24 * time.Hour
	retryAfter = 5 * time.Minute
)

// Cache is the registry as last fetched, and how the last try went.
//
// Its file has this as a first line, and then a line for each server: its
// identities, a tab, and its JSON. So a launch decodes only the servers in use.
type Cache struct {
	// Registry is nil until a whole list has arrived.
	Registry *Registry

	Tried           time.Time
	Failure, Advice string `json:",omitempty"`

	// Count guards against a file that was cut short.
	Count int

	// Content is the whole file, as [Cached] read it.
	Content []byte `json:"-"`

	// Unsaved is why [Refresh] could not keep what it fetched. A launch then goes without it.
	Unsaved error `json:"-"`
}

// CacheName is the name of the cache's file.
const CacheName = "mcp-registry.cache"

func cacheFile(dir string) string { return filepath.Join(dir, CacheName) }

// Cached reads the cache in dir. Given targets, it holds only the servers that they may be.
// A damaged cache counts as none.
func Cached(dir string, targets ...Target) Cache {
	content, _ := os.ReadFile(cacheFile(dir))
	lines := bytes.Split(content, []byte("\n"))
	c := Cache{Content: content}
	if json.Unmarshal(lines[0], &c) != nil || len(lines) != c.Count+2 || (c.Registry == nil) != (c.Count == 0) {
		return Cache{}
	}
	wanted := map[string]bool{}
	for _, target := range targets {
		wanted[target.Identity()] = true
	}
	for _, line := range lines[1 : c.Count+1] {
		identities, body, _ := bytes.Cut(line, []byte("\t"))
		if len(targets) > 0 && !slices.ContainsFunc(strings.Fields(string(identities)), func(id string) bool { return wanted[id] }) {
			continue
		}
		server := new(Server)
		if json.Unmarshal(body, server) != nil {
			return Cache{}
		}
		c.Registry.Servers = append(c.Registry.Servers, server)
	}
	return c
}

func within(then time.Time, limit time.Duration) bool { return time.Since(then).Abs() < limit }

// Fresh reports whether there is a list, and it is under a day old.
func (c Cache) Fresh() bool { return c.Registry != nil && within(c.Registry.Fetched, lifetime) }

// Due reports whether a launch should start a refresh.
func (c Cache) Due() bool {
	if c.Fresh() || within(c.Tried, retryAfter) {
		return false
	}
	_, err := findGh()
	return err == nil
}

// Err returns why the last try failed, or nil.
func (c Cache) Err() error {
	if c.Failure == "" {
		return nil
	}
	return hint.With(errors.New(c.Failure), c.Advice)
}

// Doubt returns why the list must not be enforced, or nil. A list that is over
// a day old holds until it is known that no newer one can be had.
func (c Cache) Doubt() error {
	if c.Fresh() {
		return nil
	}
	if _, err := findGh(); err != nil {
		return err
	}
	switch {
	case c.Failure != "":
		return c.Err()
	case c.Registry == nil:
		return hint.With(errors.New("the MCP registry has not been fetched yet"), "it is on its way, for the next launch")
	}
	return nil
}

// Refresh asks for the policy and the list. If that fails, the old list is kept beside the reason.
func Refresh(dir string) Cache {
	r, err := askPolicy()
	if err == nil {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		r.Fetched = time.Now()
		r.Servers, err = fetchList(ctx, r.URL)
	}
	c := Cache{Registry: r, Tried: time.Now()}
	if err != nil {
		c.Registry, c.Failure, c.Advice = Cached(dir).Registry, err.Error(), hint.Of(err)
	}
	if _, err := findGh(); err == nil {
		c.Unsaved = c.save(dir)
	}
	return c
}

func (c Cache) save(dir string) error {
	var servers []*Server
	if c.Registry != nil {
		servers = c.Registry.Servers
	}
	c.Count = len(servers)
	var content bytes.Buffer
	lines := json.NewEncoder(&content)
	err := lines.Encode(c)
	for _, server := range servers {
		content.WriteString(strings.Join(server.Identities, " ") + "\t")
		err = errors.Join(err, lines.Encode(server))
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(cacheFile(dir), content.Bytes())
}
