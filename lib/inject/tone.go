package inject

import (
	"iter"
	"slices"
)

// tone adds up the points that single words have learned, whatever their concepts.
// They tell a manual from a demand: see tone.txt, which table.bin holds too.
func (l *lexicon) tone(words []word) (points int) {
	for w := range l.telling(words) {
		points += pointsOf(w.hash)
	}
	return points
}

// telling yields the words that count towards the tone: each once, and none of code or an address.
func (l *lexicon) telling(words []word) iter.Seq[*word] {
	return func(yield func(*word) bool) {
		silent := l.code.or(l.address)
		seen := make([]uint64, 0, 2*sentenceWords+1)
		for i := range words {
			w := &words[i]
			if w.is.meets(silent) || slices.Contains(seen, w.hash) {
				continue
			}
			if seen = append(seen, w.hash); !yield(w) {
				return
			}
		}
	}
}
