package mcp

import (
	"fmt"
	"slices"
	"strings"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/nearest"
	"nav-pilot/lib/prompt"
)

// Choice is what the user has said of the tools on the command line.
type Choice struct {
	Tools         []string
	AllTools      bool
	AllowHostExec bool
}

func (c Choice) named() bool { return c.AllTools || len(c.Tools) > 0 }

// isGitHub reports whether a server has GitHub's pair of endpoints.
func isGitHub(s *registry.Server) bool {
	return slices.ContainsFunc(s.Remotes, func(r registry.Remote) bool { return registry.Target{URL: r.URL}.Is(registry.GitHubFull) })
}

// defaultTools returns what is on unless the user chooses. Every write to GitHub passes cplt's guard on gh by, so there it is none.
func defaultTools(s *registry.Server) []string {
	if isGitHub(s) {
		return s.ToolNames(registry.Read)
	}
	return s.ToolNames(registry.Read, registry.Write)
}

// writes reports whether a selection needs GitHub's full endpoint.
func writes(s *registry.Server, tools entries.Selection) bool {
	return tools.All || slices.ContainsFunc(s.ToolNames(registry.Write, registry.External, registry.HostExec), among(tools.Names))
}

// among returns the test for being one of these tools.
func among(tools []string) func(tool string) bool {
	set := entries.Set(tools)
	return func(tool string) bool { return set[tool] }
}

// selectTools returns the tools to offer. A host-exec tool is among them only after the user's yes.
func (s Setup) selectTools(server *registry.Server, choice Choice) (tools entries.Selection, err error) {
	switch {
	case choice.AllTools:
		tools.All = true
	case choice.named():
		tools.Names, err = namedTools(server, choice.Tools)
	case len(server.Tools) == 0: // None has a class, so all are read.
		tools.All = true
	case s.Asker != nil:
		tools.Names, err = s.pickTools(server)
	default:
		tools.Names = defaultTools(server)
	}
	risky := server.ToolNames(registry.HostExec)
	if !tools.All {
		risky = filter(risky, among(tools.Names))
	}
	if err != nil || len(risky) == 0 || choice.AllowHostExec {
		return tools, err
	}
	danger := fmt.Sprintf("%s would let the agent run things on your machine, outside the sandbox", commas(risky))
	if s.Asker == nil {
		return tools, hint.With(fmt.Errorf("%s: %s", server.Name, danger), "add --allow-host-exec if you want that, or name the other tools with --tools")
	}
	if yes, err := s.Asker.Confirm(danger+". Turn that on?", false); yes || err != nil {
		return tools, err
	}
	if tools.All {
		tools.Names = server.ToolNames(registry.Classes()...)
	}
	return entries.Selection{Names: slices.DeleteFunc(tools.Names, among(risky))}, nil
}

func namedTools(server *registry.Server, typed []string) (names []string, err error) {
	known := server.ToolNames(registry.Classes()...)
	isKnown, seen := among(known), map[string]bool{"": true}
	for _, name := range typed {
		switch name = strings.TrimSpace(name); {
		case seen[name]:
		case isKnown(name) || len(known) == 0 && registry.IsName(name):
			names, seen[name] = append(names, name), true
		default:
			advice := "give names without patterns, or use --all-tools"
			if near := nearest.Word(name, known); near != "" {
				advice = "did you mean " + near + "?"
			} else if len(known) > 0 {
				advice = "its tools are " + commas(known)
			}
			return nil, hint.With(fmt.Errorf("%s has no tool %q", server.Name, name), advice)
		}
	}
	return names, nil
}

func (s Setup) pickTools(server *registry.Server) ([]string, error) {
	meaning := map[registry.Class]string{
		registry.External: ": acts in another system", registry.HostExec: ": runs on your machine, outside the sandbox",
	}
	var options []prompt.Option
	for _, tool := range server.Tools {
		options = append(options, prompt.Option{Name: tool.Name, Help: string(tool.Class) + meaning[tool.Class]})
	}
	return s.Asker.Many("Which tools of "+server.Name+" may the agent use?", options, defaultTools(server))
}

// riskyTool is one that is off unless the user chooses it.
type riskyTool struct {
	server *registry.Server
	name   string
}

// riskyTools returns those that the user's entries offer.
func (e *enabling) riskyTools(editor entries.Editor) (tools []riskyTool) {
	for _, c := range matched(e.registry, editor.Entries()) {
		if c.server != nil {
			for _, name := range c.offered(registry.External, registry.HostExec) {
				tools = append(tools, riskyTool{c.server, name})
			}
		}
	}
	return tools
}

// checkRisks refuses an edit that turns on a risky tool which the user did not choose. Another rule
// of theirs may overrule ours, and one of ours may fit another server's tool too.
func (e *enabling) checkRisks(editor entries.Editor, before []riskyTool, change Change) error {
	if change.Tools == nil {
		return nil
	}
	wanted := map[riskyTool]bool{}
	for _, tool := range before {
		wanted[riskyTool{tool.server, registry.ToolID(tool.name)}] = tool.server != e.server
	}
	for _, name := range change.Tools {
		wanted[riskyTool{e.server, registry.ToolID(name)}] = true
	}
	all := slices.Contains(change.Tools, "*")
	for _, tool := range e.riskyTools(editor) {
		chosen := wanted[riskyTool{tool.server, registry.ToolID(tool.name)}] || all && tool.server == e.server
		if !chosen {
			return hint.With(fmt.Errorf("%s's config was left as it is: its rules would also turn on %s of %s", change.Client, tool.name, tool.server.Name),
				`if a rule for all tools stands in the list "permissions", move it to "permission"; or else leave out the tool whose id is the same`)
		}
	}
	return nil
}
