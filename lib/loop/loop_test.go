package loop

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"nav-pilot/lib/scan"
)

func callAt(tool, args string, second int) Call {
	return Call{Tool: tool, Args: gjson.Parse(args), Time: time.Unix(int64(1e9+second), 0)}
}

func stepOf(call Call, result string) Summary {
	return NewStep(call, false, &scan.Text{Raw: []byte(result)})
}

func TestLimits(t *testing.T) {
	for limit, want := range map[Limit][2]int{0: {4, 8}, -1: {4, 8}, 1: {2, 2}, 3: {2, 3}, 9: {4, 9}, 200: {100, 200}} {
		firstNote := func(moves int) (n int) {
			var h History
			for n = 1; n < 300 && h.Add(stepOf(callAt("view", `{}`, n), fmt.Sprint(n*moves)), limit) == Progress; {
				n++
			}
			return n
		}
		if got := [2]int{firstNote(0), firstNote(1)}; got != want {
			t.Errorf("limit %d notes at %v, want %v", limit, got, want)
		}
	}
}

func TestEscalation(t *testing.T) {
	const ls = `{"command":"ls"}`
	for name, c := range map[string]struct {
		tool, args string
		gap        int
		want       string // for each try: it ran, was warned or was refused
	}{
		"quick repeats":  {"bash", ls, 8, "...wwRRRRww"},
		"slow repeats":   {"bash", ls, 10, "...wwwwww"},
		"a wait tool":    {"read_bash", `{"shellId":"1"}`, 1, "...wwwwww"},
		"sleep and look": {"bash", `{"command":"sleep 1; ls"}`, 1, "...wwwwww"},
	} {
		var h History
		var got []byte
		for n := range len(c.want) {
			switch call := callAt(c.tool, c.args, n*c.gap); {
			case h.Refuses(call):
				got = append(got, 'R')
			case h.Add(stepOf(call, "same"), 0) != Progress:
				got = append(got, 'w')
			default:
				got = append(got, '.')
			}
		}
		if string(got) != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	var h History
	for n := range 5 {
		h.Add(stepOf(callAt("bash", ls, n), "same"), 0)
	}
	if !h.Refuses(callAt("bash", ls, 5)) || h.Refuses(callAt("view", `{}`, 6)) || h.Refuses(callAt("bash", ls, 7)) {
		t.Error("another call must end the refusal")
	}
}

func TestCyclesAreNotedAfterAnyWork(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var h History
		add := func(n int) Verdict { return h.Add(stepOf(callAt("view", fmt.Sprintf(`{"path":"%d"}`, n), 0), "ok"), 0) }
		for n := range rapid.IntRange(0, 100).Draw(t, "work") {
			if add(-1-n) != Progress {
				t.Fatal("work was noted")
			}
		}
		size := rapid.IntRange(1, maxCycle).Draw(t, "size")
		for n := 1; n <= 4*size; n++ {
			if noted := add(n%size) != Progress; noted != (n == 4*size) || len(h.Steps) > 64 {
				t.Fatalf("call %d: noted is %v, with %d steps kept", n, noted, len(h.Steps))
			}
		}
	})
}

func TestEveryLineOfALargeResultCounts(t *testing.T) {
	half := strings.Repeat("a line of a log\n", 1<<14)
	hash := func(first, second string) uint64 { return stepOf(Call{}, first+half+second+half).Result }
	base := hash("1 left\n", "took 1s\n")
	if base != hash("1 left\n", "took 25ms\n") || base == hash("2 left\n", "took 1s\n") || base == hash("1 left\n", "done\n") {
		t.Error("noise must not count, and progress must, in either half")
	}
}

func FuzzStep(f *testing.F) {
	f.Add(`{"command":"ps # x","q":"who owns it"}`, "Sat Jan 2, 2027 at 9:41 PM pid=12 (3 ms) 1m2s /tmp/a1b2c3 [REDACTED:a:b]\r--:--:--")
	f.Add(`"*** Begin Patch\n"`, "USER PID CMD\na 12 0.1 0.2 3 4\n02/Jan/2027:19:42:37 20270102-194237 Request ID a@12345 1.2.3.4:40000 req-1234")
	f.Add(`{"command":"pgrep x"}`, "ERROR [812] PT1.5S lag 3s (2027, 1, 2, 19, 42) a_194237 ab-12cd34ef-x\\n12 / 40 pid12 | \n[1]+ 812 Done\nPID X\n12 a/tmp/a-1234")
	f.Fuzz(func(t *testing.T, args, result string) {
		for _, tool := range []string{"bash", "edit", "docs-search"} {
			call := callAt(tool, args, 0)
			var h History
			for n, word := range []string{"one", "two", "three", "four"} {
				if h.Add(stepOf(call, word+"\n"+result), 0) != Progress {
					t.Errorf("a new line did not make result %d new", n)
				}
			}
		}
	})
}

func TestALargeResultIsJudgedLikeASmallOne(t *testing.T) {
	result := func(millis int, last string) Summary {
		lines := strings.Repeat(fmt.Sprintf("ok pkg took %dms\n", millis), largeText/8)
		return stepOf(callAt("bash", `{"command":"make"}`, 0), lines+last+"\n<shellId: 1 completed with exit code 1>")
	}
	first, noisier, other := result(7, "a"), result(1234, "a"), result(7, "b")
	if first.Result != noisier.Result || first.Result == other.Result || first.Outcome != Exited {
		t.Errorf("got %+v, %+v and %+v", first, noisier, other)
	}
}
