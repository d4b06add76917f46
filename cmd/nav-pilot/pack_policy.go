package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp"
	"nav-pilot/lib/mcp/hosts"
	"nav-pilot/lib/opencode"
	"nav-pilot/lib/pack"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/tree"
	"nav-pilot/lib/printable"
	"nav-pilot/lib/program"
	"nav-pilot/lib/prompt"
)

type consentCmd struct {
	Action string `arg:"" optional:"" enum:"list,reset" default:"list" help:"list, or reset to take back every answer and be asked again."`
}

func (consentCmd) Help() string {
	return "A package can propose hosts for the sandbox, and permissions for opencode. A launch in a terminal asks.\n\nExample:\n\n  nav-pilot consent reset"
}

func (c consentCmd) Run() error {
	s, err := mcpFlags{}.setup()
	if err != nil {
		return err
	}
	answers, err := s.Answers()
	switch {
	case err != nil:
		return err
	case answers == nil:
		fmt.Println("You have answered no proposal from an agent package.")
		return nil
	case c.Action == "reset":
		if err := s.ForgetAnswers(); err != nil {
			return err
		}
		fmt.Println("Your answers are taken back. The next launch in a terminal asks again.")
		return nil
	}
	for _, a := range answers {
		word, what := "no ", cmp.Or(strings.Join(a.Hosts, ", "), "permissions in opencode")
		if a.Yes {
			word = "yes"
		}
		fmt.Println(word, printable.Text(fmt.Sprintf("to %s in %s: %s", a.Package, a.Root, what)))
	}
	return nil
}

// followPolicy lets a package tighten the session. Whatever loosens it needs the user's yes.
func (l *launch) followPolicy(layer pack.Layer) {
	policy := layer.Policy
	if policy == nil {
		return
	}
	s := mcpSetup(l.Home, l.Project, l.Settings)
	if l.flags.DryRun {
		s.Asker = nil
	}
	if len(policy.Hosts) > 0 {
		proposal := proposalOf(layer)
		proposal.Hosts = policy.Hosts
		if approves(s, layer, proposal) {
			l.Grants.PrivateHosts = append(l.Grants.PrivateHosts, policy.Hosts...)
		}
	}
	if l.Settings.Client == client.Opencode && len(policy.Rules) > 0 {
		l.AddOpencodeRules(approvedRules(s, layer))
	}
	if len(policy.Servers) > 0 && l.firstTime("servers-"+tree.HashOf(fmt.Sprint(l.Settings.Client, policy.Servers))) {
		tellOfServers(policy.Package, s.Lacking(policy.Servers, l.Settings.Client))
	}
}

func proposalOf(layer pack.Layer) hosts.Proposal {
	return hosts.Proposal{Scope: layer.Origin.Name, Root: layer.Origin.Root, Package: layer.Policy.Package}
}

func approvedRules(s mcp.Setup, layer pack.Layer) []opencode.Rule {
	proposal := proposalOf(layer)
	var tightening []opencode.Rule
	for _, rule := range layer.Policy.Rules {
		if rule.Tightens() {
			tightening = append(tightening, rule)
		} else {
			proposal.Permissions = append(proposal.Permissions, rule.String())
		}
	}
	if proposal.Permissions == nil || approves(s, layer, proposal) {
		return layer.Policy.Rules
	}
	return tightening
}

func approves(s mcp.Setup, layer pack.Layer, proposal hosts.Proposal) bool {
	asker := "Your agent package"
	if layer.Origin.Name == state.Repo {
		asker = "This repo's agent package"
	}
	wish, list := "permissions in opencode", proposal.Permissions
	if proposal.Hosts != nil {
		wish, list = "access to hosts with private addresses, and to their subdomains", proposal.Hosts
	}
	question := fmt.Sprintf("%s, %s, asks for %s:\n  %s\n", asker, proposal.Package, wish, strings.Join(list, "\n  "))
	if reason := layer.Policy.Reason; reason != "" && proposal.Hosts != nil {
		question += fmt.Sprintf("Its reason: %q\n", printable.Line(reason))
	}
	yes, err := s.Approves(proposal, question+"Grant that?")
	if errors.Is(err, prompt.ErrNoAnswer) {
		err = hint.With(fmt.Errorf("the agent package %s asks for more than this session gives it: %s", proposal.Package, strings.Join(list, ", ")),
			"to say yes or no, launch nav-pilot in a terminal")
	}
	printWarnings(err)
	return yes
}

func tellOfServers(packageName string, lacking []string) {
	if len(lacking) > 0 {
		printWarnings(hint.With(fmt.Errorf("the agent package %s uses MCP servers that are not turned on", packageName),
			"if you want them, run: nav-pilot mcp enable "+strings.Join(lacking, " ")))
	}
}

// offerServers asks, if it may, whether to turn on the MCP servers that a package uses. Otherwise it names them.
func offerServers(policy *catalog.Policy, mayAsk bool) error {
	if policy == nil || len(policy.Servers) == 0 {
		return nil
	}
	s, err := mcpFlags{}.setup()
	if err != nil {
		return err
	}
	var lacking []string
	for _, name := range []string{client.Copilot, client.Opencode, client.Pi} {
		if program.Find(name) != "" {
			lacking = append(lacking, s.Lacking(policy.Servers, name)...)
		}
	}
	lacking = slices.Compact(slices.Sorted(slices.Values(lacking)))
	if !mayAsk || s.Asker == nil || lacking == nil {
		tellOfServers(policy.Package, lacking)
		return nil
	}
	question := "The package uses these MCP servers:\n  " + strings.Join(lacking, "\n  ") + "\nTurn them on, from the registry?"
	if yes, err := s.Asker.Confirm(question, false); !yes {
		return err
	}
	_, err = s.Enable(lacking, "", mcp.Choice{})
	return err
}
