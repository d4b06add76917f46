package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/mcp/hosts"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/opencode"
	"nav-pilot/lib/pack/tree"
	"nav-pilot/lib/printable"
)

// The limits of a policy. A user must be able to read all that they say yes to, and the rules travel in a variable.
const (
	maxRules   = 200
	maxPattern = 200
	maxNames   = 50
)

// Policy is what a package asks of a session, beyond its items.
type Policy struct {
	// Package is the manifest's name.
	Package string `json:"package"`

	// Rules are opencode's permissions. One that does not tighten needs the user's yes.
	Rules []opencode.Rule `json:"opencode_rules,omitempty"`

	// Hosts may have private addresses if the user says yes, and Reason is why they should.
	Hosts  []string `json:"private_hosts,omitempty"`
	Reason string   `json:"reason,omitempty"`

	// Servers are names in the MCP registry. Only the user turns one on.
	Servers []string `json:"mcp_servers,omitempty"`
}

// Check refuses a policy that is not safe to show or to act on. It may come from a repo's state file.
func (p *Policy) Check() error {
	if p == nil {
		return nil
	}
	return cmp.Or(checkPackageName(p.Package), checkRules(p.Rules), checkHosts(p.Hosts), checkServers(p.Servers))
}

func checkRules(rules []opencode.Rule) error {
	if len(rules) > maxRules {
		return fmt.Errorf("there are over %d rules", maxRules)
	}
	for _, rule := range rules {
		if len(rule.Tool)+len(rule.Pattern) > maxPattern {
			return fmt.Errorf("a rule is over %d bytes", maxPattern)
		}
		if err := rule.Check(); err != nil {
			return fmt.Errorf("tool %q: %w", rule.Tool, err)
		}
	}
	return nil
}

func checkHosts(names []string) error {
	return checkNames(names, hosts.IsName, "a host's name, such as api.example.no")
}

func checkServers(names []string) error {
	return checkNames(names, registry.IsName, "a server's name in the MCP registry")
}

func checkNames(names []string, valid func(string) bool, what string) error {
	if len(names) > maxNames {
		return fmt.Errorf("there are over %d names", maxNames)
	}
	for i, name := range names {
		if !valid(name) {
			return fmt.Errorf("entry %d is not %s", i+1, what)
		}
	}
	return nil
}

// readPolicy sets Policy, PolicyErr and Unused. A part with a fault is left out, and the other parts count.
func (c *Catalog) readPolicy() {
	p := &Policy{Package: c.Manifest.Name}
	proposal := gjson.GetBytes(c.Manifest.Policies, "propose.cplt")
	part := func(key string, err error) {
		if err != nil {
			c.PolicyErr = errors.Join(c.PolicyErr, fmt.Errorf("%s: %s: %w", ManifestFile, key, err))
		}
	}
	var err error
	p.Rules, err = c.readRules()
	part("policies.opencodePermissions", err)
	p.Hosts, err = readNames(privateDomains(proposal), strings.ToLower, checkHosts)
	part("policies.propose.cplt.proxy.allow_private_domains", err)
	p.Servers, err = readNames(gjson.ParseBytes(c.Manifest.MCPServers), strings.Clone, checkServers)
	part("mcpServers", err)

	if p.Hosts != nil {
		p.Reason = printable.Line(proposal.Get("reason").Str)
	}
	if len(p.Rules)+len(p.Hosts)+len(p.Servers) > 0 {
		c.Policy = p
	}
	c.Unused = unusedIn(c.Manifest, proposal)
}

// permissions returns policies.opencodePermissions, which is the rules or the path of a file with them.
func (m Manifest) permissions() gjson.Result {
	return gjson.GetBytes(m.Policies, "opencodePermissions")
}

// permissionsFile returns that path, if it is one and is inside the package.
func (m Manifest) permissionsFile() (name string, ok bool) {
	name = path.Clean(m.permissions().Str)
	return name, name != "." && tree.ValidPath(name)
}

func (c *Catalog) readRules() ([]opencode.Rule, error) {
	value := c.Manifest.permissions()
	if name, ok := c.Manifest.permissionsFile(); ok {
		doc, err := tree.ReadJSON(c.files, name, new(struct{}))
		if doc == "" {
			return nil, cmp.Or(err, fmt.Errorf("the package has no file %q", name))
		}
		value = gjson.Parse(doc)
	}
	if value.Type == gjson.Null {
		return nil, nil
	}
	if !value.IsObject() {
		return nil, errors.New("it is neither an object nor the path of a file inside the package")
	}
	if inner := value.Get("permission"); inner.Exists() { // As in a whole opencode.json.
		value = inner
	}
	rules := slices.DeleteFunc(opencode.RulesIn(value), func(r opencode.Rule) bool { return r.Tool == "$schema" })
	// One bad rule must not cost the user those that deny.
	err := checkRules(rules)
	if err != nil {
		rules = slices.DeleteFunc(rules, func(r opencode.Rule) bool { return r.Action != opencode.Deny || checkRules([]opencode.Rule{r}) != nil })
	}
	return rules[:min(len(rules), maxRules)], err
}

// privateDomains takes cplt's key both nested and with its dot.
func privateDomains(proposal gjson.Result) gjson.Result {
	if dotted := proposal.Get(`proxy\.allow_private_domains`); dotted.Exists() {
		return dotted
	}
	return proposal.Get("proxy.allow_private_domains")
}

func readNames(list gjson.Result, spell func(string) string, check func([]string) error) (names []string, err error) {
	if list.Type != gjson.Null && !list.IsArray() {
		return nil, errors.New("it is not a list of names")
	}
	for _, name := range list.Array() {
		names = append(names, spell(strings.TrimSpace(name.Str)))
	}
	if err := check(names); err != nil {
		return nil, err
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), nil
}

func unusedIn(m Manifest, proposal gjson.Result) (unused []error) {
	if gjson.ParseBytes(m.Profiles).Type != gjson.Null {
		unused = append(unused, fmt.Errorf("%s: profiles has no effect, since its format is not published", ManifestFile))
	}
	var keys []string
	for key, value := range proposal.ForEach {
		if key.Str != "proxy" {
			keys = append(keys, key.Str)
			continue
		}
		for inner := range value.ForEach {
			keys = append(keys, "proxy."+inner.Str)
		}
	}
	for _, key := range keys {
		if key != "" && key != "reason" && key != "proxy.allow_private_domains" {
			unused = append(unused, fmt.Errorf("%s: a package cannot propose %q to cplt, only proxy.allow_private_domains", ManifestFile, key))
		}
	}
	return unused
}
