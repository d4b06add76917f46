package loop

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const exit1 = "\n<shellId: 1 completed with exit code 1>"

var choices = regexp.MustCompile(`«(.*?)»`)

// play runs a command four times, and each «a¦b¦c¦d» of its output takes its turn.
// The calls end from 01:46:40 on.
func play(command, output string) (h History, last Verdict) {
	for round := range 4 {
		result := choices.ReplaceAllStringFunc(output, func(slot string) string { return strings.Split(strings.Trim(slot, "«»"), "¦")[round] })
		last = h.Add(stepOf(callAt("bash", fmt.Sprintf(`{"command":%q}`, command), round), result), 0)
	}
	return h, last
}

func TestNoiseStandsStill(t *testing.T) {
	for kind, outputs := range map[string][]string{
		"a gauge comes back to a value": {
			`{"state":"down","zeta":«41¦17¦63¦17»}`, "no answer, «0.52¦0.31¦0.52¦0.77»", "stalled at «39¦41¦40¦39» MB",
			"gave up on «3¦9¦3¦7» tries" + exit1, "TypeError in worker«3¦1¦4¦1»", "idle, cpu «3¦12¦1¦12»%",
		},
		"a serial always jumps": {
			"lock held by «48113¦48140¦48171¦48202»" + exit1, "core dumped to core.«4120¦4133¦4150¦4161»" + exit1, "Server started («4120¦4133¦4150¦4161»)",
		},
		"a job fails under a new number": {"Job «8812¦8813¦8814¦8815» failed" + exit1, "Build #«41¦42¦43¦44» FAILURE"},
		"a duration has no unit beside it": {
			"min/mean/max = «1.1/2.3/4¦0.9/2/3.5¦1.4/1.9/5¦1/1.2/2» ms", "failed in 3 s (setup: «0.4¦0.7¦0.2¦0.9», run: «1.1¦2.3¦1.5¦1.2»)",
			"| Suite | Duration |\n|---|---|\n| unit | «12¦31¦17¦24» |", `"GET /a HTTP/2" 502 0 «4¦11¦7¦2» "-"`,
		},
		"a failure gives the load, or one of a host's addresses": {"Error: no slot, heap=«412¦530¦388¦471»", "no route to 10.2.0.«14¦15¦31¦7»:443" + exit1},
		"a place mostly holds ids": {
			"ticket «aB3xQz¦k9Pw2m¦ZtrQwe¦0hx7Lc» rejected" + exit1, `{"op":"«9f3a61c2¦48211907¦b07c55e1¦1d2e9a40»"}`,
			"pod/migrate-«x7k2p¦9qzvb¦tk4mw¦bxcfz» created", "no /tmp/up-«6ULryy¦Byxlog¦RqjjTP¦a81kZo»/a",
		},
		"an id has short parts": {"see «C4A2:1F3B:8D21E0¦D81E:2277:4B09F1¦E0F6:39C5:A1D733¦B93C:ABBA:72C5AA»"},
		"a process id stands unexplained": {
			"[app] «812¦1930¦4410¦9001» - no config" + exit1, "19:42:37 INFO «812¦1930¦4410¦9001» --- idle", "[1]+  «812¦1930¦4410¦9001» Running",
			"bash: line 1:  «812¦1930¦4410¦9001» Killed", "see hs_err_pid«812¦1930¦4410¦9001».log", "UID PID CMD\ndev «812¦1930¦4410¦9001» node",
		},
		"a time in any form": {
			"out/2027-01-02/19-42-«31¦35¦38¦41»", "datetime(2027, 1, 2, 19, 42, «31¦35¦38¦41»)", "report_0346«39¦40¦41¦42».html", "kl. 03.46.«39¦40¦41¦42»",
			"«Sun Jan 31 23:59:58¦Sun Jan 31 23:59:59¦Mon Feb  1 00:00:00¦Mon Feb  1 00:00:01» idle", `"a\n2027-01-02T19:42:«31¦35¦38¦41»Z"`,
			"PT«58S¦59.5S¦1M¦1M2S»", "queued «just now¦5 seconds ago¦half a minute ago¦a minute ago»", `{"expires_in":«90¦80¦70¦60»,"wait_s":«1¦2¦3¦4»}`,
		},
		"a log repeats its failure": {"19:42:31 ERROR no db«¦\n19:42:33 ERROR no db¦\n19:42:33 ERROR no db\n19:42:35 ERROR no db¦\n19:42:33 ERROR no db»"},
		"ornaments":                 {"«|¦/¦-¦\\» waiting", "waiting «⠋¦⠙¦⠹¦⠸»", "«1¦2¦3¦4»% 3s\rstopped", "X-RateLimit-Remaining: «99¦98¦97¦96»"},
	} {
		for _, output := range outputs {
			if _, verdict := play("./x", output); verdict == Progress {
				t.Errorf("%s: %q was not noted", kind, output)
			}
		}
	}
}

func TestProgressMoves(t *testing.T) {
	for kind, outputs := range map[string][]string{
		"a gauge never comes back": {
			`{"zeta":«17¦20¦41¦63»}`, "«0¦0¦120.5¦90000000.5»", "zeta=«88120001¦88120002¦88120003¦88120004»", "not ready: «1200¦1190¦1190¦1170»" + exit1,
			"zeta=«1.5¦0.2¦1.5¦0.1» eta=«1¦1¦1¦2»", "zeta=«1.5¦0.2¦1.5¦0.1»\nzeta=«4.5¦3.5¦2.5¦1.5»", "«9f3a61c2¦a8211907¦b07c55e1¦1d2e9a40»\n«1.5¦2.5¦3.5¦4.5»",
		},
		"a tally moves any way": {
			"«12¦9¦12¦6» errors" + exit1, "«90¦20¦70¦10»%" + exit1, "«7¦8¦1¦2»/8" + exit1, "19:42:37 [«212¦321¦430¦539» / 1,204]",
			"(integer) «120¦180¦120¦90»", "took order «48213¦10077¦90412¦33190»", "loss=«2.9¦2.5¦2.9¦2.1»", `{"error":null,"rows":«5¦9¦5¦7»}`,
		},
		"a number is not the duration beside it": {
			"| Suite | Duration | Rows |\n| unit | 3 | «12¦31¦47¦64» |", "«2¦3¦4¦5»/7 days", "done in 3 s (score: «0.4¦0.5¦0.7¦0.9»)",
			`"GET /page/«1¦2¦3¦4» HTTP/2" 502 0 4` + exit1,
		},
		"a serial counts, rests or is round": {
			"stuck at zeta «4120¦4133¦4133¦4161»" + exit1, "stuck at zeta «4123¦4122¦4121¦4120»" + exit1, "no answer from shard«3¦5¦8¦12»" + exit1,
			"cannot convert scan_«1041¦1042¦1043¦1044».tif" + exit1, "stopped at zeta «1000¦2000¦3000¦4000»" + exit1,
			"stopped at line «120400¦120711¦121020¦121333»" + exit1, "Finished job «8812¦8813¦8814¦8815»",
		},
		"a delay shrinks":      {"replica lag: «50¦47¦43¦40»s", "clock is 0.«9¦7¦4¦1» seconds slow"},
		"a time names data":    {"window 2025-03-10T1«1¦2¦3¦4»:00:00Z", "replayed up to 2025-03-10 11:«07¦19¦31¦44»:12"},
		"names are not random": {"«getURL¦toJSON¦chrXIII¦readCSV»", "«armv7l¦s390x¦ppc64le¦riscv64»", "at 2/«1A04F3C8¦2C91B0D0¦3F27A118¦51C3E960»", "scanned 10.0.0.«1¦2¦3¦4»:22"},
	} {
		for _, output := range outputs {
			if _, verdict := play("./x", output); verdict != Progress {
				t.Errorf("%s: %q was noted", kind, output)
			}
		}
	}
	for _, output := range []string{"«12¦11¦10¦13» errors", "-rw-r--r-- 1 0 0 «7000¦14000¦21000¦28000» out"} {
		if _, verdict := play("ps -p 1; ./x", output); verdict != Progress {
			t.Errorf("%q was taken for a process", output)
		}
	}
}

func TestASteadyNumberIsNeverHiddenByNoise(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		counts := rapid.SliceOfNDistinct(rapid.IntRange(0, 999_999_999), 7, 7, rapid.ID).Draw(t, "counts")
		if slices.Sort(counts); rapid.Bool().Draw(t, "falls") {
			slices.Reverse(counts)
		}
		others := rapid.IntRange(0, places-2).Draw(t, "others")
		var h History
		for round, count := range counts {
			result := fmt.Appendf(nil, "zeta=%d", count)
			for range others {
				result = fmt.Appendf(result, "\nzeta=%d", rapid.IntRange(0, 99).Draw(t, "other"))
			}
			if h.Add(stepOf(callAt("view", `{}`, round), string(result)), 0) != Progress {
				t.Fatalf("call %d was noted", round+1)
			}
		}
	})
}

func TestAWanderingGaugeIsRefusedOnlyInAFailure(t *testing.T) {
	for status, want := range map[string]bool{"": false, exit1: true} {
		h, _ := play("./x", "zeta=«41¦17¦41¦20»"+status)
		call := callAt("bash", `{"command":"./x"}`, 5)
		if h.Add(stepOf(call, "zeta=55"+status), 0) == Progress || h.Refuses(call) != want {
			t.Errorf("%q: want a note, and refused to be %v", status, want)
		}
	}
}

func TestAValuesHashIsKeyedByTheWordsAndTheSession(t *testing.T) {
	a, b, c := stepOf(Call{}, "alpha=4711").Values, stepOf(Call{}, "omega=4711").Values, stepOf(Call{Session: "s"}, "alpha=4711").Values
	if same := a.same(&b) | a.same(&c); same != 0 {
		t.Errorf("the places %b show the same number in two results", same)
	}
}

func TestHasDigit(t *testing.T) {
	for c := range 256 {
		for at := range 11 {
			line := []byte("no numbers.")
			if line[at] = byte(c); hasDigit(line) != (c >= '0' && c <= '9') {
				t.Errorf("wrong about %q", line)
			}
		}
	}
}
