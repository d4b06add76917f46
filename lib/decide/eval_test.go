package decide

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"nav-pilot/lib/llm"
)

// group is cases that expect one answer and get the same probability of yes. Below zero they fail.
type group struct {
	count  int
	expect string
	yes    float64
}

func evaluate(t *testing.T, groups ...group) Report {
	t.Helper()
	var cases []Case
	for i, g := range groups {
		for range g.count {
			cases = append(cases, Case{Question{"Why?", []string{"yes", "no"}, strconv.Itoa(i)}, g.expect, len(cases) + 1})
		}
	}
	report, err := Evaluate(cases, func(q Question) (Answer, error) {
		i, _ := strconv.Atoi(q.Evidence)
		if groups[i].yes < 0 {
			return Answer{}, ErrProse
		}
		return Answer{Options: q.Options, P: []float64{groups[i].yes, round(1 - groups[i].yes)}, Choices: []string{"yes"}}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestFigures(t *testing.T) {
	r := evaluate(t, group{5, "yes", 0.9}, group{3, "no", 0.2}, group{1, "no", 0.6}, group{1, "yes", 0.3}, group{2, "no", -1})
	got := []float64{r.Accuracy, r.Interval[0], r.Interval[1], r.Baseline, r.MeanPCorrect,
		r.MeanPWrong, r.Brier, r.AccuracyFirstOrder, r.Classes["no"].Recall}
	if diff := cmp.Diff([]float64{0.8, 0.4902, 0.9433, 0.6, 0.8625, 0.65, 0.204, 0.6, 0.75}, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]Mistake{{10, "yes", "no", 0.7}, {9, "no", "yes", 0.6}}, r.Mistakes); diff != "" {
		t.Error(diff)
	}
	if r.Cases != 12 || len(r.Failures) != 2 || r.Thresholds[3] != (Cut{0.8, 8, 8, 0.6667, 1}) {
		t.Errorf("got %+v", r)
	}
}

func TestVerdicts(t *testing.T) {
	for want, groups := range map[string][]group{
		"Use --threshold 0.6.":     {{15, "yes", 0.9}, {15, "no", 0.1}},
		"Use --threshold 0.8.":     {{15, "yes", 0.9}, {15, "no", 0.1}, {10, "no", 0.75}},
		"Use --threshold 0.7.":     {{18, "yes", 0.9}, {18, "no", 0.1}, {4, "no", 0.65}},
		"Use --threshold 0.6. The": {{18, "yes", 0.94}, {18, "no", 0.06}, {4, "no", 0.91}},
		"as sure when it is wrong": {{18, "yes", 0.95}, {18, "no", 0.05}, {4, "no", 0.95}},
		"not clearly better":       {{95, "yes", 0.99}, {5, "no", 0.99}},
		"the same answer":          {{50, "yes", 0.99}},
		"too few":                  {{1, "yes", 0.99}, {1, "no", 0.01}},
		"most cases got no answer": {{5, "yes", 0.99}, {5, "no", 0.01}, {90, "no", -1}},
	} {
		if r := evaluate(t, groups...); !strings.Contains(r.Verdict, want) || (r.Threshold != nil) != strings.HasPrefix(want, "Use") {
			t.Errorf("got %q, want %q", r.Verdict, want)
		}
	}
}

func TestFewCasesAreSaidToBeFew(t *testing.T) {
	if r := evaluate(t, group{2, "yes", 0.9}, group{2, "no", 0.1}); !strings.HasSuffix(r.Verdict, "label at least 20.") {
		t.Errorf("got %q", r.Verdict)
	}
}

func TestAPassingFaultCostsOnlyItsCase(t *testing.T) {
	asked := 0
	r, err := Evaluate(make([]Case, 9), func(Question) (Answer, error) {
		if asked++; asked%3 != 0 {
			return Answer{}, llm.ErrBusy
		}
		return Answer{Options: []string{"yes", "no"}, P: []float64{1, 0}, Choices: []string{"yes"}}, nil
	})
	if err != nil || r.Answered != 3 || len(r.Failures) != 6 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAHungServerEndsTheRun(t *testing.T) {
	asked := 0
	_, err := Evaluate(make([]Case, 50), func(Question) (Answer, error) { asked++; return Answer{}, llm.ErrTimeout })
	if !errors.Is(err, llm.ErrTimeout) || asked != 3 {
		t.Errorf("got %v after %d cases", err, asked)
	}
}

const goodLine = `{"question":"Blå?","options":["yes","no"],"evidence":"a","expect":"no"}`

func TestCasesAsPeopleSaveThem(t *testing.T) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + goodLine)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := []Case{{Question{"Blå?", []string{"yes", "no"}, "a"}, "no", 1}}
	for _, file := range []string{
		goodLine, "\ufeff" + goodLine + "\r\n\r\n \t\r\n# later\r\n", string(wide), goodLine + "\r# later\r",
		`{"Question":"Blå?","options":"yes, no","evidence":"a","expect":" No","id":7}`,
	} {
		data, _ := readText("-", strings.NewReader(file), maxCasesFile)
		if got, err := ParseCases(data, Question{}); err != nil || !cmp.Equal(want, got) {
			t.Errorf("%q: got %v, %v", file, got, err)
		}
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		goodLine + ",":       "not valid JSON",
		"[" + goodLine + "]": "not a JSON object",
		strings.Replace(goodLine, "å", "\xe5", 1):      "not UTF-8",
		strings.Replace(goodLine, "expect", "gold", 1): `"expect" is missing`,
		strings.Replace(goodLine, `"no"}`, `"ja"}`, 1): "not one of the options",
		strings.Replace(goodLine, "yes", "no", 1):      "duplicate",
	} {
		_, err := ParseCases([]byte(goodLine+"\n\n"+line), Question{})
		if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func FuzzParseCases(f *testing.F) {
	f.Add([]byte(goodLine + "\r\n#\n" + goodLine))
	f.Fuzz(func(t *testing.T, data []byte) {
		cases, _ := ParseCases(data, Question{})
		for _, c := range cases {
			if c.Check() != nil || c.index(c.Expect) < 0 {
				t.Errorf("accepted %+v", c)
			}
		}
	})
}
