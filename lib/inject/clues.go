package inject

import (
	"slices"

	"nav-pilot/lib/scan"
)

// Clue is one thing that is seen near an anchor: a concept in a zone, a word, a word's head or a pair of words.
type Clue struct {
	Key     uint64 // of its weights
	Concept uint8  // its number in the lexicon, or NoConcept
}

// NoConcept marks a clue that comes from the wording, or from the spot's class.
const NoConcept = maxConcepts

// zone is a stretch of words around an anchor, or another way in which a clue is seen.
type zone uint64

const (
	onAnchor zone = iota + 1
	beside
	inSentence
	around
	opening   // the first word of the sentence
	commanded // the verbs around that are commands
	forbidden // or commands not to
	asClass
	asWord
	asHead
	asPair
)

// How many words from the anchor the zones go, and how many bytes a passage must reach to hold them.
const (
	besideWords   = 3
	sentenceWords = 16
	aroundWords   = 28
	reach         = 240
)

func (z zone) key(hash uint64) uint64 { return (hash + uint64(z)) * hashFactor }

func near(words []word, at, distance int) []word {
	return words[max(0, at-distance):min(len(words), at+1+distance)]
}

// gather sets p.clues to those of the anchor words[at], in the sentence words[from:to]. The class comes first.
func (p *passage) gather(class Class, from, at, to int) {
	p.clues = append(p.clues[:0], Clue{asClass.key(hashOf(class.String())), NoConcept})
	sentence, surroundings := near(p.words[from:to], at-from, sentenceWords), near(p.words, at, aroundWords)
	p.addConcepts(onAnchor, p.words[at].is)
	p.addConcepts(beside, union(near(p.words[from:to], at-from, besideWords)))
	p.addConcepts(inSentence, union(sentence))
	p.addConcepts(around, union(surroundings).and(p.cues))
	p.addConcepts(opening, p.words[from].is)
	p.addConcepts(commanded, unionWith(surroundings, p.command))
	p.addConcepts(forbidden, unionWith(surroundings, p.forbid))
	p.addWording(sentence, surroundings)
}

// addWording adds the words and pairs of a sentence, and the heads of the words around, each once.
func (p *passage) addWording(sentence, surroundings []word) {
	var maybeSeen [64]uint64 // a bit for the top of each key, which spares most searches
	add := func(z zone, hash uint64) {
		clue := Clue{z.key(hash), NoConcept}
		bits, bit := &maybeSeen[clue.Key>>58], uint64(1)<<(clue.Key>>52%64)
		if *bits&bit == 0 || !slices.Contains(p.clues, clue) {
			*bits, p.clues = *bits|bit, append(p.clues, clue)
		}
	}
	for i := range sentence {
		if w := &sentence[i]; p.isProse(w) {
			if add(asWord, w.hash); i > 0 && p.isProse(&sentence[i-1]) {
				add(asPair, joinHash(sentence[i-1].hash, w.hash))
			}
		}
	}
	for i := range surroundings {
		if w := &surroundings[i]; p.isProse(w) {
			add(asHead, w.head)
		}
	}
}

// unionWith returns the concepts of the words that have a mark.
func unionWith(words []word, mark concepts) (set concepts) {
	for i := range words {
		if words[i].is.meets(mark) {
			set = set.or(words[i].is)
		}
	}
	return set
}

func (p *passage) addConcepts(z zone, held concepts) {
	for c := range held.all() {
		p.clues = append(p.clues, Clue{z.key(^hashOf(p.lists[c].name)), uint8(c)})
	}
}

// isProse reports whether a word is more than a number, a name in code or a part of an address.
func (l *lexicon) isProse(w *word) bool { return w.hash != 0 && !w.is.meets(l.code.or(l.address)) }

// Spot is a place that [Find] weighs, as the trainer sees it.
type Spot struct {
	Class   Class
	At      int  // in the text
	Certain bool // it is a finding whatever the weights are
	Clues   []Clue
}

// Spots returns every place in a plain text that [Find] weighs.
func Spots(text []byte) (spots []Spot) {
	p := &passage{}
	f := finder{text: &scan.Text{Raw: text}, limit: len(text), passage: p}
	p.observe = func(s spot) {
		seen := Spot{Class: s.class, At: f.from + s.at, Certain: s.why != ""}
		if !seen.Certain {
			seen.Clues = slices.Clone(p.clues)
		}
		spots = append(spots, seen)
	}
	f.run(0, len(text))
	return spots
}
