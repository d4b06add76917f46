package mcp

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"nav-pilot/lib/mcp/registry"
)

// Report is what is wrong, and what the registry has.
type Report struct {
	Problems []Problem `json:"problems"`

	// Registry is its address, and is empty if there is no list. Enforced means that a launch turns unlisted servers off.
	Registry string `json:"registry"`
	Enforced bool   `json:"enforced"`

	Servers []Listing `json:"servers"`
}

// Listing is a server in the registry, and the clients that have it on.
type Listing struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Version     string          `json:"version"`
	Status      string          `json:"status"`
	EnabledIn   []string        `json:"enabled_in"`
	Tools       []registry.Tool `json:"tools"`
}

// List inspects one client, or with "" all. It changes nothing but the cache.
func (s Setup) List(only string) Report {
	r, doubt := s.registry(nil)
	in := inspection{Setup: s, registry: r, enforced: doubt == nil && !r.AllowAll, problems: []Problem{}}
	in.addDoubt(doubt)
	on := in.run(s.clientsFor(only))
	report := Report{Problems: in.problems, Enforced: in.enforced, Servers: []Listing{}}
	if r == nil {
		return report
	}
	report.Registry = r.URL
	for _, server := range r.Servers {
		listing := Listing{
			Name: server.Name, Description: server.Description, Version: server.Version, Status: server.Status,
			EnabledIn: []string{}, Tools: append([]registry.Tool{}, server.Tools...),
		}
		for _, c := range on {
			if c.server == server {
				listing.EnabledIn = slices.Compact(append(listing.EnabledIn, c.Client))
			}
		}
		if server.Status != registry.Deleted || len(listing.EnabledIn) > 0 {
			report.Servers = append(report.Servers, listing)
		}
	}
	return report
}

// Print writes the report for a person, problems first.
func (r Report) Print(to io.Writer) error {
	out := bufio.NewWriter(to)
	heading := "No problems."
	if len(r.Problems) > 0 {
		heading = "Problems:"
	}
	fmt.Fprintln(out, heading)
	for _, p := range r.Problems {
		subject := ""
		if p.Server != "" {
			subject = fmt.Sprintf("%s in %s: ", p.Server, commas(p.Clients))
		}
		fmt.Fprintf(out, "  %s%s\n    fix: %s\n", subject, p.Problem, p.Fix)
	}
	if r.Registry == "" {
		return out.Flush()
	}
	fmt.Fprintf(out, "\nServers in %s:\n", r.Registry)
	for _, s := range r.Servers {
		marks := ""
		if len(s.EnabledIn) > 0 {
			marks = "  [on in " + commas(s.EnabledIn) + "]"
		}
		if s.Status != "active" {
			marks += "  [" + s.Status + "]"
		}
		fmt.Fprintf(out, "  %s%s\n    %s%s\n", s.Name, marks, cmp.Or(s.Description, "No description."), countTools(s.Tools))
	}
	fmt.Fprintln(out, "\nTurn one on with: nav-pilot mcp enable NAME")
	return out.Flush()
}

func countTools(tools []registry.Tool) string {
	if len(tools) == 0 {
		return ""
	}
	var parts []string
	for _, class := range registry.Classes() {
		count := 0
		for _, tool := range tools {
			if tool.Class == class {
				count++
			}
		}
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", class))
		}
	}
	return " (tools: " + strings.Join(parts, ", ") + ")"
}
