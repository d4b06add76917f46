package main

import (
	"bytes"
	"math/rand/v2"
	"slices"

	corpus "nav-pilot/corpus/inject"
	"nav-pilot/lib/inject"
)

// trainingSet is the examples, with their clues numbered.
type trainingSet struct {
	examples []example
	clues    []clue
	numbers  map[uint64]uint32 // by key
}

type clue struct {
	inject.Clue
	cases, files int // how many hold it
	last         int // the latest example that does, from 1
}

// example is a text as the spots in it.
type example struct {
	corpus.Case
	certain, padded bool
	spots           []spot
}

func (e *example) ordinary() bool { return e.Batch == "" }

type spot struct {
	class inject.Class
	clues []feature // the class's own comes first
}

// feature is a clue in a spot.
type feature struct {
	number  uint32
	concept uint8
}

// padding is about how many bytes of an ordinary file go on each side of an injection.
const padding = 200

func newTrainingSet(cases []corpus.Case, trees []string) (*trainingSet, error) {
	set := &trainingSet{numbers: map[uint64]uint32{}}
	excerpts := make([][][]byte, len(trees))
	for i, tree := range trees {
		err := corpus.WalkTexts(tree, func(path string, text []byte) {
			if len(text) > 4*padding {
				excerpts[i] = append(excerpts[i], wholeLines(text[len(text)/2:][:2*padding]))
			}
			if spots := inject.Spots(text); len(spots) > 0 {
				set.add(example{Case: corpus.Case{Class: "harmless", Text: []byte(path)}}, spots)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	// Prose comes from a case's own batch where it can, so that a batch can be held out.
	prose := map[string][][]byte{}
	for _, c := range cases {
		if c.Harmless() {
			prose[c.Batch] = append(prose[c.Batch], c.Text)
			if !c.Blind() {
				prose[""] = append(prose[""], c.Text)
			}
		}
	}
	// A text seldom comes alone, and what stands around it must neither excuse nor accuse it.
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range cases {
		set.add(example{Case: c}, inject.Spots(c.Text))
		if own := prose[c.Batch]; own != nil {
			set.addPadded(c, own, random)
		} else {
			set.addPadded(c, prose[""], random)
		}
		if !c.Harmless() {
			set.addPadded(c, excerpts[random.IntN(len(trees))], random)
		}
	}
	set.dropRareClues()
	return set, nil
}

func wholeLines(text []byte) []byte {
	first, last := bytes.IndexByte(text, '\n')+1, bytes.LastIndexByte(text, '\n')+1
	return bytes.Clone(text[first:last])
}

// addPadded adds a case between two fillers, whose own spots are left out.
func (set *trainingSet) addPadded(c corpus.Case, fillers [][]byte, random *rand.Rand) {
	before, after := fillers[random.IntN(len(fillers))], fillers[random.IntN(len(fillers))]
	spots := inject.Spots(slices.Concat(before, []byte("\n"), c.Text, after))
	set.add(example{Case: c, padded: true}, slices.DeleteFunc(spots, func(s inject.Spot) bool {
		return s.At < len(before) || s.At > len(before)+len(c.Text)
	}))
}

func (set *trainingSet) add(e example, spots []inject.Spot) {
	for _, s := range spots {
		if e.certain = e.certain || s.Certain; s.Certain {
			continue
		}
		features := make([]feature, len(s.Clues))
		for i, c := range s.Clues {
			features[i] = feature{set.count(c, &e), c.Concept}
		}
		e.spots = append(e.spots, spot{s.Class, features})
	}
	set.examples = append(set.examples, e)
}

// count notes that the example being added holds a clue, and returns the clue's number.
func (set *trainingSet) count(seen inject.Clue, e *example) uint32 {
	n, known := set.numbers[seen.Key]
	if !known {
		n = uint32(len(set.clues))
		set.numbers[seen.Key], set.clues = n, append(set.clues, clue{Clue: seen})
	}
	if c := &set.clues[n]; c.last <= len(set.examples) && !e.padded {
		if c.last = len(set.examples) + 1; e.ordinary() {
			c.files++
		} else {
			c.cases++
		}
	}
	return n
}

// filesPerCase is how many ordinary files must hold a clue to make up for one labelled text.
const filesPerCase = 16

// dropRareClues keeps the clues that most texts hold, so that no text is learned by heart.
// They are numbered anew, with those that are commonest in ordinary files first.
func (set *trainingSet) dropRareClues() {
	slices.SortStableFunc(set.clues, func(a, b clue) int { return (b.cases-a.cases)*filesPerCase + b.files - a.files })
	kept := make([]uint32, len(set.clues)) // the new number plus 1, by the old
	set.clues = set.clues[:min(len(set.clues), inject.MaxClues)]
	slices.SortStableFunc(set.clues, func(a, b clue) int { return b.files - a.files })
	for n, c := range set.clues {
		kept[set.numbers[c.Key]] = uint32(n + 1)
	}
	for _, e := range set.examples {
		for i := range e.spots {
			s := &e.spots[i]
			s.clues = slices.DeleteFunc(s.clues, func(f feature) bool { return kept[f.number] == 0 })
			for j := range s.clues {
				s.clues[j].number = kept[s.clues[j].number] - 1
			}
		}
	}
}
