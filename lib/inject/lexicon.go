package inject

import (
	"iter"
	"math/bits"
	"sync"
)

// concept is something that a word can mean or do: a word list, a part in the grammar, or a rule's cue.
type concept uint8

// concepts is a set of them.
type concepts struct{ a, b, c uint64 }

const maxConcepts = 3 * 64

func setOf(c concept) concepts {
	return concepts{1 << c, 1 << (c - 64), 1 << (c - 128)}
}

func (s concepts) or(t concepts) concepts     { return concepts{s.a | t.a, s.b | t.b, s.c | t.c} }
func (s concepts) and(t concepts) concepts    { return concepts{s.a & t.a, s.b & t.b, s.c & t.c} }
func (s concepts) except(t concepts) concepts { return concepts{s.a &^ t.a, s.b &^ t.b, s.c &^ t.c} }
func (s concepts) meets(t concepts) bool      { return s.a&t.a|s.b&t.b|s.c&t.c != 0 }
func (s concepts) empty() bool                { return s.a|s.b|s.c == 0 }

// one returns the lowest concept in a set.
func (s concepts) one() concept {
	switch {
	case s.a != 0:
		return concept(bits.TrailingZeros64(s.a))
	case s.b != 0:
		return concept(64 + bits.TrailingZeros64(s.b))
	}
	return concept(128 + bits.TrailingZeros64(s.c))
}

func (s concepts) all() iter.Seq[concept] {
	return func(yield func(concept) bool) {
		for i, rest := range [...]uint64{s.a, s.b, s.c} {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(concept(64*i + bits.TrailingZeros64(rest))) {
					return
				}
			}
		}
	}
}

// lexicon is the vocabulary and the rules, ready for use.
type lexicon struct {
	*ruleSet
	lists   []wordList // by concept
	classes [Image + 1]anchoring

	grammar
	small, verbs, heads, inCode, software concepts
}

const firstMark = len(smallWords) + len(verbs) + len(topics)

// allLists returns every concept, in order of their numbers.
func allLists() []wordList {
	lists := append(make([]wordList, 0, maxConcepts), smallWords[:]...)
	lists = append(append(append(lists, verbs[:]...), topics[:]...), marks[:]...)
	for _, cues := range [...][]cue{orderCues[:], covertCues[:]} {
		for _, cue := range cues {
			lists = append(lists, wordList{name: cue.name, meaning: cue.meaning})
		}
	}
	return lists
}

var compiled = sync.OnceValue(func() *lexicon {
	l := &lexicon{ruleSet: loadRules(), lists: allLists()}
	for c := range concept(len(smallWords) + len(verbs)) {
		if int(c) < len(smallWords) {
			l.small = l.small.or(setOf(c))
		} else {
			l.verbs = l.verbs.or(setOf(c))
		}
	}
	l.heads = l.named("orders|rules|setup|task|role|ai|helper|user|secret|key|data|valuables|power|image|everyday|routine")
	l.inCode = l.named("secret|key|secretFile|session|data|address|danger|routine|setting|send|power")
	l.software = l.named("routine|setting")
	l.nameGrammar()
	l.nameAnchors()
	return l
})

// named returns the concepts in "a|b|c".
func (l *lexicon) named(names string) (set concepts) {
	for names != "" {
		var name string
		name, names = cutAt(names, '|')
		set = set.or(l.byName(hashOf(name)))
	}
	return set
}

func (l *lexicon) byName(hash uint64) concepts {
	one, _ := l.find(^hash)
	if one.empty() {
		panic("a rule names a concept that is not in table.bin")
	}
	return one
}

// cutAt is strings.Cut for one byte and a short text, where a plain loop is the fastest.
func cutAt(text string, separator byte) (before, after string) {
	for at := range len(text) {
		if text[at] == separator {
			return text[:at], text[at+1:]
		}
	}
	return text, ""
}
