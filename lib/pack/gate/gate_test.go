package gate

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hook"
)

// refuses is a script that refuses with the call that it was given as its reason.
const refuses = `import json, sys
call = json.load(sys.stdin)
print(json.dumps({"permissionDecision": "deny", "permissionDecisionReason": json.dumps([call["toolName"], call["toolArgs"]], sort_keys=True)}))
`

func setOf(t *testing.T, script string, s Settings) Set {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	set, file := Set{Dir: t.TempDir(), Folder: t.TempDir()}, NewFile()
	path := filepath.Join(set.Folder, `it's a "$gate".py`)
	if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := file.Set("g", path, s); err != nil {
		t.Fatal(err)
	}
	set.Gates = file.Gates()
	return set
}

func ask(t *testing.T, set Set, tool, args string) string {
	t.Helper()
	var answer strings.Builder
	payload := `{"client":"pi","event":"preToolUse","cwd":"/work","tool":"` + tool + `","args":` + args + `}`
	if err := hook.Serve(strings.NewReader(payload), &answer, hook.Options{}, Filter([]Set{set})); err != nil {
		t.Fatal(err)
	}
	return gjson.Get(answer.String(), "deny").Str
}

func TestFailuresFollowFailClosed(t *testing.T) {
	for name, c := range map[string]struct {
		script       string
		timeout      float64
		open, closed string
	}{
		"silent":        {"", 60, "", ""},
		"allows":        {`print('{"permissionDecision": "allow"}')`, 60, "", ""},
		"asks":          {`print('{"hookSpecificOutput": {"permissionDecision": "ask", "permissionDecisionReason": "sure?"}}')`, 60, "sure?", "sure?"},
		"refuses badly": {refuses + "sys.exit(2)", 60, "ls", "ls"},
		"crashes":       {"1/0", 60, "", "crashed"},
		"junk":          {"print('hm')", 60, "", "crashed"},
		"hangs":         {"import time; time.sleep(30)\n" + refuses, 3, "", "ran out of time"},
	} {
		t.Run(name, func(t *testing.T) {
			for failClosed, want := range map[bool]string{false: c.open, true: c.closed} {
				got := ask(t, setOf(t, c.script, Settings{TimeoutSec: c.timeout, FailClosed: failClosed}), "bash", `{"command":"ls"}`)
				if !strings.Contains(got, want) || want == "" && got != "" {
					t.Errorf("with failClosed %v: got %q, want %q", failClosed, got, want)
				}
			}
		})
	}
}

func TestGatesSeeCopilotsCalls(t *testing.T) {
	set := setOf(t, refuses, Settings{Matcher: "bash|create|Edit", TimeoutSec: 60})
	for _, c := range [][3]string{
		{"shell", `{"command":"ls"}`, `["bash", {"command": "ls"}]`},
		{"write", `{"filePath":"a","content":"x"}`, `["create", {"file_text": "x", "path": "/work/a"}]`},
		{"edit", `{"path":"/b","edits":[{"oldText":"x","newText":"y"}]}`, `["edit", {"new_str": "y", "old_str": "x", "path": "/b"}]`},
		{"read_bash", `{}`, ""},
	} {
		if got := strings.TrimPrefix(ask(t, set, c[0], c[1]), "Denied by the gate g: "); got != c[2] {
			t.Errorf("%s: got %s", c[0], got)
		}
	}
}

func TestAGateThatChangesStopsRunning(t *testing.T) {
	set := setOf(t, refuses, Settings{TimeoutSec: 60})
	if set.Trusted, _ = Digest(set.Folder); ask(t, set, "bash", `{}`) == "" {
		t.Fatal("the trusted gate did not run")
	}
	if err := os.WriteFile(filepath.Join(set.Folder, "helper.py"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := ask(t, set, "bash", `{}`); got != "" {
		t.Errorf("it ran: %s", got)
	}
	if set.Gates[0].FailClosed = true; !strings.Contains(ask(t, set, "bash", `{}`), "has changed") {
		t.Error("with failClosed, the call was not refused")
	}
}
