package tally

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"
	"unicode"

	"nav-pilot/lib/hook"
)

func start(t *testing.T) *Launch {
	t.Helper()
	l, err := Start(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(Env, l.File)
	return l
}

func finish(l *Launch) string {
	var out strings.Builder
	l.Finish(&out)
	return out.String()
}

// serve runs a filter as a hook process does, and returns its answer.
func serve(event hook.Event, payload string, filter func(*Counter) hook.Filter) string {
	var answer strings.Builder
	c := Open()
	_ = hook.Serve(strings.NewReader(payload), &answer, hook.Options{Event: string(event)}, filter(c))
	c.Save()
	return answer.String()
}

func redactor(c *Counter) hook.Filter { return c.Redacted }

const shellResult = `{"toolName":"bash","toolResult":"text"}`

func maskAtSource(kinds ...string) {
	c := Open()
	c.CommandStarts()
	for _, kind := range kinds {
		c.Masked(kind)
		c.SaveAtSource()
	}
}

func TestProcessesCountSideBySide(t *testing.T) {
	l := start(t)
	var processes sync.WaitGroup
	for range 50 {
		processes.Go(func() { maskAtSource("fnr", "secret", "fnr") })
	}
	processes.Wait()
	serve(hook.PostToolUse, shellResult, redactor)
	for name, filter := range map[string]hook.Filter{
		Injection: func(p *hook.Payload) error { p.Texts[0].AddNote(hook.InjectionAdviceNote); return nil },
		Loop:      func(*hook.Payload) error { return nil },
	} {
		serve(hook.PostToolUse, shellResult, func(c *Counter) hook.Filter { return c.Counting(name, filter) })
	}
	if got, want := finish(l), "nav-pilot: 150 values masked (100 fnr, 50 secret); 1 injection note; 0 loop warnings\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	maskAtSource("fnr") // A daemon that outlives the launch.
	if _, err := os.Stat(l.File); err == nil {
		t.Error("the file is left behind")
	}
}

func TestWarnings(t *testing.T) {
	const never, source = "THE HOOKS NEVER DID", "not masked at its source"
	for name, test := range map[string]struct {
		command, result, toolsRan bool
		want                      string
	}{
		"nothing ran":          {},
		"all is well":          {command: true, result: true, toolsRan: true},
		"a command, no hook":   {command: true, want: never},
		"other tools, no hook": {toolsRan: true, want: never},
		"a hook, no BASH_ENV":  {result: true, want: source},
	} {
		l := start(t)
		l.MasksShell, l.ToolsRan = true, func(time.Time) bool { return test.toolsRan }
		if test.command {
			maskAtSource()
		}
		if test.result {
			serve(hook.PostToolUse, shellResult, redactor)
		}
		if got := finish(l); !strings.Contains(got, test.want) || strings.Contains(got, "WARNING") != (test.want != "") {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestEachMaskedCommandEarnsOneNote(t *testing.T) {
	start(t)
	noted := func() bool {
		return serve(hook.UserPromptSubmitted, `{"prompt":"<system_notification>\nShell (shellId: 2) has completed."}`, redactor) != hook.NoChange
	}
	maskAtSource()
	before := noted()
	maskAtSource("fnr", "fnr")
	if got := fmt.Sprint(before, noted(), noted()); got != "false true false" {
		t.Errorf("notes on three notices: %s", got)
	}
}

func TestCopilotRanTools(t *testing.T) {
	project, since := t.TempDir(), time.Now().Add(-time.Hour)
	event := func(kind, data string, offset time.Duration) string {
		return fmt.Sprintf(`{"type":%q,"data":%s,"timestamp":%q}`+"\n", kind, data, since.Add(offset).UTC().Format(time.RFC3339Nano))
	}
	in := func(dir string) string {
		return event("session.start", fmt.Sprintf(`{"context":{"cwd":%q}}`, dir), -time.Hour)
	}
	tool := func(offset time.Duration) string { return event("tool.execution_complete", `{"success":true}`, offset) }
	hooked := func(offset time.Duration) string { return event("hook.start", `{"hookType":"postToolUse"}`, offset) }
	for log, want := range map[string]bool{
		in(project) + tool(time.Second):                        true,
		in(project) + hooked(-time.Second) + tool(time.Second): true,
		in(project) + tool(-time.Second):                       false,
		in(project) + hooked(time.Second) + tool(time.Second):  false,
		in(t.TempDir()) + tool(time.Second):                    false,
	} {
		home := t.TempDir()
		if err := os.CopyFS(filepath.Join(home, "session-state", "id"), fstest.MapFS{"events.jsonl": {Data: []byte(log)}}); err != nil {
			t.Fatal(err)
		}
		if got := CopilotRanTools(home, project)(since); got != want {
			t.Errorf("got %v for:\n%s", got, log)
		}
	}
}

// The agent can write to the file, and the summary goes to the user's terminal.
func FuzzSum(f *testing.F) {
	f.Add("masked:fnr 2\r\nmasked:\x1b[2J 1\nmasked:a\x07b 1\nmasked:x -5\nloop 99999999999999999999\n")
	f.Fuzz(func(t *testing.T, file string) {
		if line := sum(strings.NewReader(file)).maskedByKind(); len(line) > 500 ||
			strings.HasPrefix(line, "-") || strings.ContainsFunc(line, unicode.IsControl) {
			t.Errorf("%q", line)
		}
	})
}
