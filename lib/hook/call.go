package hook

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// Call is the client's side of an event that carries one text, for those who stand in for a client.
type Call struct {
	// Bridge is the name of the bridge's client, or empty for Copilot CLI.
	Bridge string

	Event     Event
	Dir, Text string
}

// Payload returns what the client writes to a hook. The tool, at events that have one, is bash.
func (c Call) Payload() []byte {
	const session, args = `"nav-pilot-call"`, `{"command":"true"}`
	if c.Bridge != "" {
		return fmt.Appendf(nil, `{"client":%s,"event":"%s","session":%s,"cwd":%s,"tool":"bash","args":%s,"texts":[%s]}`,
			quote(c.Bridge), c.Event, session, quote(c.Dir), args, quote(c.Text))
	}
	own := quote(c.Event.shape().paths[0]) + ":" + quote(c.Text)
	if c.Event == PostToolUse {
		own = `"toolName":"bash","toolArgs":` + args + `,"toolResult":{"resultType":"success","textResultForLlm":` + quote(c.Text) + `}`
	}
	return fmt.Appendf(nil, `{"sessionId":%s,"cwd":%s,%s}`, session, quote(c.Dir), own)
}

// Apply takes a hook's answer as the client does. It reports whether the answer was
// understood, and whether it withholds the text, after which no more hooks run.
func (c *Call) Apply(answer string) (understood, withheld bool) {
	doc := gjson.Parse(answer)
	if !gjson.Valid(answer) || !doc.IsObject() {
		return c.Bridge == "" && strings.TrimSpace(answer) == "", false
	}
	reason, text := doc.Get("deny"), doc.Get("texts.0")
	if withheld = reason.Str != ""; c.Bridge == "" {
		reason, text, withheld = doc.Get("reason"), doc.Get(c.Event.shape().rewrite), doc.Get("decision").Str == "block"
		if c.Event == PostToolUse {
			text = text.Get("textResultForLlm")
		}
	} else if !fitsBridge(doc) {
		return false, false
	}
	if withheld {
		c.Text = reason.Str
	} else if text.Type == gjson.String {
		c.Text = text.Str
	}
	return true, withheld
}

// fitsBridge is the bridge's test of an answer to one text: all else is junk.
func fitsBridge(answer gjson.Result) bool {
	for key, value := range answer.ForEach {
		fits := map[string]bool{
			"texts": value.IsArray() && len(value.Array()) == 1 && value.Get("0").Type == gjson.String,
			"args":  value.IsObject(), "deny": value.Str != "", "endTurn": value.IsBool(),
		}
		if !fits[key.Str] {
			return false
		}
	}
	return true
}
