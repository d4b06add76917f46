package client

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/opencode"
)

type object map[string]any

func (o object) String() string {
	encoded, _ := json.Marshal(o) // It holds only strings and objects.
	return string(encoded)
}

// opencodePermissions returns the rules that a launch adds to the user's.
//
// The last rule that matches wins, and ours come after the user's. So none of
// ours may be wider than a rule of theirs that it would overrule.
func (p *Plan) opencodePermissions(in Input, users gjson.Result) string {
	permission := users.Get("permission")
	fallback := cmp.Or(permission.Str, permission.Get(`\*`).Str)
	var rules []string
	add := func(tool, pattern, action string) {
		rules = append(rules, object{"permission": object{tool: object{pattern: action}}}.String())
	}
	// A map of rules takes the place of a single word in an earlier layer, so the word is said again.
	keepWord := func(tool string) {
		if word := permission.Get(tool).Str; word != "" {
			add(tool, "*", word)
		}
	}
	if permission.Str != "" {
		rules = append(rules, object{"permission": object{"*": permission.Str}}.String())
	}

	keepWord("edit")
	if !runsFreely(in.Settings) {
		for _, tool := range []string{"bash", "edit", "webfetch"} {
			own := permission.Get(tool)
			switch action := cmp.Or(own.Str, own.Get(`\*`).Str, fallback, "allow"); {
			case action != "allow", tool == "edit" && in.Settings.Mode == "plan":
			case own.IsObject() && !own.Get(`\*`).Exists():
				p.warn(`autonomy = conservative leaves your opencode rules for %s as they are; put "*": "ask" first among them`, tool)
			case tool == "webfetch": // It takes no patterns.
				rules = append(rules, `{"permission":{"webfetch":"ask"}}`)
			default:
				add(tool, "*", "ask")
			}
		}
	}

	outside := permission.Get("external_directory")
	if cmp.Or(outside.Str, outside.Get(`\*`).Str, fallback) != "deny" {
		global := in.OpencodePlaces().Global()
		if !strings.Contains(outside.Raw, `"deny"`) {
			keepWord("external_directory")
			add("external_directory", global+"/*", "allow")
		}
		// Version 1 matches an edit's path relative to the project, so an absolute pattern never does.
		add("edit", "*"+filepath.Join(filepath.Base(filepath.Dir(global)), "opencode", "*"), "deny")
	}
	return opencode.Merge(rules...)
}
