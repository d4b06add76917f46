package entries

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/opencode"
)

const (
	allow = "allow"
	ask   = "ask"
	deny  = "deny"
)

// toolPrefix returns what the ids of a server's tools start with in opencode.
func toolPrefix(name string) string { return registry.ToolID(name) + "_" }

type rule struct{ pattern, action string }

// rules is opencode's permissions. The last that fits counts.
type rules struct {
	all []rule

	// exact has the place in all of each rule for one tool, and wide the places of the patterns.
	exact map[string]int
	wide  []int
}

func (r *rules) add(pattern, action string) {
	if strings.Contains(pattern, "*") {
		r.wide = append(r.wide, len(r.all))
	} else {
		r.exact[pattern] = len(r.all)
	}
	r.all = append(r.all, rule{pattern, action})
}

func (r *rules) deciding(id string) rule {
	own, hasOwn := r.exact[id]
	for _, i := range slices.Backward(r.wide) {
		if i >= own && matches(r.all[i].pattern, id) {
			return r.all[i]
		}
	}
	if hasOwn {
		return r.all[own]
	}
	return rule{"*", allow}
}

func (r *rules) action(id string) string { return r.deciding(id).action }

func (l layer) hasRules() bool {
	return l.Get("permission").Exists() || l.Get("permissions").Exists() || l.Get("tools").Exists()
}

// rulesIn puts "tools" under "permission", and version 2's list "permissions" over both.
func rulesIn(layers []layer) *rules {
	var tools, permissions []string
	for _, f := range layers {
		if value := f.Get("tools"); value.IsObject() {
			tools = append(tools, value.Raw)
		}
		if value := opencode.Rules(f.Get("permission")); value.IsObject() {
			permissions = append(permissions, value.Raw)
		}
	}
	r := &rules{exact: map[string]int{}}
	for pattern, value := range jsonc.Members(gjson.Parse(opencode.Merge(append(tools, permissions...)...))) {
		if value.IsObject() {
			value = jsonc.Get(value, "*")
		}
		switch {
		case value.Type == gjson.True:
			r.add(pattern, allow)
		case value.Type == gjson.False:
			r.add(pattern, deny)
		case value.Str != "":
			r.add(pattern, value.Str)
		}
	}
	for _, f := range layers {
		for _, item := range f.Get("permissions").Array() {
			r.add(item.Get("action").Str, item.Get("effect").Str)
		}
	}
	return r
}

// Overlay returns the config that turns these entries off for one run. Each also
// loses its command or address, so that connecting it by hand starts nothing.
// A bare "enabled": false would not do: version 2 passes over it.
func (o Opencode) Overlay(off []Entry) string {
	type object = map[string]any
	// In the user's part of the same layer, version 2's own form would win over the other.
	own, _ := opencode.Content(o.Getenv)
	theirs := jsonc.Get(gjson.Parse(own), "mcp", "servers")
	nested := o.V2 && theirs.IsObject() && !isServer(theirs)
	servers := object{}
	for _, e := range off {
		server := object{"type": "local", "command": []string{"false"}, "enabled": false}
		if nested {
			server["disabled"] = true
		}
		servers[e.Name] = server
	}
	if nested {
		servers = object{"servers": servers}
	}
	encoded, _ := json.Marshal(object{"mcp": servers})
	return opencode.HideMarks(string(encoded))
}

// DenyOverlay returns the config that takes tools from the model for one run.
func DenyOverlay(ids []string) string {
	permission := map[string]string{}
	for _, id := range ids {
		permission[id] = deny
	}
	encoded, _ := json.Marshal(map[string]any{"permission": permission})
	return string(encoded)
}

// Owner returns the one of these prefixes that a tool's id belongs to, or "".
// The longest wins, since one may start with another. opencode's own tools belong to none.
func Owner(id string, prefixes []string) (owner string) {
	switch id {
	case "apply_patch", "doom_loop", "external_directory", "plan_enter", "plan_exit",
		"list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource":
		return ""
	}
	for _, prefix := range prefixes {
		if strings.HasPrefix(id, prefix) && len(prefix) > len(owner) {
			owner = prefix
		}
	}
	return owner
}
