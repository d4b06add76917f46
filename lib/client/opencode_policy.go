package client

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/opencode"
)

// AddOpencodeRules lays an agent package's rules over the user's. The last rule that
// matches wins, so a tool that is denied anything already only gets the rules that deny.
func (in *Input) AddOpencodeRules(rules []opencode.Rule) {
	users, merged := in.rulesSoFar()
	closed := closedTools(users, merged.Get("tools"), rules)

	var overlays []string
	for _, r := range rules {
		if r.Action != opencode.Deny && slices.ContainsFunc(closed, r.SharesTool) {
			continue
		}
		if r.Pattern == "" {
			overlays = append(overlays, rule(r.Tool, r.Action))
			continue
		}
		// With autonomy = conservative, the launch has made a question of the user's "allow".
		if runsFreely(in.Settings) || users.byTool.Get(r.Tool).Str != opencode.Allow {
			overlays = slices.Insert(overlays, 0, users.keepWord(r.Tool))
		}
		overlays = append(overlays, rule(r.Tool, object{r.Pattern: r.Action}))
	}
	in.OpencodeConfig = append(in.OpencodeConfig, opencode.Merge(overlays...))
}

// UsersOpencodeLayers returns the config files, and then the user's own variable.
func (in *Input) UsersOpencodeLayers() []opencode.Layer {
	own, _ := opencode.Content(in.Getenv) // The plan reports a bad one.
	return slices.Concat(in.OpencodeLayers, []opencode.Layer{{JSON: own}})
}

// rulesSoFar returns the user's config with what the launch has added to it.
func (in *Input) rulesSoFar() (usersRules, gjson.Result) {
	layers := in.UsersOpencodeLayers()
	var documents []string
	for _, layer := range layers {
		documents = append(documents, layer.JSON)
	}
	merged := gjson.Parse(opencode.Merge(append(documents, in.OpencodeConfig...)...))
	return rulesOf(layers, merged), merged
}

// NarrowAgents keeps an agent that may run certain commands to the session's rules for bash, which
// the agent's own would overrule. permissions returns each agent's as JSON, and is called only at need.
func (in *Input) NarrowAgents(permissions func() map[string]string) {
	users, merged := in.rulesSoFar()
	action, denied := opencode.Allow, object{}
	if !runsFreely(in.Settings) || users.action("bash") == opencode.Ask {
		action = opencode.Ask
	}
	for _, r := range opencode.RulesIn(users.byTool) {
		switch {
		case r.Tool != "bash" || r.Pattern == "" || r.Pattern == "*":
		case r.Action == opencode.Deny:
			denied[r.Pattern] = opencode.Deny
		case r.Action == opencode.Ask:
			action = opencode.Ask
		}
	}
	if users.action("bash") == opencode.Deny || users.listDenies("bash") || merged.Get("tools.bash").Type == gjson.False {
		action = opencode.Deny
	}
	if action == opencode.Allow && len(denied) == 0 {
		return
	}
	agents := object{}
	for name, permission := range permissions() {
		narrowed := object{}
		for _, r := range opencode.RulesIn(gjson.Parse(permission)) {
			if r.Tool == "bash" && r.Pattern != "" && r.Action == opencode.Allow {
				narrowed[r.Pattern] = action
			}
		}
		if len(narrowed) > 0 {
			whole := opencode.Merge(permission, object{"bash": narrowed}.String(), object{"bash": denied}.String())
			agents[name] = object{"permission": json.RawMessage(whole)}
		}
	}
	if len(agents) > 0 {
		in.OpencodeConfig = append(in.OpencodeConfig, object{"agent": agents}.String())
	}
}

// closedTools returns a rule for each tool that added rules may only deny.
func closedTools(users usersRules, switches gjson.Result, added []opencode.Rule) (closed []opencode.Rule) {
	for _, r := range opencode.RulesIn(users.byTool) {
		// A pattern of the user's keeps its place in the order, so a wider rule after it would undo the added deny.
		undone := r.Pattern != "" && r.Pattern != "*" && slices.Contains(added, opencode.Rule{Tool: r.Tool, Pattern: r.Pattern, Action: opencode.Deny})
		if r.Action == opencode.Deny || undone {
			closed = append(closed, r)
		}
	}
	tools := slices.Clone(users.denied)
	for tool, on := range switches.ForEach {
		if !on.Bool() {
			tools = append(tools, tool.Str)
		}
	}
	for _, tool := range tools {
		if tool == "write" || tool == "patch" {
			tool = "edit"
		}
		closed = append(closed, opencode.Rule{Tool: tool})
	}
	return closed
}
