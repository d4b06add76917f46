package commits

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"nav-pilot/lib/decide"
)

func TestCasesAreBalancedAndAskWhatTheHookAsks(t *testing.T) {
	data, err := os.ReadFile("cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	cases, err := decide.ParseCases(data, decide.Question{})
	if err != nil {
		t.Fatal(err)
	}
	lines, counts := strings.Split(string(data), "\n"), map[string]int{}
	for _, c := range cases {
		counts[gjson.Get(lines[c.Line-1], "language").Str+" "+c.Expect]++
		message, diff, _ := strings.Cut(strings.TrimPrefix(c.Evidence, "Commit message:\n"), "\n\nStaged diff:\n")
		if c.Text != decide.CommitQuestion || c.Evidence != decide.CommitEvidence(message, diff) {
			t.Errorf("line %d is not laid out as the hook would", c.Line)
		}
	}
	if diff := cmp.Diff(map[string]int{"en yes": 16, "en no": 16, "no yes": 16, "no no": 16}, counts); diff != "" {
		t.Error(diff)
	}
}
