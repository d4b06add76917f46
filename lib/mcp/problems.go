package mcp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"nav-pilot/lib/client"
	"nav-pilot/lib/cplt"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/mcp/hosts"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/printable"
	"nav-pilot/lib/program"
)

// Problem is something that keeps a server from working, or makes it unsafe.
type Problem struct {
	// Kind is one of registry, config, unlisted, name, withdrawn, deprecated,
	// runner, host, port, host-exec and full-endpoint.
	Kind    string   `json:"kind"`
	Server  string   `json:"server,omitempty"`
	Clients []string `json:"clients,omitempty"`
	Problem string   `json:"problem"`

	// Fix is a command, wherever one can mend it.
	Fix string `json:"fix"`
}

// command returns a nav-pilot mcp command for an entry's client. The name may come from a repository.
func command(verb, name string, e entries.Entry, flags ...string) string {
	word, _ := syntax.Quote(strings.ReplaceAll(name, "\x00", ""), syntax.LangBash)
	words := slices.Concat([]string{"nav-pilot mcp", verb, word, "--client", e.Client}, flags)
	if strings.HasPrefix(name, "-") {
		words = append(slices.Delete(words, 2, 3), "--", word)
	}
	return strings.Join(words, " ")
}

func replaceCommand(e entries.Entry, server string) string {
	return command("disable", e.Name, e) + " && " + command("enable", server, e)
}

// inspection finds the problems of the entries that are on.
type inspection struct {
	Setup
	registry *registry.Registry
	enforced bool

	// network is nil if cplt cannot be asked. stopped has its verdict on each host that is not approved.
	network  *cplt.Network
	approved []string
	stopped  map[string]bool

	problems []Problem
}

// add puts the same problem of several clients on one line, if one fix serves them all.
func (in *inspection) add(c configured, kind, fix, format string, args ...any) {
	p := Problem{kind, printable.Line(c.Name), []string{c.Client}, fmt.Sprintf(format, args...), fix}
	if c.server != nil {
		p.Server = c.server.Name
	}
	for i, old := range in.problems {
		if old.Server == p.Server && old.Problem == p.Problem && (old.Fix == p.Fix || kind == "host") {
			in.problems[i].Clients = slices.Compact(append(old.Clients, c.Client))
			return
		}
	}
	in.problems = append(in.problems, p)
}

func (in *inspection) addError(kind string, err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			in.addError(kind, part)
		}
	} else if err != nil {
		in.problems = append(in.problems, Problem{Kind: kind, Problem: err.Error(), Fix: strings.TrimPrefix(hint.Of(err), "run: ")})
	}
}

// addDoubt puts first why nothing is enforced, if that is so.
func (in *inspection) addDoubt(doubt error) {
	if doubt != nil {
		others := in.problems
		in.problems = nil
		in.addError("registry", fmt.Errorf("no server is checked or turned off: %w", doubt))
		in.problems = append(in.problems, others...)
	}
}

// run inspects the clients' entries that are on, and returns them.
func (in *inspection) run(clients []entries.Client) (on []configured) {
	for _, c := range clients {
		list, err := c.Entries()
		in.addError("config", err)
		on = append(on, slices.DeleteFunc(matched(in.registry, list), func(c configured) bool { return c.Off })...)
	}
	in.askCplt(on)
	for _, c := range on {
		in.inspect(c, on)
	}
	guardPorts(in.problems)
	return on
}

// askCplt learns what the sandbox stops of what these entries need.
func (in *inspection) askCplt(list []configured) {
	needed := hostsOf(list)
	if in.Cplt.Program == "" || !slices.ContainsFunc(list, configured.listed) {
		return
	}
	network, err := in.Cplt.Network(clientNames())
	if in.addError("config", err); err != nil {
		return
	}
	consent, err := hosts.ReadConsent(in.dir())
	if in.addError("config", err); err == nil {
		in.approved = consent.Approved(needed)
	}
	unapproved := filter(hosts.Without(needed, in.approved), network.Lists)
	verdicts, slots := make([]bool, len(unapproved)), make(chan bool, 8)
	var wait sync.WaitGroup
	for i, host := range unapproved {
		slots <- true
		wait.Go(func() { verdicts[i] = in.Cplt.Stops(host); <-slots })
	}
	wait.Wait()
	in.network, in.stopped = &network, map[string]bool{}
	for i, host := range unapproved {
		in.stopped[host] = verdicts[i]
	}
}

// editable returns a fix for an entry of the user's own, and for any other says where to make the change.
func editable(c configured, fix, byHand string) string {
	if c.Scope == entries.User {
		return fix
	}
	return byHand + " in " + printable.Line(c.File)
}

func (in *inspection) inspect(c configured, siblings []configured) {
	if c.server != nil && c.server.Status == registry.Deleted {
		in.add(c, "withdrawn", editable(c, command("disable", c.Name, c.Entry), "remove it"), "the registry has withdrawn it")
		return
	}
	if in.enforced && !in.inspectListing(c, siblings) {
		return
	}
	if len(c.Command) > 0 && !strings.Contains(c.Command[0], "/") && program.Find(c.Command[0]) == "" {
		install := map[string]string{
			"pnpm": "npm install -g pnpm", "yarn": "npm install -g yarn", "npx": "brew install node",
			"bunx": "npm install -g bun", "uvx": "brew install uv", "pipx": "brew install pipx",
			"cplt": "brew install navikt/tap/cplt",
		}[c.Command[0]]
		in.add(c, "runner", cmp.Or(install, "install it"), "it is started with %s, which is not installed", printable.Line(c.Command[0]))
	}
	if c.server == nil {
		return
	}
	if c.server.Status == registry.Deprecated {
		in.add(c, "deprecated", editable(c, command("disable", c.Name, c.Entry), "remove it"), "the registry has deprecated it, and may withdraw it")
	}
	if c.Is(registry.GitHubFull) {
		in.add(c, "full-endpoint", editable(c, in.keepOnly(c, c.offered(registry.Read)), "set its url to "+registry.GitHubReadOnly),
			"full endpoint: the agent can write to GitHub past cplt's guard on gh")
	}
	in.inspectHostExec(c)
	in.inspectHosts(c)
	in.inspectPorts(c)
}

// inspectListing reports whether the entry is worth a closer look.
func (in *inspection) inspectListing(c configured, siblings []configured) bool {
	if c.server == nil {
		fix, outcome := command("disable", c.Name, c.Entry), "a launch turns it off"
		if c.Client == client.Copilot {
			outcome = "GitHub's policy blocks it"
		}
		namesake, err := in.registry.Find(c.Name)
		switch {
		case err != nil || namesake.Status == registry.Deleted:
			in.add(c, "unlisted", editable(c, fix, "remove it"), "it is not in the registry, so %s", outcome)
		case slices.ContainsFunc(siblings, func(other configured) bool { return other.Client == c.Client && other.server == namesake }):
			in.add(c, "unlisted", editable(c, fix, "remove it"), "it is not %s, which you have under another name, so %s", namesake.Name, outcome)
		case c.Client == client.Copilot && c.Name == namesake.Name:
			in.add(c, "unlisted", editable(c, replaceCommand(c.Entry, namesake.Name), "mend it"), "its address or command is not the registry's")
		default:
			in.add(c, "unlisted", editable(c, replaceCommand(c.Entry, in.registry.Short(namesake)), "mend it"),
				"its address, command or environment is not that of %s in the registry, so %s", namesake.Name, outcome)
		}
		return false
	}
	if c.misnamed() {
		fix := editable(c, command("repair", in.registry.Short(c.server), c.Entry), "rename it to "+c.server.Name)
		if slices.ContainsFunc(siblings, func(other configured) bool { return other.Client == c.Client && other.Name == c.server.Name }) {
			fix = "remove that entry in " + printable.Line(c.File)
		}
		in.add(c, "name", fix, "GitHub's policy blocks it under the name %s", printable.Line(c.Name))
	}
	return true
}

// keepOnly returns the command that turns off the entry's other tools.
func (in *inspection) keepOnly(c configured, tools []string) string {
	name := in.registry.Short(c.server)
	if len(tools) == 0 {
		return replaceCommand(c.Entry, name)
	}
	flags := []string{"--tools", strings.Join(tools, ",")}
	if slices.ContainsFunc(c.server.ToolNames(registry.HostExec), among(tools)) {
		flags = append(flags, "--allow-host-exec") // The user has said yes to these before.
	}
	return command("enable", name, c.Entry, flags...)
}

// inspectHostExec leaves a server behind a port to [inspection.inspectPorts], whose fix turns off all such tools.
func (in *inspection) inspectHostExec(c configured) {
	if len(hosts.Of(c.server, c.Target).Localhost) > 0 {
		return
	}
	if tools := in.withoutYes(c); len(tools) > 0 {
		others := slices.DeleteFunc(c.offered(registry.Classes()...), among(tools))
		in.add(c, "host-exec", editable(c, in.keepOnly(c, others), "turn those tools off"),
			"you have not said yes to running %s outside the sandbox, and only a launch keeps that off", commas(tools))
	}
}

func (in *inspection) inspectHosts(c configured) {
	if in.network == nil {
		return
	}
	approve := command("enable", in.registry.Short(c.server), c.Entry)
	if !in.AskHosts {
		approve = "nav-pilot config set mcp_hosts ask && " + approve
	}
	needs := hosts.Of(c.server, c.Target)
	for _, host := range needs.Hosts {
		switch listed := in.network.Lists(host); {
		case !listed && !in.network.Ours:
			in.add(c, "host", "cplt config set allow.domains "+host, "cplt stops %s, which is not on its host list", host)
		case !listed && !slices.Contains(in.approved, host), in.stopped[host]:
			in.add(c, "host", approve, "cplt stops %s, which you have not approved", host)
		}
	}
	for _, port := range needs.Ports {
		if !in.network.OpensPort(port) {
			in.add(c, "port", fmt.Sprint("cplt config set allow.ports ", port), "cplt stops port %d", port)
		}
	}
}

// inspectPorts never advises opening a port while a tool behind it runs outside the sandbox.
func (in *inspection) inspectPorts(c configured) {
	for _, port := range hosts.Of(c.server, c.Target).Localhost {
		closed, open := in.network != nil && !in.network.OpensLocalhost(port), fmt.Sprint("cplt config set allow.localhost ", port)
		risky := c.offered(registry.HostExec)
		fix := editable(c, in.keepOnly(c, c.offered(sandboxed()...)), "turn those tools off")
		switch {
		case len(risky) > 0 && closed:
			if c.Scope == entries.User {
				fix += " && " + open
			}
			in.add(c, "host-exec", fix, "cplt stops localhost port %d, and opening it would let the agent run %s outside the sandbox", port, commas(risky))
		case len(risky) > 0:
			in.add(c, "host-exec", fix, "through localhost port %d the agent can run %s outside the sandbox", port, commas(risky))
		case closed:
			in.add(c, "port", open, "cplt stops localhost port %d", port)
		}
	}
}

// guardPorts makes every fix that opens a server's port turn off its host-exec
// tools in all clients first, since the port opens for them all.
func guardPorts(problems []Problem) {
	const opening = "cplt config set allow.localhost "
	first := map[string][]string{}
	for _, p := range problems {
		if before, port, opens := strings.Cut(p.Fix, " && "+opening); opens {
			first[port] = append(first[port], before)
		}
	}
	for i, p := range problems {
		if _, port, opens := strings.Cut(p.Fix, opening); opens {
			problems[i].Fix = strings.Join(append(slices.Clone(first[port]), opening+port), " && ")
		}
	}
}

// warnOfPorts tells of a localhost port that a server just turned on needs, since none is opened for the user.
func (s Setup) warnOfPorts(r *registry.Registry, enabled []configured) {
	local := filter(enabled, func(c configured) bool {
		return c.server != nil && len(hosts.Of(c.server, c.Target).Localhost) > 0
	})
	in := inspection{Setup: s, registry: r}
	in.askCplt(local)
	for _, c := range local {
		in.inspectPorts(c)
	}
	guardPorts(in.problems)
	for _, p := range in.problems {
		s.Warn(hint.With(errors.New(p.Problem), "run: "+p.Fix))
	}
}
