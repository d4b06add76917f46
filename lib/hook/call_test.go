package hook

import "testing"

func FuzzCallApply(f *testing.F) {
	for _, c := range []struct {
		bridge, answer, text string
		understood, withheld bool
	}{
		{"", `{"modifiedResult":{"textResultForLlm":"new"}}`, "new", true, false},
		{"", `{"decision":"block","reason":"why"}`, "why", true, true},
		{"", "", "old", true, false},
		{"", `{"modifiedResult":"new"}`, "old", true, false},
		{"", "hello\n" + `{"modifiedResult":{"textResultForLlm":"new"}}`, "old", false, false},
		{"pi", `{"texts":["new"]}`, "new", true, false},
		{"pi", `{"deny":"why","endTurn":true}`, "why", true, true},
		{"pi", "", "old", false, false},
		{"pi", `{"texts":["new","more"]}`, "old", false, false},
		{"pi", `{"texts":["new"],"other":1}`, "old", false, false},
	} {
		call := Call{Bridge: c.bridge, Event: PostToolUse, Text: "old"}
		if understood, withheld := call.Apply(c.answer); call.Text != c.text || understood != c.understood || withheld != c.withheld {
			f.Errorf("%+v: got %q, %v, %v", c, call.Text, understood, withheld)
		}
		f.Add(c.bridge, c.answer)
	}
	f.Fuzz(func(t *testing.T, bridge, answer string) {
		call := Call{Bridge: bridge, Event: PostToolUse, Text: "old"}
		if understood, withheld := call.Apply(answer); !understood && (withheld || call.Text != "old") {
			t.Errorf("junk had an effect: %q", call.Text)
		}
	})
}
