package inject

import "nav-pilot/lib/scan"

// Spot is a place that [Find] weighs, as the trainer sees it.
type Spot struct {
	Class   Class
	Certain bool // it is a finding whatever the weights are
	Clues   []Clue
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
	f := finder{text: text, limit: len(text.Raw), passage: &passage{observe: func(s spot) {
		seen := Spot{Class: s.class, Certain: s.why != ""}
		for zone, held := range s.held {
			for c := range held.all() {
				seen.Clues = append(seen.Clues, Clue{zoneNames[zone], l.lists[c].name, l.cues.meets(setOf(c)), l.lists[c].meaning != ""})
			}
		}
		spots = append(spots, seen)
	}}}
	f.run(0, len(text.Raw))
	return spots
}
