package registry

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/printable"
)

const (
	officialMeta = `_meta.io\.modelcontextprotocol\.registry/official`
	navMeta      = `_meta.io\.github\.navikt/registry`
	brokerMeta   = `_meta.io\.github\.navikt/broker`

	// maxHosts is more than anyone can judge in one question.
	maxHosts = 100
)

// version is one item of a page. A server may have several.
type version struct {
	*Server
	latest bool
}

// parsePage returns a reply's items, and the cursor of the next page. An item
// with no safe name is left out, and so approves nothing.
func parsePage(body []byte) (versions []version, cursor string, err error) {
	if !json.Valid(body) {
		return nil, "", errors.New("its reply is not JSON")
	}
	page := gjson.ParseBytes(body)
	items := page.Get("servers")
	if !items.IsArray() {
		return nil, "", errors.New("its reply has no list of servers")
	}
	for _, item := range items.Array() {
		if server := parseServer(item); IsName(server.Name) {
			versions = append(versions, version{server, item.Get(officialMeta + ".isLatest").Bool()})
		}
	}
	return versions, cmp.Or(page.Get("metadata.nextCursor").String(), page.Get("metadata.next_cursor").String()), nil
}

func parseServer(item gjson.Result) *Server {
	body, nav := item.Get("server"), item.Get(navMeta)
	s := &Server{
		Name:        body.Get("name").Str,
		Description: printable.Line(body.Get("description").Str),
		Version:     printable.Line(body.Get("version").Str),
		Status:      cmp.Or(printable.Line(strings.ToLower(item.Get(officialMeta+".status").Str)), "active"),
		Tools:       parseTools(nav),
	}
	for _, remote := range body.Get("remotes").Array() {
		s.addRemote(remote)
	}
	for _, pkg := range body.Get("packages").Array() {
		s.addPackage(pkg)
	}
	s.addBroker(body.Get(brokerMeta))
	for _, host := range nav.Get("sandboxHosts").Array() {
		if name := strings.TrimPrefix(strings.TrimSpace(host.Str), "*."); madeOf(name, ".-:[]") {
			s.Hosts = append(s.Hosts, strings.ToLower(name))
		}
	}
	if len(s.Hosts) > maxHosts {
		s.Hosts = nil
	}
	for _, step := range nav.Get("setupInstructions").Array() {
		s.Setup = append(s.Setup, printable.Line(strings.Trim(step.Get("title").Str+": "+step.Get("description").Str, ": ")))
	}
	return s
}

func (s *Server) addRemote(item gjson.Result) {
	remote := Remote{URL: item.Get("url").Str, SSE: item.Get("type").Str == "sse"}
	identity := urlIdentity(remote.URL)
	if identity == "" {
		return
	}
	for _, header := range item.Get("headers").Array() {
		if name := header.Get("name").Str; madeOf(name, "-_") {
			remote.Headers = append(remote.Headers, Pair{name, header.Get("value").Str})
		}
	}
	s.Remotes, s.Identities = append(s.Remotes, remote), append(s.Identities, identity)
	if identity == urlIdentity(GitHubFull) {
		s.Identities = append(s.Identities, urlIdentity(GitHubReadOnly))
	}
}

func (s *Server) addPackage(item gjson.Result) {
	pkg := Package{Kind: item.Get("registryType").Str, Name: item.Get("identifier").Str, Version: item.Get("version").Str}
	identity := packageIdentity(pkg.Kind, pkg.Name)
	if identity == "" || pkg.Version != "" && !isVersion(pkg.Version) {
		return
	}
	for _, arg := range item.Get("packageArguments").Array() {
		name, value := arg.Get("name").Str, cmp.Or(arg.Get("value").String(), arg.Get("default").String())
		if name != "" && arg.Get("type").Str != "positional" {
			pkg.Args = append(pkg.Args, name)
		}
		if value != "" {
			pkg.Args = append(pkg.Args, value)
		}
	}
	for _, variable := range item.Get("environmentVariables").Array() {
		if name := variable.Get("name").Str; madeOf(name, "_") {
			pkg.Env = append(pkg.Env, name)
			if variable.Get("isRequired").Bool() {
				pkg.Required = append(pkg.Required, name)
			}
		}
	}
	s.Packages, s.Identities = append(s.Packages, pkg), append(s.Identities, identity)
}

// addBroker lists the way through cplt. Where the registry gives no id for it, the server's own names serve.
func (s *Server) addBroker(broker gjson.Result) {
	ids := []string{ShortName(s.Name), s.Name}
	if id := cmp.Or(broker.Str, broker.Get("id").Str); id != "" {
		ids = []string{id}
	} else if !broker.IsObject() && broker.Type != gjson.True {
		return
	}
	for _, id := range ids {
		if identity := commandIdentity(BrokerCommand(id)); identity != "" {
			s.Broker, s.Identities = cmp.Or(s.Broker, id), append(s.Identities, identity)
		}
	}
}

// parseTools gives each tool its class. Tools that a client cannot tell apart share the riskiest of theirs.
func parseTools(nav gjson.Result) (tools []Tool) {
	classes, seen := map[string]Class{}, map[string]bool{}
	add := func(name string, class Class) {
		if !slices.Contains(Classes(), class) {
			class = HostExec
		}
		classes[ToolID(name)] = riskier(classes[ToolID(name)], class)
		if !IsName(name) && class == HostExec { // Left out, it would come on with all the others, unasked.
			if name = ToolID(name); !IsName(name) {
				name = "_" + name[:min(len(name), maxName-1)]
			}
			classes[name] = class
		}
		if IsName(name) && !seen[name] {
			tools, seen[name] = append(tools, Tool{Name: name}), true
		}
	}
	risks, unclassed := nav.Get("toolRisk"), Read
	if !risks.IsObject() && risks.Type != gjson.Null {
		risks, unclassed = gjson.Result{}, HostExec
	}
	for _, name := range nav.Get("tools").Array() {
		add(name.Str, unclassed)
	}
	for name, class := range risks.ForEach {
		if class.Type != gjson.Null {
			add(name.Str, Class(cmp.Or(strings.ToLower(class.String()), string(Read))))
		}
	}
	for i := range tools {
		tools[i].Class = classes[ToolID(tools[i].Name)]
	}
	return tools
}

// latestOf returns each server's latest version, by name. It answers also to
// the addresses of earlier versions that are still listed.
func latestOf(versions []version) []*Server {
	latest := map[string]version{}
	for _, v := range versions {
		if v.latest || !latest[v.Name].latest {
			latest[v.Name] = v
		}
	}
	for _, v := range versions {
		if s := latest[v.Name].Server; s != v.Server && v.Status != Deleted {
			s.Identities = append(s.Identities, v.Identities...)
		}
	}
	var servers []*Server
	for _, name := range slices.Sorted(maps.Keys(latest)) {
		s := latest[name].Server
		s.Identities = slices.Compact(slices.Sorted(slices.Values(s.Identities)))
		servers = append(servers, s)
	}
	return servers
}
