package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// model is an OpenAI-compatible chat server that plays a script and records its requests.
type model struct {
	mutex sync.Mutex
	seen  Transcript

	// queues holds the steps still to come: the main agent's under "".
	queues map[string][]Step
}

type object = map[string]any

func newModel(script Script) *model {
	m := &model{seen: Transcript{Results: map[string]string{}}, queues: map[string][]Step{"": script.Steps}}
	maps.Copy(m.queues, script.Subagents)
	return m
}

func (m *model) stepsLeft() (left int) {
	for _, queue := range m.queues {
		left += len(queue)
	}
	return left
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	if r.Method == http.MethodGet {
		fmt.Fprint(w, `{"object":"list","data":[{"id":"scripted","object":"model"}]}`)
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	request := gjson.ParseBytes(body)
	message, finish := m.reply(request)
	completion := func(kind string, choice object) string {
		choice["index"] = 0
		return encode(object{
			"id": "scripted", "object": kind, "created": 0, "model": request.Get("model").Str, "choices": []object{choice},
			"usage": object{"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
		})
	}
	if !request.Get("stream").Bool() {
		fmt.Fprint(w, completion("chat.completion", object{"message": message, "finish_reason": finish}))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: %s\n\ndata: %s\n\ndata: [DONE]\n\n",
		completion("chat.completion.chunk", object{"delta": message, "finish_reason": nil}),
		completion("chat.completion.chunk", object{"delta": object{}, "finish_reason": finish}))
}

func (m *model) reply(request gjson.Result) (message object, finish string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.record(request)
	step := m.next(request)
	if step.From != nil {
		step = step.From(m.seen.Results)
	}
	if step.Tool == "" {
		return object{"role": "assistant", "content": step.Text}, "stop"
	}
	kind, call := "function", object{"name": step.Tool, "arguments": encode(step.Args)}
	if step.Input != "" {
		kind, call = "custom", object{"name": step.Tool, "input": step.Input}
	}
	return object{"role": "assistant", "tool_calls": []object{{
		"index": 0, "type": kind, "id": cmp.Or(step.ID, fmt.Sprint("call_", len(m.seen.requests))), kind: call,
	}}}, "tool_calls"
}

func (m *model) record(request gjson.Result) {
	m.seen.requests = append(m.seen.requests, strings.Join(valuesIn(request), "\x00"))
	for _, message := range request.Get("messages").Array() {
		switch role, text := message.Get("role").Str, textOf(message); {
		case role == "tool":
			m.seen.Results[message.Get("tool_call_id").Str] = text
		case role == "user" && !slices.Contains(m.seen.Prompts, text):
			m.seen.Prompts = append(m.seen.Prompts, text)
		}
	}
}

func (m *model) next(request gjson.Result) Step {
	agent, first := "", textOf(request.Get(`messages.#(role=="user")`))
	for marker := range m.queues {
		if len(marker) > len(agent) && strings.Contains(first, marker) {
			agent = marker
		}
	}
	// A request without tools is housekeeping, such as naming the session.
	queue := m.queues[agent]
	if len(queue) == 0 || !request.Get("tools.0").Exists() {
		return Step{Text: "done"}
	}
	m.queues[agent] = queue[1:]
	return queue[0]
}

func textOf(message gjson.Result) string {
	content := message.Get("content")
	if content.IsArray() {
		content = content.Get("#.text")
	}
	return strings.Join(valuesIn(content), "")
}

// valuesIn returns every scalar in a document, unescaped.
func valuesIn(document gjson.Result) (values []string) {
	if document.Type != gjson.JSON {
		return []string{document.String()}
	}
	document.ForEach(func(_, value gjson.Result) bool {
		values = append(values, valuesIn(value)...)
		return true
	})
	return values
}

func encode(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}
