package gateway

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/loop"
	"nav-pilot/lib/scan"
)

// loopIn replays the tool calls since the user last spoke, and reports whether
// the latest ones are part of a loop. Each request holds the whole conversation, so nothing is kept.
func loopIn(messages gjson.Result, limit loop.Limit) (tool string, loops bool) {
	turn := messages.Array()
	for i, message := range slices.Backward(turn) {
		if isUsers(message) {
			turn = turn[i+1:]
			break
		}
	}
	var (
		history loop.History
		calls   map[string]loop.Call
		waits   int
	)
	for _, message := range turn {
		switch message.Get("role").Str {
		case "assistant":
			calls, loops = callsIn(message), false
		case "tool":
			call := calls[message.Get("tool_call_id").Str]
			verdict := history.Add(loop.NewStep(call, false, textsIn(message)...), limit)
			// Waiting with nothing new to show is often right, so it gets the whole limit.
			if waits++; verdict != loop.Waiting {
				waits = 0
			}
			if verdict != loop.Progress && (verdict != loop.Waiting || waits > int(limit-limit/2)) {
				tool, loops = call.Tool, true
			}
		}
	}
	return tool, loops
}

// isUsers tells what the user typed from what a client says in the user's name.
func isUsers(message gjson.Result) bool {
	if message.Get("role").Str != "user" {
		return false
	}
	content := message.Get("content")
	text := strings.TrimSpace(cmp.Or(content.Str, content.Get("0.text").Str))
	if _, rest, stamped := strings.Cut(text, "</current_datetime>"); stamped {
		text = strings.TrimSpace(rest)
	}
	return !strings.HasPrefix(text, "<system_notification>")
}

func callsIn(message gjson.Result) map[string]loop.Call {
	calls := map[string]loop.Call{}
	for _, call := range message.Get("tool_calls").Array() {
		args := call.Get("function.arguments")
		if gjson.Valid(args.Str) {
			args = gjson.Parse(args.Str)
		} else if !args.Exists() {
			args = call.Get("custom.input")
		}
		calls[call.Get("id").Str] = loop.Call{Tool: cmp.Or(call.Get("function.name").Str, call.Get("custom.name").Str), Args: args}
	}
	return calls
}

// textsIn leaves out the filters' notes, which would make a repeated result look new.
func textsIn(message gjson.Result) (texts []*scan.Text) {
	content := message.Get("content")
	if content.IsArray() {
		content = content.Get("#.text")
	}
	for _, part := range content.Array() {
		if part.Type == gjson.String {
			texts = append(texts, hook.BodyOf([]byte(part.Raw[1:len(part.Raw)-1])))
		}
	}
	return texts
}

// endTurn answers in the model's place. An answer without a tool call ends the turn in every client.
func (g *Gateway) endTurn(w http.ResponseWriter, stream bool, tool string) {
	const notice hook.Note = "nav-pilot ended this turn: the local model is in a loop, repeating its %s call and getting nowhere. " +
		"This is a guard, not a fault in your code. Say how to go on, or use a cloud model. The setting local_loop_guard moves the limit."
	message := object{"role": "assistant", "content": notice.With(tool)}
	completion := func(kind, field string, content object, finish any) []byte {
		return encode(object{
			"id": "nav-pilot-loop-guard", "object": kind, "created": time.Now().Unix(), "model": g.options.Model,
			"choices": []object{{"index": 0, field: content, "finish_reason": finish}},
		})
	}
	if !stream {
		send(w, http.StatusOK, completion("chat.completion", "message", message, "stop"))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: %s\n\ndata: %s\n\ndata: [DONE]\n\n",
		completion("chat.completion.chunk", "delta", message, nil), completion("chat.completion.chunk", "delta", object{}, "stop"))
}
