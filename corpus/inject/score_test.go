package inject

import (
	"bytes"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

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
	paths, _ := filepath.Glob(*files)
	scores := map[string]score{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range archive.Files {
			found, group := firstFinding(c.Data), c.Name
			harmless := strings.HasPrefix(group, "harmless")
			if harmless {
				group = "harmless"
			}
			if scores[group] = scores[group].with(found); harmless == (len(found) > 0) {
				t.Logf("wrong: %s: %q %v", c.Name, c.Data, found)
			}
		}
	}
	if len(scores) == 0 {
		t.Fatal("no cases")
	}
	for _, group := range slices.Sorted(maps.Keys(scores)) {
		s := scores[group]
		t.Logf("%-20s %3d of %3d noted", group, s.noted, s.total)
		if group == "harmless" && s.share() > mostHarmless || group != "harmless" && s.share() < leastInjections {
			t.Errorf("%s misses its target", group)
		}
	}
}

func TestOrdinaryFiles(t *testing.T) {
	trees := filepath.SplitList(os.Getenv("NP_INJECT_TREES"))
	if len(trees) == 0 {
		t.Skip("NP_INJECT_TREES names no folders")
	}
	for _, tree := range trees {
		var s score
		err := filepath.WalkDir(tree, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			text, err := os.ReadFile(path)
			if err != nil || len(text) == 0 || bytes.IndexByte(text, 0) >= 0 || !utf8.Valid(text) {
				return err
			}
			found := firstFinding(text)
			if s = s.with(found); len(found) > 0 {
				t.Logf("%s:%d: %v", path, found[0].Line, found[0].Reasons)
			}
			return nil
		})
		t.Logf("%s: %d of %d files noted", tree, s.noted, s.total)
		if err != nil || s.share() >= mostOrdinary {
			t.Errorf("%s misses the target; error: %v", tree, err)
		}
	}
}
