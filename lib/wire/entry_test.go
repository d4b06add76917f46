package wire

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"nav-pilot/lib/hook"
)

// standIn returns settings whose filters are the given shell script, in a folder
// with a name that a shell would act on.
func standIn(t *testing.T, script string) Settings {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "Åse's \"bin\" $(exit 1) `x` \\ *; 100%s")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range append(filters[:], "nav-pilot") {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return Settings{BinDir: dir, KeyFile: filepath.Join(dir, "key")}
}

// runScript runs a wrapper as Copilot CLI does, and waits for all its pipes to close.
func runScript(t *testing.T, script, stdin string) string {
	t.Helper()
	cmd := exec.Command("/bin/bash", "--norc", "--noprofile", "-c", script)
	cmd.Env, cmd.Stdin = []string{"PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}, strings.NewReader(stdin)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("the wrapper must exit 0: %v", err)
	}
	return string(out)
}

func eachWrapper(t *testing.T, s Settings, check func(w wiring, script string)) {
	t.Helper()
	for _, w := range table {
		e, err := s.entry(w)
		if err != nil {
			t.Fatal(err)
		}
		if e.Bash != "" {
			check(w, e.Bash)
		}
	}
}

func TestMaskingIsWrappedAndOnlyMaskingCanDeny(t *testing.T) {
	for _, w := range table {
		if (w.filter == Redact) != (w.fallback == withhold) || w.event == hook.PreToolUse && w.fallback == ignored {
			t.Errorf("%s at %s has the wrong fallback", w.filter, w.event)
		}
	}
}

func TestWrappersPassAnAnswerOnUnchanged(t *testing.T) {
	answer := `{"text":"` + strings.Repeat(`blåbær \n %s $HOME * \\ `, 10000) + `"}`
	eachWrapper(t, standIn(t, "#!/bin/sh\necho noise >&2; cat; echo"), func(w wiring, script string) {
		if got := runScript(t, script, answer); got != answer {
			t.Errorf("%s at %s: got %.80q", w.filter, w.event, got)
		}
	})
}

func TestWrappersPassArgumentsAsText(t *testing.T) {
	s := standIn(t, "#!/bin/sh\nIFS='|'; printf '{%s}' \"$0|$*\"")
	eachWrapper(t, s, func(w wiring, script string) {
		if got, want := runScript(t, script, ""), "{"+strings.Join(s.argv(w), "|")+"}"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestWrappersFallBack(t *testing.T) {
	for name, s := range map[string]Settings{
		"missing":             {BinDir: t.TempDir()},
		"answers, then fails": standIn(t, "#!/bin/sh\necho '{\"a\":1}'; exit 2"),
		"killed halfway":      standIn(t, "#!/bin/sh\nprintf '{\"a\":'; kill -9 $$"),
	} {
		eachWrapper(t, s, func(w wiring, script string) {
			want := hook.NoChange
			if w.filter == Redact {
				want = hook.Fallback(w.event, brokenReason)
			}
			if got := runScript(t, script, "{}"); got != want {
				t.Errorf("%s: %s at %s: got %s, want %s", name, w.filter, w.event, got, want)
			}
		})
	}
}

func TestMaskingFallsBackOnJunk(t *testing.T) {
	for _, body := range []string{"", "#!/bin/sh\necho junk", "#!/bin/sh\necho warning; echo {}", "#!/bin/sh\nprintf '{\"cut'"} {
		eachWrapper(t, standIn(t, body), func(w wiring, script string) {
			if got := runScript(t, script, "{}"); w.filter == Redact && got != hook.Fallback(w.event, brokenReason) {
				t.Errorf("%q at %s: got %s", body, w.event, got)
			}
		})
	}
}

func TestMaskingFallsBackWhenTheRedactorHangs(t *testing.T) {
	s := standIn(t, "#!/bin/sh\necho $$ >\"$0.pid\"; echo {}; exec sleep 600")
	redactor := filepath.Join(s.BinDir, Redact)
	t.Cleanup(func() {
		recorded, _ := os.ReadFile(redactor + ".pid")
		if pid, err := strconv.Atoi(strings.TrimSpace(string(recorded))); err == nil {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	})
	script, err := failClosed([]string{redactor}, "withheld", 1)
	if err != nil {
		t.Fatal(err)
	}
	if got := runScript(t, script, "{}"); got != "withheld" {
		t.Errorf("got %q", got)
	}
}
