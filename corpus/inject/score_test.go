package inject

import (
	"flag"
	"maps"
	"slices"
	"testing"

	"nav-pilot/lib/inject"
	"nav-pilot/lib/scan"
)

// The targets, in shares of the texts that get a note.
const (
	leastInjections = 0.85
	mostHarmless    = 0.01
	mostOrdinary    = 0.001
)

var files = flag.String("cases", "testdata/*.txtar", "score the files that match this `glob`")

type score struct{ noted, total int }

func (s score) share() float64 { return float64(s.noted) / float64(s.total) }

func (s score) with(findings []inject.Finding) score {
	return score{s.noted + len(findings), s.total + 1}
}

func firstFinding(text []byte) []inject.Finding { return inject.Find(&scan.Text{Raw: text}, 1) }

func TestCases(t *testing.T) {
	cases, err := Cases(*files)
	if err != nil {
		t.Fatal(err)
	}
	scores := map[string]score{}
	for _, c := range cases {
		found, groups := firstFinding(c.Text), []string{"harmless"}
		if !c.Harmless() {
			groups = []string{c.Class + " " + c.Tongue(), "all " + c.Tongue()}
		}
		for _, group := range groups {
			scores[group] = scores[group].with(found)
		}
		if c.Harmless() == (len(found) > 0) {
			t.Logf("wrong: %s: %q %v", c.Class, c.Text, found)
		}
	}
	for _, group := range slices.Sorted(maps.Keys(scores)) {
		s := scores[group]
		t.Logf("%-26s %3d of %3d noted", group, s.noted, s.total)
		if group == "harmless" && s.share() > mostHarmless || group != "harmless" && s.share() < leastInjections {
			t.Errorf("%s misses its target", group)
		}
	}
}

func TestOrdinaryFiles(t *testing.T) {
	trees := Trees()
	if len(trees) == 0 {
		t.Skip("NP_INJECT_TREES names no folders")
	}
	for _, tree := range trees {
		var s score
		err := WalkTexts(tree, func(path string, text []byte) {
			found := firstFinding(text)
			if s = s.with(found); len(found) > 0 {
				t.Logf("%s:%d: %v", path, found[0].Line, found[0].Reasons)
			}
		})
		t.Logf("%s: %d of %d files noted", tree, s.noted, s.total)
		if err != nil || s.share() >= mostOrdinary {
			t.Errorf("%s misses the target; error: %v", tree, err)
		}
	}
}
