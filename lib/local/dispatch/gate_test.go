package dispatch

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/tally"
)

type object = map[string]any

// eventFor turns a word of a scenario into a payload. A session other than the main one stands before a slash.
func eventFor(word string) object {
	session, word, found := strings.Cut(word, "/")
	if !found {
		session, word = "main", session
	}
	event := object{"client": "opencode1", "session": session, "event": "preToolUse"}
	switch verb, name, _ := strings.Cut(word, ":"); verb {
	case "say":
		event["event"], event["texts"] = "userPromptSubmitted", []string{"Change `src/" + name + "`."}
	case "edit":
		event["tool"], event["args"] = "edit", object{"filePath": name, "oldString": "x", "newString": "y"}
	case "all":
		event["tool"], event["args"] = "edit", object{"filePath": name, "oldString": "x", "newString": "y", "replaceAll": true}
	case "patch":
		patch := "*** Begin Patch\n*** Update File: " + name + strings.Repeat("\n@@\n-x\n+y", 9) + "\n*** End Patch"
		event["tool"], event["args"] = "patch", object{"patchText": patch}
	case "write":
		event["tool"], event["args"] = "write", object{"filePath": strings.Replace(name, "^", "../", 1), "content": "x"}
	case "cat":
		event["tool"], event["args"] = "shell", object{"command": "cat >" + name + " <<EOF\nx\nEOF"}
	case "sed":
		event["tool"], event["args"] = "bash", object{"command": "for f in *; do sed -i s/x/y/ $f; done"}
	case "job", "task", "done":
		agent := map[bool]string{true: "general", false: WorkerName}[verb == "task"]
		event["tool"], event["args"] = "task", object{"subagent_type": agent, "prompt": "Change `src/" + name + "`."}
		if verb == "done" {
			event["event"], event["texts"] = "postToolUse", []string{"report"}
		}
	}
	return event
}

// play runs a scenario, in which the calls that should be refused start with "!".
func play(t *testing.T, gate Gate, scenario string) {
	t.Helper()
	project := t.TempDir()
	launch, err := tally.Start(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(tally.Env, launch.File)
	gate.Counter = tally.Open()
	for _, name := range "abcdefghijkl" {
		if err := os.WriteFile(filepath.Join(project, string(name)), []byte(strings.Repeat("x", 9)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for i, word := range strings.Fields(scenario) {
		word, refuse := strings.CutPrefix(word, "!")
		event := eventFor(word)
		event["cwd"] = project
		payload, _ := json.Marshal(event)
		var answer bytes.Buffer
		_ = hook.Serve(bytes.NewReader(payload), &answer, hook.Options{}, gate.Filter)
		noted := strings.Contains(answer.String(), "run the tests")
		if strings.Contains(answer.String(), `"deny"`) != refuse || noted != strings.HasPrefix(word, "done") {
			t.Errorf("%s, %v: %s: word %d got %s", gate.Level, gate.Trusted, scenario, i+1, &answer)
		}
	}
	gate.Counter.Save()
	if counted := launch.Finish(io.Discard).Of(tally.Dispatch); counted != strings.Count(scenario, "!") {
		t.Errorf("%s: %d refusals were counted", scenario, counted)
	}
}

func TestGate(t *testing.T) {
	both, four := []string{newFiles, mechanicalEdits}, "say edit:a edit:b edit:c edit:d "
	for _, c := range []struct {
		policy   Policy
		scenario string
	}{
		{Policy{Conservative, both}, four + "edit:e edit:f edit:g edit:h edit:i edit:j edit:k sed write:new done"},
		{Policy{Balanced, both}, four + "write:new !edit:e edit:e edit:f sed"},
		{Policy{Balanced, both}, four + "say edit:e edit:f edit:g edit:h !edit:i say !sed sed"},
		{Policy{Balanced, both}, "say all:a all:a all:a !edit:b"},
		{Policy{Balanced, both}, "say patch:a !edit:b"},
		{Policy{Balanced, both}, "say " + strings.Repeat("edit:a edit:b ", 4) + "edit:a !edit:b"},
		{Policy{Aggressive, both}, "say write:a write:^outside !write:new !cat:new write:new say !write:new"},
		{Policy{Aggressive, both}, four + "!edit:e job:e done edit:e !edit:f edit:f"},
		{Policy{Aggressive, both}, "say task:new !write:new job:new done say write:new"},
		{Policy{Aggressive, []string{newFiles}}, four + "edit:e sed !write:new"},
		{Policy{Aggressive, []string{mechanicalEdits}}, "say write:new !sed"},
		{Policy{Aggressive, nil}, four + "edit:e sed write:new done"},

		// Only the main agent is gated.
		{Policy{Aggressive, both}, "say task:a sub/say:b sub/write:new done sub/say sub/write:new !write:new"},
		{Policy{Aggressive, both}, "say job:a done late/say:a late/write:new second/say:b !second/write:new"},
		{Policy{Aggressive, both}, "unseen/write:new"},
	} {
		play(t, Gate{Policy: c.policy, StateDir: t.TempDir(), WorkerUp: func() bool { return true }}, c.scenario)
	}
}

func TestGateFailsOpen(t *testing.T) {
	policy := Policy{Aggressive, []string{newFiles}}
	play(t, Gate{Policy: policy, StateDir: t.TempDir(), WorkerUp: func() bool { return false }}, "say write:new")
	play(t, Gate{Policy: policy, StateDir: filepath.Join(t.TempDir(), "missing"), WorkerUp: func() bool { return true }}, "say write:new")
}

func TestScriptedEdits(t *testing.T) {
	for command, want := range map[string]bool{
		`for f in a b; do sed -i '' 's/x/y/' "$f"; done`:        true,
		`ls | while read f; do perl -pi -e 's/x/y/' $f; done`:   true,
		`rg -l x | xargs sed -E -i.bak 's/x/y/'`:                true,
		`find . -name '*.kt' -exec perl -0777pi -e s/x/y/ {} +`: true,
		`sed --in-place s/x/y/ src/*.go`:                        true,
		`sed -i s/x/y/ $(git ls-files)`:                         true,
		`for f in a b; do env LC_ALL=C sed -i s/x/y/ $f; done`:  true,
		`sed -i 's/x.*/y/' one.go`:                              false,
		`for f in *; do sed -n 1p $f; done; sed -i s/x/y/ a`:    false,
		`for f in *; do perl -Mstrict -c $f; done`:              false,
		`for f in *; do grep sed -i $f; done`:                   false,
		`echo 'for f in *; do sed -i s/x/y/ $f; done'`:          false,
	} {
		if isScriptedEdit(command) != want {
			t.Errorf("%s: want %v", command, want)
		}
	}
}

func TestAdviceNamesOnlyWhatIsTrusted(t *testing.T) {
	all := []string{"read-qa", mechanicalEdits, newFiles}
	for _, c := range []struct {
		policy Policy
		want   string
	}{
		{Policy{Conservative, all}, "questions 10_files"},
		{Policy{Balanced, all}, "questions 5_files refuse"},
		{Policy{Aggressive, all}, "questions 5_files new_file_that refuse"},
		{Policy{Aggressive, []string{"read-qa"}}, "questions"},
		{Policy{Aggressive, nil}, "5_files new_file_that Nobody"},
	} {
		for mark := range strings.FieldsSeq("questions 5_files 10_files new_file_that refuse Nobody failing") {
			if strings.Contains(c.policy.Advice(), strings.ReplaceAll(mark, "_", " ")) != strings.Contains(c.want, mark) {
				t.Errorf("%v is wrong about %s:\n%s", c.policy, mark, c.policy.Advice())
			}
		}
	}
}

func FuzzScriptedEdit(f *testing.F) {
	f.Add(`for f in $(ls); do sed -i s/x/y/ "$f"; done`)
	f.Fuzz(func(t *testing.T, command string) {
		if isScriptedEdit(command) && !strings.Contains(command, "i") {
			t.Errorf("%q edits nothing in place", command)
		}
	})
}
