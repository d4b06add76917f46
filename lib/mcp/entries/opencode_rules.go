package entries

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/mcp/registry"
	"nav-pilot/lib/opencode"
)

const (
	allow = "allow"
	deny  = "deny"
)

// toolPrefix returns what the ids of a server's tools start with in opencode.
func toolPrefix(name string) string { return registry.ToolID(name) + "_" }

type rule struct{ pattern, action string }

// rules is opencode's permissions, in order. The last that fits counts.
type rules []rule

func (r rules) deciding(id string) rule {
	for _, rule := range slices.Backward(r) {
		if matches(rule.pattern, id) {
			return rule
		}
	}
	return rule{"*", allow}
}

func (r rules) action(id string) string { return r.deciding(id).action }

func (l layer) hasRules() bool {
	return l.Get("permission").Exists() || l.Get("permissions").Exists() || l.Get("tools").Exists()
}

// rulesIn works the rules out when they are first asked for.
func rulesIn(layers []layer) func() rules {
	return sync.OnceValue(func() (all rules) {
		var tools, permissions []string
		var listed rules
		for _, f := range layers {
			if value := f.Get("tools"); value.IsObject() {
				tools = append(tools, value.Raw)
			}
			if value := f.Get("permission"); value.IsObject() {
				permissions = append(permissions, value.Raw)
			} else if value.Type == gjson.String {
				permissions = append(permissions, `{"*":`+value.Raw+`}`)
			}
			for _, item := range f.Get("permissions").Array() {
				listed = append(listed, rule{item.Get("action").Str, item.Get("effect").Str})
			}
		}
		for pattern, value := range jsonc.Members(gjson.Parse(opencode.Merge(append(tools, permissions...)...))) {
			if value.IsObject() {
				value = jsonc.Get(value, "*")
			}
			if value.IsBool() {
				all = append(all, rule{pattern, map[bool]string{true: allow, false: deny}[value.Bool()]})
			} else if value.Str != "" {
				all = append(all, rule{pattern, value.Str})
			}
		}
		return append(all, listed...)
	})
}

// Overlay returns the config that turns these entries off for one run. Each also
// loses its command or address, so that connecting it by hand starts nothing.
// A bare "enabled": false would not do: version 2 passes over it.
func (o Opencode) Overlay(off []Entry) string {
	type object = map[string]any
	servers := object{}
	for _, e := range off {
		servers[e.Name] = object{"type": "local", "command": []string{"false"}, "enabled": false}
	}
	own, _ := opencode.Content(o.Getenv)
	if nested := jsonc.Get(gjson.Parse(own), "mcp", "servers"); o.V2 && nested.IsObject() && !isServer(nested) {
		// In the user's part of the same layer, that form would win over the one above.
		servers = object{"servers": servers}
		for _, server := range servers["servers"].(object) {
			server.(object)["disabled"] = true
		}
	}
	encoded, _ := json.Marshal(object{"mcp": servers})
	return string(encoded)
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
	const builtIn = " apply_patch doom_loop external_directory plan_enter plan_exit list_mcp_resources list_mcp_resource_templates read_mcp_resource "
	for _, prefix := range prefixes {
		if strings.HasPrefix(id, prefix) && len(prefix) > len(owner) && !strings.Contains(builtIn, " "+id+" ") {
			owner = prefix
		}
	}
	return owner
}
