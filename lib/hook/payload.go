// Package hook speaks the clients' hook protocol, and is the only code that
// knows its JSON.
//
// A filter is a func(*Payload) error that records what it wants on the payload:
// [Text.Replace], [Text.AddNote], [Payload.Deny]. [Serve] reads the payload, runs
// the filter and writes the one answer that the client will apply for that event.
package hook

import (
	"bytes"
	"errors"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/scan"
)

// Event is a moment at which a client runs hooks, by Copilot CLI's camelCase name.
type Event string

// The events that some filter handles. What a payload's Texts hold is on the right.
const (
	PostToolUse           Event = "postToolUse"           // the result
	PostToolUseFailure    Event = "postToolUseFailure"    // the error; it takes notes, but cannot be rewritten
	PreToolUse            Event = "preToolUse"            // nothing
	UserPromptSubmitted   Event = "userPromptSubmitted"   // the prompt
	UserPromptTransformed Event = "userPromptTransformed" // the prompt as the client has dressed it
	SubagentStop          Event = "subagentStop"          // the subagent's answer
)

// ParseEvent reads an event's name in either dialect and any letter case. It
// reports false for a name that no filter handles.
func ParseEvent(name string) (Event, bool) {
	if strings.EqualFold(name, "UserPromptSubmit") {
		return UserPromptSubmitted, true
	}
	for _, shape := range shapes {
		if strings.EqualFold(name, string(shape.event)) {
			return shape.event, true
		}
	}
	return Event(name), false
}

// shape says where an event's text is, in each dialect, and how an answer replaces it.
type shape struct {
	event   Event
	paths   []string
	rewrite string
}

var shapes = [...]shape{
	{PostToolUse, []string{"toolResult.textResultForLlm", "tool_result.text_result_for_llm", "toolResult", "tool_result"}, "modifiedResult"},
	{PostToolUseFailure, []string{"error"}, ""},
	{PreToolUse, nil, ""},
	{UserPromptSubmitted, []string{"prompt"}, "modifiedPrompt"},
	{UserPromptTransformed, []string{"transformedPrompt", "transformed_prompt"}, "modifiedTransformedPrompt"},
	{SubagentStop, []string{"response", "last_assistant_message"}, "modifiedResponse"},
}

func (e Event) shape() shape {
	for _, shape := range shapes {
		if shape.event == e {
			return shape
		}
	}
	return shape{event: e}
}

func (e Event) rewritable() bool { return e.shape().rewrite != "" }

// Payload is one hook call. Its memory is gone once [Serve] returns.
type Payload struct {
	Event Event

	// Texts is what the model is about to be sent. It is empty if the event has
	// no text, or if the text is not where it should be.
	Texts []*Text

	doc    outline
	bridge bool

	// What the filter has recorded, besides its changes to the Texts.
	denial  string
	args    string
	endTurn bool
}

// Parse reads a payload for the event. An empty event means the one that the
// payload names, or else [PostToolUse]. The payload keeps data, and may change it.
func Parse(data []byte, event Event) (*Payload, error) { return parse(new(outliner), data, event) }

func withoutMark(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

func parse(begun *outliner, data []byte, event Event) (*Payload, error) {
	doc, err := begun.finish(withoutMark(data))
	if err != nil {
		return nil, err
	}
	if !gjson.Parse(doc.skeleton).IsObject() {
		return nil, errors.New("the payload is not a JSON object")
	}
	p := &Payload{Event: event, doc: doc}
	if doc.get("client").Exists() && doc.get("event", "texts").Exists() {
		return p, p.readBridge()
	}
	if event == "" {
		p.Event = PostToolUse
		if name := p.field("hook_event_name"); name != "" {
			p.Event, _ = ParseEvent(name)
		}
	}
	for _, path := range p.Event.shape().paths {
		if value := doc.get(path); value.Type == gjson.String {
			p.Texts = []*Text{newText(doc.stringAt(value))}
			p.Texts[0].Typed = p.isUsersPrompt()
			break
		}
	}
	return p, nil
}

// isUsersPrompt tells a person's prompt from the client's own notices and the
// model's orders to a subagent, which come as prompts too.
func (p *Payload) isUsersPrompt() bool {
	if p.Event != UserPromptSubmitted && p.Event != UserPromptTransformed {
		return false
	}
	text := p.Texts[0].Body.Raw
	return !p.doc.get("agentId", "agent_id").Exists() && !bytes.Contains(text[:min(len(text), 64)], []byte("system_notification"))
}

// Rewritable reports whether the client lets an answer replace the Texts.
func (p *Payload) Rewritable() bool { return p.bridge || p.Event.rewritable() }

// field returns the first of the paths that exists, as a string.
func (p *Payload) field(paths ...string) string {
	return strings.Clone(p.doc.whole(p.doc.get(paths...)).String())
}

// Session identifies the conversation. A subagent has its own. It is untrusted text.
func (p *Payload) Session() string { return p.field("sessionId", "session_id", "session") }

// Dir returns the folder that the client works in, or "".
func (p *Payload) Dir() string { return p.field("cwd") }

// Time returns when the client made the call, or the zero time if it does not say.
func (p *Payload) Time() time.Time {
	stamp := p.doc.get("timestamp")
	if stamp.Type == gjson.Number && stamp.Int() > 0 {
		return time.UnixMilli(stamp.Int())
	}
	return stamp.Time()
}

// Tool returns the tool's name as Copilot CLI's camelCase dialect has it: bash,
// view, create, edit, apply_patch, grep, glob, task and so on.
func (p *Payload) Tool() string {
	name := p.field("toolName", "tool_name", "tool")
	for _, tool := range PascalTools {
		if tool.Pascal == name {
			return tool.Common
		}
	}
	return commonTool(name)
}

// PascalTools pairs the tools' names in Copilot CLI's PascalCase dialect with those that [Payload.Tool] gives.
var PascalTools = [...]struct{ Pascal, Common string }{
	{"Bash", "bash"}, {"Read", "view"}, {"Write", "create"}, {"Edit", "edit"}, {"Grep", "grep"}, {"Glob", "glob"}, {"Agent", "task"},
}

// Args returns the tool's arguments: an object, or a string such as a patch.
// An object that came as JSON inside a string is unwrapped.
func (p *Payload) Args() gjson.Result {
	args := p.doc.whole(p.doc.get("toolArgs", "tool_input", "args"))
	if args.Type == gjson.String && strings.HasPrefix(strings.TrimSpace(args.Str), "{") {
		if _, err := outlineOf([]byte(args.Str)); err == nil {
			return gjson.Parse(args.Str)
		}
	}
	return args
}

// Whole returns the entire payload as one text, for a filter that must judge
// it although Texts is empty.
func (p *Payload) Whole() *scan.Text { return &scan.Text{Raw: p.doc.data, Encoding: scan.JSON} }

// Deny refuses the call at [PreToolUse]. At other events it withholds the text,
// where the client allows that. The model reads the reason.
func (p *Payload) Deny(reason string) { p.denial = reason }
