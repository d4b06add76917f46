package opencode

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/printable"
)

// What a [Rule] does with a call.
const (
	Allow = "allow"
	Ask   = "ask"
	Deny  = "deny"
)

// Rule is one line of opencode's permissions. With no Pattern it is for every call of the tool.
type Rule struct {
	Tool    string `json:"tool"`
	Pattern string `json:"pattern,omitempty"`
	Action  string `json:"action"`
}

// RulesIn returns the rules of a "permission" value, in order. They are not checked.
func RulesIn(permission gjson.Result) (rules []Rule) {
	for tool, value := range Rules(permission).ForEach {
		if !value.IsObject() {
			rules = append(rules, Rule{Tool: tool.Str, Action: value.Str})
			continue
		}
		for pattern, action := range value.ForEach {
			rules = append(rules, Rule{tool.Str, pattern.Str, action.Str})
		}
	}
	return rules
}

func (r Rule) String() string {
	if r.Pattern == "" {
		return r.Action + " " + r.Tool
	}
	return fmt.Sprintf("%s %s %q", r.Action, r.Tool, r.Pattern)
}

// Check refuses a rule that would keep opencode from starting, or make it read a file or a variable.
func (r Rule) Check() error {
	text := r.Tool + r.Pattern
	switch {
	case !slices.Contains([]string{Allow, Ask, Deny}, r.Action):
		return errors.New("a rule is allow, ask or deny")
	case r.Tool == "" || printable.Line(r.Tool) != r.Tool || printable.Text(text) != text:
		return errors.New("a rule needs a tool's name, and has no control characters")
	case strings.Contains(text, "{env:") || strings.Contains(text, "{file:"):
		return errors.New("a rule may not use {env:…} or {file:…}")
	case r.Pattern != "" && slices.Contains([]string{"webfetch", "websearch", "todowrite", "question", "doom_loop"}, r.Tool):
		return errors.New("that tool takes one word, and no patterns")
	case r.Tool == "*" && r.Action != Deny:
		return errors.New("it can only deny, since it would overrule the rules for single tools")
	}
	return nil
}

// Tightens reports whether the rule gives no agent more than opencode's defaults do.
// To ask is to allow under --auto, so it must be for a tool that no built-in agent is denied.
func (r Rule) Tightens() bool {
	open := []string{"bash", "read", "grep", "glob", "list", "webfetch", "websearch", "external_directory", "doom_loop"}
	return r.Action == Deny || r.Action == Ask && slices.Contains(open, r.Tool)
}

// SharesTool reports whether two rules may be for the same tool.
func (r Rule) SharesTool(other Rule) bool {
	own, theirs := r.Tool, other.Tool
	if at := strings.IndexAny(own, "*?"); at >= 0 {
		own, theirs = own[:at], theirs[:min(at, len(theirs))]
	}
	if at := strings.IndexAny(theirs, "*?"); at >= 0 {
		own, theirs = own[:min(at, len(own))], theirs[:at]
	}
	return own == theirs
}
