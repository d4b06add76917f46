package inject

// term is one step of a pattern; see [rule].
type term struct {
	any, also, none concepts
	gap             int // words that may come before it
	optional        bool
}

type pattern struct {
	key   concepts // of the term that is likely the rarest
	cue   concepts
	terms []term
}

func (l *lexicon) compileRules(cues []cue) {
	terms := make([]term, 0, 640)
	for _, cue := range cues {
		named := l.named(cue.name)
		l.cues = l.cues.or(named)
		for _, rule := range cue.rules {
			first, gap := len(terms), 0
			for rest := rule.pattern; rest != ""; {
				var source string
				if source, rest = cutAt(rest, ' '); source[0] == '~' {
					gap = int(source[1] - '0')
					continue
				}
				terms, gap = append(terms, l.compileTerm(source, gap)), 0
			}
			l.patterns = append(l.patterns, pattern{rarest(terms[first:]), named, terms[first:]})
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

func (l *lexicon) compileTerm(source string, gap int) term {
	t := term{gap: gap, optional: source[len(source)-1] == '?'}
	if t.optional {
		source = source[:len(source)-1]
	}
	source, none := cutAt(source, '!')
	source, also := cutAt(source, '&')
	t.any, t.also, t.none = l.named(source), l.named(also), l.named(none)
	if also == "" {
		t.also = t.any
	}
	return t
}

// match adds each rule's cue to the words of a sentence that it fits. Later rules see those cues.
func match(patterns []pattern, sentence []word) {
	held := union(sentence)
	for i := range patterns {
		pattern := &patterns[i]
		if !held.meets(pattern.key) || !pattern.mayFit(held) {
			continue
		}
		first := &pattern.terms[0]
		for at := range sentence {
			if !first.fits(sentence[at].is) {
				continue
			}
			if size, ok := fit(pattern.terms[1:], sentence[at+1:]); ok {
				for n := range size + 1 {
					sentence[at+n].is = sentence[at+n].is.or(pattern.cue)
				}
				held = held.or(pattern.cue)
			}
		}
	}
}

func (p *pattern) mayFit(held concepts) bool {
	for i := range p.terms {
		if t := &p.terms[i]; !t.optional && (!held.meets(t.any) || !held.meets(t.also)) {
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
	for at := range min(t.gap+1, len(words)) {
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
