// Package registry knows which MCP servers the organisation has approved.
//
// [Refresh] and [Cached] give the list, and [Registry.Match] finds the server
// that a client's entry stands for. The registry is untrusted: a [Server] holds
// only names that are safe to print and to use as keys.
package registry

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/nearest"
)

// Class is how much a tool can do.
type Class string

// The classes, least risky first.
const (
	Read     Class = "read"
	Write    Class = "write"
	External Class = "external"
	HostExec Class = "host-exec"
)

// Classes returns the classes, least risky first.
func Classes() []Class { return []Class{Read, Write, External, HostExec} }

// Tool is one of a server's tools.
type Tool struct {
	Name  string `json:"name"`
	Class Class  `json:"class"`
}

// Pair is a header and its value.
type Pair struct{ Name, Value string }

// Remote is an address at which a server answers.
type Remote struct {
	URL     string
	SSE     bool   `json:",omitempty"`
	Headers []Pair `json:",omitempty"`
}

// Package is a server that runs on the user's machine.
type Package struct {
	Kind, Name, Version string // Kind is npm or pypi.
	Args                []string

	// Env names the variables that it reads, and Required those that it cannot do without.
	Env, Required []string `json:",omitempty"`
}

// The statuses that are not plain approval.
const (
	Deprecated = "deprecated"
	Deleted    = "deleted"
)

// Server is the latest version of an entry in the registry.
type Server struct {
	Name, Description, Version, Status string

	Remotes  []Remote  `json:",omitempty"`
	Packages []Package `json:",omitempty"`
	Tools    []Tool    `json:",omitempty"`

	// Broker is the id by which cplt starts it, if it does.
	Broker string `json:",omitempty"`

	// Hosts are what it needs beside its own address, as host or host:port.
	Hosts []string `json:",omitempty"`

	// Setup is what the user must do by hand, in the registry's words.
	Setup []string `json:",omitempty"`

	// Identities has the [Target.Identity] of each way to reach any listed version.
	Identities []string
}

// ShortName returns the part of a server's name after the last slash.
func ShortName(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

// ToolNames returns the names of the tools in these classes.
func (s *Server) ToolNames(classes ...Class) (names []string) {
	for _, tool := range s.Tools {
		if slices.Contains(classes, tool.Class) {
			names = append(names, tool.Name)
		}
	}
	return names
}

// Registry is a whole list, as it was at one time.
type Registry struct {
	URL     string
	Fetched time.Time

	// AllowAll means that the policy lets unlisted servers run too.
	AllowAll bool

	Servers []*Server `json:"-"`
}

// UnknownError is the error of a name that fits no server.
type UnknownError struct{ name string }

func (e UnknownError) Error() string { return fmt.Sprintf("the registry has no server %q", e.name) }

// Find returns the server with this full or short name, in any letter case.
func (r *Registry) Find(name string) (*Server, error) {
	var fits []*Server
	var known []string
	for _, server := range r.Servers {
		if server.Name == name {
			return server, nil
		}
		if strings.EqualFold(server.Name, name) || strings.EqualFold(ShortName(server.Name), name) {
			fits = append(fits, server)
		}
		known = append(known, ShortName(server.Name), server.Name)
	}
	switch len(fits) {
	case 0:
		advice := "run: nav-pilot mcp list"
		if near := nearest.Word(name, known); near != "" {
			advice = "did you mean " + near + "? For all the names, " + advice
		}
		return nil, hint.With(UnknownError{name}, advice)
	case 1:
		return fits[0], nil
	}
	var names []string
	for _, server := range fits {
		names = append(names, server.Name)
	}
	return nil, hint.With(fmt.Errorf("%q fits several servers: %s", name, strings.Join(names, ", ")), "give the full name")
}

// Short returns the shortest name by which [Registry.Find] finds the server.
func (r *Registry) Short(s *Server) string {
	short := ShortName(s.Name)
	for _, other := range r.Servers {
		if other != s && strings.EqualFold(ShortName(other.Name), short) {
			return s.Name
		}
	}
	if !IsName(short) {
		return s.Name
	}
	return short
}

func riskier(a, b Class) Class {
	return slices.MaxFunc([]Class{a, b}, func(a, b Class) int {
		return cmp.Compare(slices.Index(Classes(), a), slices.Index(Classes(), b))
	})
}
