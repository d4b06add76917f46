package hook

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// An agent package's gates are written for Copilot CLI. This file lets them judge a call from the bridge.

// GateNames returns the names that a gate's matcher may know the tool by: Copilot's, its PascalCase one, and the client's own.
func (p *Payload) GateNames() []string {
	name := cmp.Or(map[string]string{"webfetch": "web_fetch", "websearch": "web_search", "find": "glob"}[p.Tool()], p.Tool())
	pascal := name
	for _, tool := range PascalTools {
		if tool.Common == name {
			pascal = tool.Pascal
		}
	}
	return []string{name, pascal, p.field("tool")}
}

// GateCalls returns the call as Copilot CLI would have sent it, with the keys of
// both its dialects. A call that makes several edits becomes one call for each.
func (p *Payload) GateCalls() (calls [][]byte) {
	names, args := p.GateNames(), p.gateArgs(p.Args())
	all := []map[string]any{args}
	if edits := p.Args().Get("edits").Array(); names[0] == "edit" && len(edits) > 0 {
		delete(args, "edits")
		all = nil
		for _, edit := range edits {
			all = append(all, maps.Clone(args))
			maps.Copy(all[len(all)-1], p.gateArgs(edit))
		}
	}
	for _, args := range all {
		call, _ := json.Marshal(map[string]any{
			"cwd": p.Dir(), "timestamp": p.Time().UnixMilli(), "sessionId": p.Session(), "toolName": names[0], "toolArgs": args,
			"hook_event_name": "PreToolUse", "session_id": p.Session(), "tool_name": names[1], "tool_input": args,
		})
		calls = append(calls, call)
	}
	return calls
}

func (p *Payload) gateArgs(own gjson.Result) map[string]any {
	renamed := map[string]map[string]string{
		"view":        {"filePath": "path"},
		"create":      {"filePath": "path", "content": "file_text"},
		"edit":        {"filePath": "path", "oldString": "old_str", "oldText": "old_str", "newString": "new_str", "newText": "new_str"},
		"apply_patch": {"patchText": "input"},
	}[p.Tool()]
	args := map[string]any{}
	for key, value := range own.Map() {
		key = cmp.Or(renamed[key], key)
		if args[key] = value.Value(); renamed != nil && key == "path" && !filepath.IsAbs(value.Str) && !strings.HasPrefix(value.Str, "~") {
			args[key] = filepath.Join(p.Dir(), value.Str)
		}
	}
	return args
}

// GateRefusal reads a gate's answer. With nobody to ask, "ask" refuses too. ok is false for junk.
func GateRefusal(answer string) (refused bool, reason string, ok bool) {
	if answer = strings.TrimSpace(answer); answer != "" && !gjson.Valid(answer) {
		return false, "", false
	}
	for _, part := range []gjson.Result{gjson.Parse(answer), gjson.Get(answer, "hookSpecificOutput")} {
		if decision := part.Get("permissionDecision").Str; decision == "deny" || decision == "ask" {
			return true, part.Get("permissionDecisionReason").Str, true
		}
	}
	return false, "", true
}
