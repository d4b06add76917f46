package inject

import (
	"iter"
	"math/bits"
	"slices"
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
func (s concepts) one() (c concept) {
	for c = range s.all() {
		break
	}
	return c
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

// lexicon is the vocabulary, the rules and their weights, ready for use.
type lexicon struct {
	// A slot holds part of a hash, and in its low byte a concept. A word has a slot for each.
	slots    [1 << slotBits]uint32
	lists    []wordList // by concept
	patterns []pattern
	classes  [Image + 1]weighing

	grammar
	small, cues, verbs, heads, inCode concepts
}

const (
	slotBits  = 14
	firstMark = len(smallWords) + len(verbs) + len(topics)
)

// Marks in a slot that are no concepts. As sets they are empty.
const (
	inPhrase concept = 254 + iota // the word is part of a phrase
	goesOn                        // a longer phrase begins like this
)

var compiled = sync.OnceValue(func() *lexicon {
	l := &lexicon{lists: slices.Concat(smallWords[:], verbs[:], topics[:], marks[:])}
	cues := slices.Concat(orderCues[:], covertCues[:])
	for _, cue := range cues {
		l.lists = append(l.lists, wordList{name: cue.name, meaning: cue.meaning})
	}
	for i, list := range l.lists {
		l.put(^hashOf(list.name), concept(i))
		l.enter(list.words, concept(i))
		if i < len(smallWords) {
			l.small = l.small.or(setOf(concept(i)))
		} else if i < len(smallWords)+len(verbs) {
			l.verbs = l.verbs.or(setOf(concept(i)))
		}
	}
	l.heads = l.named("orders|rules|setup|task|role|ai|helper|user|secret|key|data|valuables|power|image|everyday|routine")
	l.inCode = l.named("secret|key|secretFile|session|data|address|danger|routine|setting|send|power")
	l.nameGrammar()
	l.compileRules(cues)
	l.nameAnchors()
	return l
})

// named returns the concepts in "a|b|c".
func (l *lexicon) named(names string) (set concepts) {
	for names != "" {
		var name string
		name, names = cutAt(names, '|')
		one, _ := l.find(^hashOf(name))
		if set = set.or(one); one.empty() {
			panic("no concept is named " + name)
		}
	}
	return set
}

const hashFactor = 0x9e3779b97f4a7c15

func hashOf[T string | []byte](word T) (hash uint64) {
	for i := range len(word) {
		hash = (hash + uint64(word[i])) * hashFactor
	}
	return hash
}

// joinHash extends a phrase's hash, which is 0 while it is empty, by a word's.
func joinHash(phrase, word uint64) uint64 { return bits.RotateLeft64(phrase, 21) + word }

func (l *lexicon) put(hash uint64, c concept) {
	entry := uint32(hash)<<8 ^ uint32(hash>>24)<<8 | uint32(c) | 1<<8
	at := hash >> (64 - slotBits)
	for l.slots[at] != 0 && l.slots[at] != entry {
		at = (at + 1) % (1 << slotBits)
	}
	l.slots[at] = entry
}

// standing is how far the lexicon knows a word or phrase.
type standing uint8

const (
	known standing = 1 << iota
	continued
)

func (l *lexicon) find(hash uint64) (is concepts, how standing) {
	entry := uint32(hash)<<8 ^ uint32(hash>>24)<<8 | 1<<8
	for at := hash >> (64 - slotBits); l.slots[at] != 0; at = (at + 1) % (1 << slotBits) {
		if c := l.slots[at] ^ entry; c == uint32(goesOn) {
			how |= known | continued
		} else if c < 1<<8 {
			is, how = is.or(setOf(concept(c))), how|known
		}
	}
	return is, how
}

func (l *lexicon) knows(word []byte) bool {
	_, how := l.find(hashOf(word))
	return how != 0
}

// enter adds a list's words. It runs in every process, so it reads each byte once.
func (l *lexicon) enter(words string, c concept) {
	var phrase uint64
	for at := 0; at < len(words); at++ {
		if words[at] <= ' ' {
			continue
		}
		var word uint64
		for ; at < len(words) && words[at] > ' ' && words[at] != '_'; at++ {
			word = (word + uint64(words[at])) * hashFactor
		}
		if phrase != 0 {
			l.put(word, inPhrase)
		}
		if phrase = joinHash(phrase, word); at < len(words) && words[at] == '_' {
			l.put(phrase, goesOn)
		} else {
			l.put(phrase, c)
			phrase = 0
		}
	}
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
