package redact

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"nav-pilot/lib/hook"
)

func TestBridgeTextsAreMaskedEachAlone(t *testing.T) {
	options, number := project(t, nil), maker.Value("fnr")
	marked := "[[plain:" + number + "]]"
	long := strings.Repeat("x ", 300)
	masked := hook.Header([]string{string(hook.MaskedNote)}) + long + "[[plain:" + mask(options, number) + "]]"
	for _, event := range []hook.Event{hook.History, hook.PostToolUseFailure} {
		answer := ask(t, options, "", object{"client": "pi", "event": event, "texts": []string{"", long + marked, marked, masked}, "roles": []string{"", "", "user"}})
		var got []string
		for _, text := range answer.Get("texts").Array() {
			got = append(got, text.Str)
		}
		if diff := cmp.Diff([]string{"", masked, marked, masked}, got); diff != "" {
			t.Errorf("%s: %s", event, diff)
		}
	}
}

func TestBridgeEditsGetTheirValuesBack(t *testing.T) {
	value, elsewhere := maker.Shape(`<a8>7"<a8>`), maker.Value("chosen")
	content := "port: 80\npassword: '" + value + "'\n"
	options := project(t, map[string]string{"app.yaml": content, "other.yaml": "password: " + elsewhere})
	masked := mask(options, content)
	live, foreign := strings.Split(masked, "'")[1], strings.TrimPrefix(mask(options, "password: "+elsewhere), "password: ")
	call := func(tool string, args object) gjson.Result {
		return ask(t, options, "", object{"client": "opencode", "event": "preToolUse", "tool": tool, "args": args})
	}
	patch := "*** Begin Patch\n*** Update File: app.yaml\n@@\n-port: 80\n+port: 81\n password: '%s'\n*** End Patch"
	for path, tc := range map[string]struct {
		answer gjson.Result
		want   string
	}{
		"content":         {call("write", object{"filePath": "app.yaml", "content": masked + "a: b\n"}), content + "a: b\n"},
		"newString":       {call("edit", object{"filePath": "app.yaml", "oldString": masked, "newString": "db_" + masked[9:]}), "db_" + content[9:]},
		"edits.0.oldText": {call("edit", object{"path": "app.yaml", "edits": []object{{"oldText": live + "'", "newText": live + "' # db"}}}), value + "'"},
		"patchText":       {call("patch", object{"patchText": strings.Replace(patch, "%s", live, 1)}), strings.Replace(patch, "%s", value, 1)},
	} {
		if got := tc.answer.Get("args." + path).Str; got != tc.want {
			t.Errorf("%s: got %s", path, tc.answer.Raw)
		}
	}
	for name, answer := range map[string]gjson.Result{
		"from another file": call("write", object{"path": "app.yaml", "content": masked + "password: " + foreign}),
		"to another file":   call("write", object{"path": "new.yaml", "content": masked}),
		"in a command":      call("shell", object{"command": "echo '" + masked + "' > app.yaml"}),
		"dropped":           call("write", object{"path": "app.yaml", "content": "port: 81\n"}),
		"without its name":  call("edit", object{"path": "app.yaml", "oldString": "password: '" + live, "newString": "note: '" + live}),
	} {
		if answer.Get("deny").Str == "" || answer.Get("args").Exists() || strings.Contains(answer.Raw, value[:8]) {
			t.Errorf("%s: got %s", name, answer.Raw)
		}
	}
}

func TestBridgeErrorsDoNotQuoteRestoredValues(t *testing.T) {
	value := maker.Value("chosen")
	content := "- name: DB_PASSWORD\n  value: " + value + "\n"
	options := project(t, map[string]string{"app.yaml": content})
	_, line, _ := strings.Cut(mask(options, content), "\n")
	failure := object{"client": "opencode1", "event": "postToolUseFailure", "texts": []string{"Failed to find:\n" + value + " x"}}
	if answer := ask(t, options, "", failure); answer.Get("texts").Exists() {
		t.Fatalf("the value shows itself to be a secret, so this proves nothing: %s", answer.Raw)
	}
	failure["tool"], failure["args"] = "patch", object{"patchText": "*** Update File: app.yaml\n@@\n-" + line}
	if text := ask(t, options, "", failure).Get("texts.0").Str; strings.Contains(text, value) || !strings.Contains(text, "find:\n[REDACTED:") {
		t.Errorf("got %q", text)
	}
}

func TestBridgeDataTakesNoNote(t *testing.T) {
	options, number := project(t, nil), maker.Value("fnr")
	answer := ask(t, options, "", object{"client": "pi", "event": "history", "texts": []string{number}, "roles": []string{"data"}})
	if got, want := answer.Get("texts.0").Str, mask(options, number); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
