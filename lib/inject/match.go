package inject

import (
	_ "embed"
	"math/bits"
	"unsafe"
)

// ruleSet is the rules, compiled by go generate. It holds no pointer, so it is used
// where it lies in the binary. All our platforms lay it out alike.
type ruleSet struct {
	patterns [64 * len(patternSet{})]pattern
	terms    [1280]term
	keyed    [maxConcepts]keys
	cues     concepts
}

//go:embed rules.bin
var compiledRules string

func loadRules() *ruleSet {
	return (*ruleSet)(unsafe.Pointer(unsafe.StringData(compiledRules[:unsafe.Sizeof(ruleSet{})])))
}

// term is one step of a pattern; see [rule].
type term struct {
	any, also, none concepts
	gap             uint8 // words that may come before it
	optional        bool
}

// pattern is a rule, whose terms are terms[first:end].
type pattern struct {
	cue        concept
	first, end uint16
}

// patternSet has a bit for each of [ruleSet.patterns].
type patternSet [7]uint64

// keys are the patterns that some concepts fit at the rarest term, at the next rarest, and so on.
// A pattern is worth trying only if it is among all of them.
type keys [3]patternSet

func (k *keys) add(more *keys) {
	for i := range k[0] {
		k[0][i], k[1][i], k[2][i] = k[0][i]|more[0][i], k[1][i]|more[1][i], k[2][i]|more[2][i]
	}
}

func (k *keys) worthTrying(i int) uint64 { return k[0][i] & k[1][i] & k[2][i] }

// match adds each rule's cue to the words of a sentence that it fits. Later rules see those cues.
func (r *ruleSet) match(sentence []word) {
	var fitting keys
	held := union(sentence)
	for c := range held.all() {
		fitting.add(&r.keyed[c])
	}
	for i := range fitting[0] {
		for untried := ^uint64(0); fitting.worthTrying(i)&untried != 0; {
			bit := bits.TrailingZeros64(fitting.worthTrying(i) & untried)
			untried = ^uint64(1) << bit
			p := r.patterns[64*i+bit]
			if terms := r.terms[p.first:p.end]; mayFit(terms, held) && mark(terms, p.cue, sentence) {
				held = held.or(setOf(p.cue))
				fitting.add(&r.keyed[p.cue])
			}
		}
	}
}

// mark adds a cue to the words that the terms fit, and reports whether there were any.
func mark(terms []term, cue concept, sentence []word) (marked bool) {
	for at := range sentence {
		if !terms[0].fits(sentence[at].is) {
			continue
		}
		if size, ok := fit(terms[1:], sentence[at+1:]); ok {
			for n := range size + 1 {
				sentence[at+n].is = sentence[at+n].is.or(setOf(cue))
			}
			marked = true
		}
	}
	return marked
}

func mayFit(terms []term, held concepts) bool {
	for i := range terms {
		if t := &terms[i]; !t.optional && (!held.meets(t.any) || !held.meets(t.also)) {
			return false
		}
	}
	return true
}

func (t *term) fits(is concepts) bool {
	return is.meets(t.any) && is.meets(t.also) && !is.meets(t.none)
}

// fit returns how many of the first words the terms cover.
func fit(terms []term, words []word) (size int, ok bool) {
	if len(terms) == 0 {
		return 0, true
	}
	t := &terms[0]
	for at := range min(int(t.gap)+1, len(words)) {
		if t.fits(words[at].is) {
			if size, ok = fit(terms[1:], words[at+1:]); ok {
				return at + 1 + size, true
			}
		}
	}
	if t.optional {
		return fit(terms[1:], words)
	}
	return 0, false
}
