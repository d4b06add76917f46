package gateway

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/loop"
)

func step(tool, args, result string) []object {
	return []object{
		{"role": "assistant", "tool_calls": []object{{"id": "a", "function": object{"name": tool, "arguments": args}}}},
		{"role": "tool", "tool_call_id": "a", "content": result},
	}
}

func TestWhenATurnEnds(t *testing.T) {
	const ls = `{"command":"ls"}`
	same := func(int) []object { return step("bash", ls, "a.txt") }
	afterUser := func(text string) func(int) []object {
		return func(int) []object { return append([]object{{"role": "user", "content": text}}, same(0)...) }
	}
	for name, c := range map[string]struct {
		limit loop.Limit
		step  func(n int) []object
		want  int // how many calls run, or 0 for all
	}{
		"the same result":  {8, same, 4},
		"a lower limit":    {4, same, 2},
		"changing results": {8, func(n int) []object { return step("bash", ls, fmt.Sprintf("%c.txt", 'a'+n)) }, 8},
		"a cycle":          {8, func(n int) []object { return step("read", fmt.Sprintf(`{"path":"%c"}`, 'a'+n%2), "x") }, 8},
		"waiting":          {8, func(int) []object { return step("read_bash", `{"shellId":"1"}`, "") }, 8},
		"progress":         {8, func(n int) []object { return step("read", fmt.Sprintf(`{"path":"%c"}`, 'a'+n), "x") }, 0},
		"the user asks":    {8, afterUser("again"), 0},
		"a notification":   {8, afterUser("<system_notification>done"), 4},
		"a note in the result": {8, func(n int) []object {
			if n < 3 {
				return same(n)
			}
			return step("bash", ls, hook.HeaderOpen+"\n"+hook.RepeatNote.With("bash")+"\n"+hook.HeaderClose+"\na.txt")
		}, 4},
	} {
		var messages []object
		got := 0
		for n := 0; n < 20 && got == 0; n++ {
			messages = append(messages, c.step(n)...)
			if _, loops := loopIn(gjson.ParseBytes(encode(messages)), c.limit); loops {
				got = n + 1
			}
		}
		if got != c.want {
			t.Errorf("%s: ended after %d calls, want %d", name, got, c.want)
		}
	}
}

func TestTheTurnEndsWithAMessage(t *testing.T) {
	r := start(t, Options{Session: true, LoopLimit: 2}, func(http.ResponseWriter, *http.Request) { t.Error("the model was asked") })
	messages := append(step("bash", "{}", "x"), step("bash", "{}", "x")...)
	for stream, shape := range map[bool]string{false: `"message":`, true: "data: [DONE]"} {
		expect(t, r.post(t.Context(), string(encode(object{"messages": messages, "stream": stream}))),
			"200 ", shape, "repeating its bash call", `"finish_reason":"stop"`)
	}
}
