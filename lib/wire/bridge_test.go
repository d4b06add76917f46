package wire

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/opencode"
)

func TestBridgeCommands(t *testing.T) {
	order := func(s Settings) map[hook.Event]string {
		got := map[hook.Event]string{}
		for event, commands := range NewBridge(Pi, s, "/home").Commands {
			for _, command := range commands {
				if command.Argv[2] != string(event) || (command.Fallback != "") != (command.Argv[0] == Redact) {
					t.Errorf("%s: want that event, and a fallback for the redactor alone: %+v", event, command)
				}
				got[event] = strings.TrimSpace(got[event] + " " + strings.TrimPrefix(command.Argv[0], "np-hook-"))
			}
		}
		return got
	}
	want := map[hook.Event]string{
		hook.PreToolUse: "loopguard redact", hook.PostToolUse: "redact inject loopguard", hook.PostToolUseFailure: "redact inject loopguard",
		hook.UserPromptSubmitted: "redact loopguard", hook.History: "redact",
	}
	if diff := cmp.Diff(want, order(Settings{})); diff != "" {
		t.Error(diff)
	}
	want = map[hook.Event]string{hook.PostToolUse: "inject", hook.PostToolUseFailure: "inject"}
	if diff := cmp.Diff(want, order(Settings{NoSecrets: true, NoFnr: true, NoLoopGuard: true})); diff != "" {
		t.Error(diff)
	}
}

func TestBridgeGuardsEachClientsWritingTools(t *testing.T) {
	before := NewBridge(Pi, Settings{}, "/home").Commands[hook.PreToolUse]
	tools := regexp.MustCompile("^(?:" + before[len(before)-1].Tools + ")$")
	for tool := range strings.FieldsSeq("bash shell write edit patch apply_patch read") {
		if tools.MatchString(tool) == (tool == "read") {
			t.Errorf("%s is guarded: %v", tool, tool == "read")
		}
	}
}

func TestBridgeLeavesTitlesThatTheUserSwitchedOff(t *testing.T) {
	off, on := opencode.Layer{JSON: `{"agent":{"title":{"disable":true}}}`}, opencode.Layer{JSON: `{"agent":{"title":{"disable":false}}}`}
	b := NewBridge(OpenCode1, Settings{}, "/home")
	if overlay := b.Overlay([]opencode.Layer{on, off, {JSON: "{}"}}); gjson.Get(overlay, "agent").Exists() {
		t.Errorf("the bridge would switch titles on: %s", overlay)
	}
	if overlay := b.Overlay([]opencode.Layer{off, on}); !gjson.Get(overlay, "agent.title.disable").Bool() {
		t.Errorf("titles are not held back: %s", overlay)
	}
}

func TestBridgeSignOfLife(t *testing.T) {
	bin := t.TempDir()
	for _, name := range filters {
		if err := os.WriteFile(filepath.Join(bin, name), nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, loads := range []bool{true, false} {
		b := NewBridge(OpenCode2, Settings{BinDir: bin}, t.TempDir())
		if err := b.Write(); err != nil {
			t.Fatal(err)
		}
		if unguarded := b.Watch(); loads {
			_ = os.Remove(b.gate())
		} else {
			go func() { _, _ = os.ReadFile(b.gate()) }()
			if err := <-unguarded; !errors.Is(err, ErrBridgeNotLoaded) {
				t.Errorf("the watch gave %v", err)
			}
		}
		if err := b.Close(); errors.Is(err, ErrBridgeNotLoaded) == loads {
			t.Errorf("loaded: %v, but closing gave %v", loads, err)
		}
		if _, err := os.Stat(b.dir()); err == nil {
			t.Error("the files were left behind")
		}
	}
}
