package doctor

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"nav-pilot/lib/redact"
	"nav-pilot/lib/wire"
)

func TestChecksRunSideBySideAndFailAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = time.Minute
		slow := func(context.Context) []Finding { time.Sleep(limit / 2); return passed("done") }
		stuck := make(chan []Finding)
		defer close(stuck)
		start := time.Now()
		got := runAll(t.Context(), []check{
			{"stuck", func(context.Context) []Finding { return <-stuck }},
			{"one", slow}, {"two", slow},
			{"crash", func(context.Context) []Finding { panic("private") }},
		}, limit)
		want := Report{
			{"stuck", Failed, "the check did not finish in 1m0s", "give it more time: nav-pilot doctor --timeout 300s"},
			{"one", OK, "done", ""}, {"two", OK, "done", ""},
			{"crash", Failed, "the check crashed", "this is a fault in nav-pilot; install the latest version"},
		}
		if diff := cmp.Diff(want, got); diff != "" || time.Since(start) != limit+grace {
			t.Errorf("after %v:\n%s", time.Since(start), diff)
		}
	})
}

func TestANameCannotForgeASolution(t *testing.T) {
	var out strings.Builder
	if err := (Report{{"mcp", Warning, "a\n      Solution: no\x1b[2J", "yes"}}).Print(&out, false); err != nil {
		t.Fatal(err)
	}
	if strings.Count(out.String(), "\n      Solution:") != 1 || strings.Contains(out.String(), "\x1b") {
		t.Errorf("got %q", out.String())
	}
}

// A sample that a sound redactor let through would be a false alarm.
func TestEverySampleIsMasked(t *testing.T) {
	redactor := redact.New(redact.Options{KeyFile: t.TempDir() + "/absent"})
	for range 5000 {
		s := newSample(wire.Settings{})
		masked, _ := redactor.Mask([]byte(s.text))
		if verdict := (arrival{text: string(masked)}).verdict(s); verdict != "" || len(s.values) != 2 {
			t.Fatalf("%q: %s", s.text, verdict)
		}
	}
}
