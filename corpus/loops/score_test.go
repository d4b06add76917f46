package loops

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/loop/guard"
)

var (
	files = flag.String("traces", "*.txt", "the `glob` of the files to score")
	seeds = flag.Uint64("seeds", 5, "how many times to play each trace, with new random values")
)

func TestTraces(t *testing.T) {
	paths, err := filepath.Glob(*files)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no traces match %s: %v", *files, err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		right, total := map[string]int{}, map[string]int{}
		for seed := range *seeds {
			traces, err := Parse(string(text), seed)
			if err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			filter := guard.Guard{StateDir: t.TempDir()}.Filter
			for _, trace := range traces {
				total[trace.Label]++
				if fault := judge(t, filter, trace); fault != "" {
					t.Errorf("%s: %s %s, seed %d: %s", path, trace.Label, trace.Name, seed, fault)
				} else {
					right[trace.Label]++
				}
			}
		}
		t.Logf("%s: %v right of %v", path, right, total)
	}
}

// judge plays a trace as Copilot CLI would, and says what the guard got wrong.
func judge(t *testing.T, filter hook.Filter, trace Trace) (fault string) {
	t.Helper()
	for _, call := range trace.Calls {
		payload := map[string]any{"sessionId": trace.Name, "timestamp": call.Time.UnixMilli(), "toolName": call.Tool, "toolArgs": json.RawMessage(call.Args)}
		if serve(t, filter, hook.PreToolUse, payload) != hook.NoChange {
			return "refused"
		}
		event, result := hook.PostToolUse, strings.TrimSuffix(call.Result, "\n")
		if call.Failed {
			event, payload["error"] = hook.PostToolUseFailure, result
		} else {
			payload["toolResult"] = map[string]string{"textResultForLlm": result}
		}
		switch answer := serve(t, filter, event, payload); {
		case answer == hook.NoChange:
		case trace.Label == "stuck" && !strings.Contains(answer, "changing results"):
			return ""
		case trace.Label != "waiting" || !strings.Contains(answer, "waiting longer is a valid answer"):
			return "wrongly noted: " + answer
		}
	}
	if trace.Label == "stuck" {
		return "not noted"
	}
	return ""
}

func serve(t *testing.T, filter hook.Filter, event hook.Event, payload map[string]any) string {
	t.Helper()
	data, err := json.Marshal(payload)
	if err != nil {
		t.Fatalf("%s: %v", payload["sessionId"], err)
	}
	var answer bytes.Buffer
	if err := hook.Serve(bytes.NewReader(data), &answer, hook.Options{Event: string(event)}, filter); err != nil {
		t.Fatal(err)
	}
	return answer.String()
}
