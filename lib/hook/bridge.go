package hook

import (
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// The bridge in opencode and pi speaks a dialect of ours:
//
//	{client, event, session, cwd, timestamp, tool, args, texts[], roles[]}
//
// A text's role is "user" if the user typed it, and "data" if it takes no note.
// The answer is {} or has some of {texts[], args, deny, endTurn}. Unlike Copilot
// CLI, these clients let every text be rewritten, and an answer be of any size.

// History is the bridge's batch of texts that a request is about to carry. Each stands alone.
const History Event = "history"

// bridgeTools pairs the names of opencode's and pi's tools with those that [Payload.Tool] gives.
var bridgeTools = [...]struct{ own, common string }{
	{"shell", "bash"}, {"patch", "apply_patch"}, {"read", "view"}, {"write", "create"}, {"subagent", "task"},
}

func commonTool(name string) string {
	for _, tool := range bridgeTools {
		if tool.own == name {
			return tool.common
		}
	}
	return name
}

// BridgeTools widens a list of tools such as "bash|create" by their names in opencode and pi.
func BridgeTools(pattern string) string {
	names := strings.Split(pattern, "|")
	for _, tool := range bridgeTools {
		if slices.Contains(names, tool.common) {
			pattern += "|" + tool.own
		}
	}
	return pattern
}

func (p *Payload) readBridge() (err error) {
	p.bridge = true
	if name := p.field("event"); name != "" && p.Event == "" {
		p.Event, _ = ParseEvent(name)
	} else if p.Event == "" {
		p.Event = PostToolUse
	}
	texts := p.doc.get("texts")
	if !texts.IsArray() && texts.Type != gjson.Null {
		return errTexts
	}
	roles := p.doc.get("roles").Array()
	texts.ForEach(func(_, value gjson.Result) bool {
		if value.Type != gjson.String {
			err = errTexts
			return false
		}
		text := newText(p.doc.stringAt(value))
		if text.Typed = p.Event == UserPromptSubmitted; len(p.Texts) < len(roles) {
			role := roles[len(p.Texts)].Str
			text.Typed, text.bare = role == "user", role == "data"
		}
		p.Texts = append(p.Texts, text)
		return true
	})
	return err
}

var errTexts = errors.New("the payload's texts are not a list of strings")

// CanRestore reports whether a call's arguments can be changed without the model seeing it.
func (p *Payload) CanRestore() bool { return p.bridge }

// SetArgs gives the tool these arguments, as JSON, in place of the model's. See [Payload.CanRestore].
func (p *Payload) SetArgs(document string) { p.args = document }

// EndTurn makes a denial end the agent's turn too, where the client can.
func (p *Payload) EndTurn() { p.endTurn = true }

func bridgeDenial(reason string, endTurn bool) string {
	if endTurn {
		return `{"deny":` + quote(reason) + `,"endTurn":true}`
	}
	return `{"deny":` + quote(reason) + `}`
}

func (p *Payload) bridgeAnswer() *answer {
	switch {
	case p.denial != "":
		return answerOf(bridgeDenial(p.denial, p.endTurn))
	case p.args != "":
		return answerOf(`{"args":` + strings.ToValidUTF8(p.args, "\ufffd") + `}`)
	case !slices.ContainsFunc(p.Texts, (*Text).changed):
		return answerOf(NoChange)
	}
	a := answerOf(`{"texts":[`)
	for i, text := range p.Texts {
		if i > 0 {
			a.add([]byte(","))
		}
		a.addText(text)
	}
	a.add([]byte("]}"))
	return a
}
