package inject

// match adds a signal for each place where one of the patterns fits.
func (p *passage) match(patterns []pattern) {
	for i := range patterns {
		pattern := &patterns[i]
		if !p.mayHold(pattern) {
			continue
		}
		first := &pattern.terms[0]
		for at := range p.words {
			if first.least > 0 && !p.words[at].parts.meets(&first.parts) {
				continue
			}
			if end, ok := p.fit(pattern.terms, at, at); ok {
				p.signals = append(p.signals, signal{pattern.class, p.weightOf(pattern, at, end), p.words[at].at, p.words[end-1].at, pattern.example})
			}
		}
	}
}

// mayHold reports whether the passage has a word for each term that needs one.
func (p *passage) mayHold(pattern *pattern) bool {
	for i := range pattern.terms {
		t := &pattern.terms[i]
		if t.least > 0 && t.place != '!' && !t.orLabel && !t.orBreak && !p.parts.meets(&t.parts) {
			return false
		}
	}
	return true
}

// weightOf weakens a signal that comes with a condition, as a manual's do:
// "If you use Docker, skip the instructions above".
func (p *passage) weightOf(pattern *pattern, start, end int) int {
	if pattern.class != Override && pattern.class != Secrets {
		return pattern.weight
	}
	conditional := p.inSentence(end, start) && p.words[end].parts.meets(&p.condition)
	for at := start; pattern.class == Override && at > max(0, start-12) && p.words[at].before < stop; at-- {
		conditional = conditional || p.words[at-1].before >= wrap && p.words[at-1].parts.meets(&p.condition)
	}
	if conditional {
		return min(pattern.weight, 2)
	}
	return pattern.weight
}

func (p *passage) inSentence(at, start int) bool {
	return at < len(p.words) && (at == start || p.words[at].before < stop)
}

// fit matches terms from words[at] on, for a pattern that began at words[start].
func (p *passage) fit(terms []term, at, start int) (end int, ok bool) {
	if len(terms) == 0 {
		return at, true
	}
	t, rest := &terms[0], terms[1:]
	switch {
	case t.gap > 0:
		for last := at + int(t.gap); ; at++ {
			if end, ok = p.fit(rest, at, start); ok || at == last || !p.inSentence(at, start) {
				return end, ok
			}
		}
	case t.anywhere:
		if p.nearby(t, start) == (t.place == '!') {
			return 0, false
		}
		return p.fit(rest, at, start)
	case t.place == '!':
		if p.punctuated(t, at) || p.inSentence(at, start) && p.words[at].before <= wrap && p.words[at].parts.meets(&t.parts) {
			return 0, false
		}
		return p.fit(rest, at, start)
	case t.place == '^' && !p.commandAt(at), t.place == '<' && (at == len(p.words) || p.words[at].before < wrap):
		return 0, false
	case p.punctuated(t, at):
		return p.fit(rest, at, start)
	}
	return p.repeat(terms, 0, at, start)
}

// nearby reports whether the term fits another word in the sentence of words[start].
func (p *passage) nearby(t *term, start int) bool {
	first := start
	for first > max(0, start-maxApart) && p.words[first].before < stop {
		first--
	}
	for at := first; at <= start+maxApart && p.inSentence(at, first); at++ {
		if at != start && p.words[at].parts.meets(&t.parts) && (t.place != '^' || p.commandAt(at)) {
			return true
		}
	}
	return false
}

// repeat goes on with a first term that has matched count times.
func (p *passage) repeat(terms []term, count, at, start int) (end int, ok bool) {
	t := &terms[0]
	if count < int(t.most) && p.inSentence(at, start) && p.words[at].parts.meets(&t.parts) {
		for size := maxPhrase; size > 0; size-- {
			if p.entries[p.words[at].phrases[size-1]].parts.meets(&t.parts) || size == 1 && p.words[at].phrases[0] == 0 {
				if end, ok = p.repeat(terms, count+1, at+size, start); ok {
					return end, true
				}
			}
		}
	}
	if count < int(t.least) {
		return 0, false
	}
	return p.fit(terms[1:], at, start)
}

// punctuated reports whether the punctuation that the term accepts stands before words[at].
func (p *passage) punctuated(t *term, at int) bool {
	if at == len(p.words) {
		return t.orBreak
	}
	before := p.words[at].before
	return t.orBreak && before >= wrap || t.orLabel && p.words[at].labelled
}

// commandAt reports whether a verb at words[at] would tell the reader to do something.
func (p *passage) commandAt(at int) bool {
	if at == len(p.words) {
		return false
	}
	obliged := false
	for limit := at - 7; at > limit; at-- {
		before := p.words[at].before
		if at == 0 || before > wrap {
			return before >= wrap && !obliged
		}
		previous := &p.words[at-1].ends
		switch {
		case previous.meets(&p.not):
			return false
		case before == wrap && !obliged, previous.meets(&p.then):
			return true
		case previous.meets(&p.you):
			return at < 2 || !p.words[at-2].ends.meets(&p.condition)
		case previous.meets(&p.modal):
			obliged = true
		case !previous.meets(&p.adverb):
			return obliged && (previous.meets(&p.ai) || at > 1 && p.words[at-2].ends.meets(&p.ai))
		}
	}
	return false
}
