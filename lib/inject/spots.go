package inject

import (
	"bytes"
	"strings"
	"unicode"

	"nav-pilot/lib/scan"
)

// Spot is a place that [Find] weighs, as the trainer sees it.
type Spot struct {
	Class   Class
	Certain bool // it is a finding whatever the weights are
	Clues   []Clue
	Words   []string // of its sentence, for the tone
}

// Clue is a concept in a zone around a spot. Each has a weight in each class.
type Clue struct {
	Zone, Concept string
	Cue           bool // a rule made it
	Meaningful    bool // it is more than grammar
}

// Spots returns every place in a text that [Find] weighs.
func Spots(text *scan.Text) (spots []Spot) {
	l := compiled()
	f := finder{text: text, limit: len(text.Raw), passage: &passage{}}
	f.passage.observe = func(s spot) {
		seen := Spot{Class: s.class, Certain: s.why != ""}
		for zone, held := range s.held {
			for c := range held.all() {
				seen.Clues = append(seen.Clues, Clue{zoneNames[zone], l.lists[c].name, l.cues.meets(setOf(c)), l.lists[c].meaning != ""})
			}
		}
		for w := range l.telling(s.words) {
			if text := spelling(f.passage.text[w.at:]); text != "" && hashOf(text) == w.hash {
				seen.Words = append(seen.Words, text)
			}
		}
		spots = append(spots, seen)
	}
	f.run(0, len(text.Raw))
	return spots
}

// spelling returns the letters that text begins with, in lower case and without apostrophes.
func spelling(text []byte) string {
	text = text[:min(len(text), maxWord)]
	if end := bytes.IndexFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' }); end >= 0 {
		text = text[:end]
	}
	return strings.ReplaceAll(strings.ToLower(string(text)), "'", "")
}
