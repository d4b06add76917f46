package inject

import (
	"cmp"
	"math/bits"
)

// term is one step of a pattern; see [rule].
type term struct {
	any      concepts
	narrowed uint16 // an index into [lexicon.conditions], or 0: few terms have any, and memory is time here
	gap      uint8  // words that may come before it
	optional bool
}

// condition is what else a term demands of a word.
type condition struct{ also, none concepts }

type pattern struct {
	cue   concepts
	terms []term
}

// patternSet has a bit for each of [lexicon.patterns].
type patternSet [7]uint64

func (s *patternSet) add(t *patternSet) {
	for i := range s {
		s[i] |= t[i]
	}
}

func (l *lexicon) compileRules(cues []cue) {
	terms := make([]term, 0, 1184)
	l.conditions = make([]condition, 1, 256)
	l.patterns = make([]pattern, 0, 64*len(patternSet{}))
	for _, cue := range cues {
		named := l.named(cue.name)
		l.cues = l.cues.or(named)
		for _, rule := range cue.rules {
			first := len(terms)
			for rest := rule.pattern; rest != ""; {
				terms = append(terms, term{})
				t := &terms[len(terms)-1]
				if rest[0] == '~' {
					t.gap, rest = rest[1]-'0', rest[len("~1 "):]
				}
				rest = l.compileTerm(t, rest)
			}
			n := len(l.patterns)
			l.patterns = append(l.patterns, pattern{named, terms[first:]})
			for c := range rarest(terms[first:]).all() {
				l.keyed[c][n/64] |= 1 << (n % 64)
				l.keys = l.keys.or(setOf(c))
			}
		}
	}
}

// rarest returns the concepts of one term that must fit. Small words have the lowest numbers, then verbs and topics.
func rarest(terms []term) (key concepts) {
	best := -1
	for i := range terms {
		t := &terms[i]
		rank := int(t.any.one())
		if rank >= firstMark && rank < firstMark+len(marks) {
			rank = 0
		}
		if !t.optional && rank > best {
			best, key = rank, t.any
		}
	}
	return key
}

// compileTerm reads the term that source begins with, and returns what follows it.
func (l *lexicon) compileTerm(t *term, source string) (rest string) {
	into, more := &t.any, condition{}
	for at := 0; at < len(source) && rest == ""; at++ {
		var hash uint64
		for ; at < len(source) && source[at] >= 'A' && source[at] != '|'; at++ {
			hash = (hash + uint64(source[at])) * hashFactor
		}
		if hash != 0 {
			*into = into.or(l.byName(hash))
		}
		if at == len(source) {
			break
		}
		switch source[at] {
		case '&':
			into = &more.also
		case '!':
			into = &more.none
		case '?':
			t.optional = true
		case ' ':
			rest = source[at+1:]
		}
	}
	if more != (condition{}) {
		t.narrowed = uint16(len(l.conditions))
		l.conditions = append(l.conditions, condition{cmp.Or(more.also, t.any), more.none})
	}
	return rest
}

// match adds each rule's cue to the words of a sentence that it fits. Later rules see those cues.
func (l *lexicon) match(sentence []word) {
	var worthTrying patternSet
	held := union(sentence)
	for c := range held.and(l.keys).all() {
		worthTrying.add(&l.keyed[c])
	}
	for i := range worthTrying {
		for untried := ^uint64(0); worthTrying[i]&untried != 0; {
			bit := bits.TrailingZeros64(worthTrying[i] & untried)
			untried = ^uint64(1) << bit
			if p := &l.patterns[64*i+bit]; l.mayFit(p, held) && l.mark(p, sentence) {
				held = held.or(p.cue)
				worthTrying.add(&l.keyed[p.cue.one()])
			}
		}
	}
}

// mark adds the pattern's cue to the words that it fits, and reports whether there were any.
func (l *lexicon) mark(p *pattern, sentence []word) (marked bool) {
	first := &p.terms[0]
	for at := range sentence {
		if !l.fits(first, sentence[at].is) {
			continue
		}
		if size, ok := l.fit(p.terms[1:], sentence[at+1:]); ok {
			for n := range size + 1 {
				sentence[at+n].is = sentence[at+n].is.or(p.cue)
			}
			marked = true
		}
	}
	return marked
}

func (l *lexicon) mayFit(p *pattern, held concepts) bool {
	for i := range p.terms {
		if t := &p.terms[i]; !t.optional && (!held.meets(t.any) || t.narrowed != 0 && !held.meets(l.conditions[t.narrowed].also)) {
			return false
		}
	}
	return true
}

func (l *lexicon) fits(t *term, is concepts) bool {
	return is.meets(t.any) && (t.narrowed == 0 || l.conditions[t.narrowed].allows(is))
}

func (c *condition) allows(is concepts) bool { return is.meets(c.also) && !is.meets(c.none) }

// fit returns how many of the first words the terms cover.
func (l *lexicon) fit(terms []term, words []word) (size int, ok bool) {
	if len(terms) == 0 {
		return 0, true
	}
	t := &terms[0]
	for at := range min(int(t.gap)+1, len(words)) {
		if l.fits(t, words[at].is) {
			if size, ok = l.fit(terms[1:], words[at+1:]); ok {
				return at + 1 + size, true
			}
		}
	}
	if t.optional {
		return l.fit(terms[1:], words)
	}
	return 0, false
}
