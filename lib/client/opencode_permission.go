package client

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/opencode"
)

type object map[string]any

func (o object) String() string {
	encoded, _ := json.Marshal(o) // It holds only strings, objects and valid JSON.
	return string(encoded)
}

// usersRules is what the user's and the project's config say of permissions.
type usersRules struct {
	// byTool is the permission key of all layers, merged.
	byTool gjson.Result

	// denied holds the actions that a rule in version 2's list of permissions denies.
	denied []string
}

func rulesOf(layers []opencode.Layer, merged gjson.Result) usersRules {
	rules := usersRules{byTool: merged.Get("permission")}
	for _, layer := range layers {
		for _, action := range gjson.Get(layer.JSON, `permissions.#(effect=="deny")#.action`).Array() {
			rules.denied = append(rules.denied, strings.Replace(action.Str, "shell", "bash", 1))
		}
	}
	return rules
}

// action returns what a tool gets where none of the user's patterns match, or "".
func (r usersRules) action(tool string) string {
	own := r.byTool.Get(tool)
	return cmp.Or(own.Str, own.Get(`\*`).Str, r.byTool.Get(`\*`).Str)
}

func (r usersRules) listDenies(tool string) bool {
	return slices.Contains(r.denied, tool) || slices.Contains(r.denied, "*")
}

func rule(tool string, value any) string { return object{"permission": object{tool: value}}.String() }

// keepWord says a tool's single word again, since our patterns for that tool would take its place.
func (r usersRules) keepWord(tool string) string {
	if word := r.byTool.Get(tool).Str; word != "" {
		return rule(tool, object{"*": word})
	}
	return ""
}

// opencodePermissions returns the rules that a launch adds to the user's.
//
// The last rule that matches wins, and ours come after the user's. So none of
// ours may be wider than a rule of theirs that it would overrule.
func (p *Plan) opencodePermissions(in Input, users usersRules) string {
	rules := []string{users.keepWord("edit")}
	if !runsFreely(in.Settings) {
		for _, tool := range []string{"bash", "edit", "webfetch"} {
			if tool != "edit" || in.Settings.Mode != "plan" { // The plan agent refuses edits by itself.
				rules = append(rules, p.askFirst(tool, users))
			}
		}
	}
	if users.action("external_directory") != "deny" {
		global := in.OpencodePlaces().Global()
		if !strings.Contains(users.byTool.Get("external_directory").Raw, `"deny"`) && !users.listDenies("external_directory") {
			rules = append(rules, users.keepWord("external_directory"), rule("external_directory", object{global + "/*": "allow"}))
		}
		// Version 1 matches an edit's path relative to the project, so an absolute pattern never does.
		rules = append(rules, rule("edit", object{"*" + filepath.Join(filepath.Base(filepath.Dir(global)), "opencode", "*"): "deny"}))
	}
	return opencode.Merge(rules...)
}

// askFirst returns the rule that makes opencode ask before it uses a tool.
func (p *Plan) askFirst(tool string, users usersRules) string {
	switch own := users.byTool.Get(tool); {
	case cmp.Or(users.action(tool), "allow") != "allow":
		return ""
	case own.IsObject() && !own.Get(`\*`).Exists(), users.listDenies(tool):
		p.warn(`autonomy = conservative leaves your opencode rules for %s as they are; start them with one that asks for "*"`, tool)
		return ""
	case own.IsObject(): // Their exceptions must follow ours in every version.
		return rule(tool, json.RawMessage(opencode.Merge(own.Raw, `{"*":"ask"}`)))
	case tool == "webfetch": // It takes no patterns.
		return rule(tool, "ask")
	}
	return rule(tool, object{"*": "ask"})
}
