package loop

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"
)

// Wording is a sketch of a call's prose: a byte of hash for each of its first
// words, which is enough to compare two questions and too little to read one.
type Wording struct {
	Words [24]uint8 // 0 after the last; filler has the top bit set
}

const (
	fillerBit = 0x80
	stemSize  = 5
	maxProse  = 2 << 10
	maxSlot   = 3 // words that name a thing
)

// isProse tells a question or a request from code, a path or a name.
func isProse(text string) bool {
	if len(text) > maxProse || strings.Count(text, " ") < 2 || strings.ContainsAny(text, "={}[]<>*|;$\\") {
		return false
	}
	first, _, _ := strings.Cut(text, " ")
	return !strings.EqualFold(first, "select")
}

// read adds a text's words to the sketch. It returns a hash of what must be equal
// in a rewording: the names, paths and numbers, and the words that did not fit.
func (w *Wording) read(text string) (fixed uint64) {
	count := len(w.words())
	for word := range strings.FieldsSeq(text) {
		word = strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		word = strings.ToLower(strings.TrimSuffix(word, "'s"))
		if word == "" {
			continue
		}
		if count == len(w.Words) || strings.ContainsAny(word, "0123456789_./:@") {
			fixed += xxhash.Sum64String(word)
			continue
		}
		stem := strings.TrimSuffix(word[:min(len(word), stemSize)], "s")
		w.Words[count] = uint8(1 + xxhash.Sum64String(stem)%(fillerBit-1))
		if isFiller(word) {
			w.Words[count] |= fillerBit
		}
		count++
	}
	return fixed
}

func isFiller(word string) bool {
	switch word {
	case "a", "an", "the", "of", "for", "to", "in", "on", "at", "by", "with", "about", "from", "and", "or", "is", "are", "was", "be",
		"do", "does", "did", "has", "have", "can", "could", "should", "i", "we", "you", "me", "my", "our", "it", "its", "this", "that", "there",
		"how", "what", "where", "which", "when", "why", "who", "if", "whether", "any", "all", "please", "again", "now", "yet", "once", "more",
		"find", "get", "show", "check", "look", "up", "search", "locate", "tell", "list", "see", "try", "verify", "confirm", "current",
		"en", "et", "og", "av", "til", "på", "om", "med", "er", "det", "som", "hva", "hvor", "hvordan", "finn", "sjekk", "vis", "igjen":
		return true
	}
	return false
}

func (w *Wording) words() []uint8 {
	if end := slices.Index(w.Words[:], 0); end >= 0 {
		return w.Words[:end]
	}
	return w.Words[:]
}

// rewords reports whether two texts ask the same in other words: they share at
// least half their meaningful words, and are not one sentence about two things.
func (w *Wording) rewords(other *Wording) bool {
	a, b := w.words(), other.words()
	shared, onlyA := overlap(a, b)
	_, onlyB := overlap(b, a)
	if shared == 0 {
		return false
	}
	if onlyA+onlyB == 0 {
		return true
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) > maxSlot && shared >= 2 && shared >= min(onlyA, onlyB)
}

// overlap counts the meaningful words of a that b has, and that it lacks.
func overlap(a, b []uint8) (shared, own int) {
	for _, word := range a {
		switch {
		case word&fillerBit != 0:
		case slices.Contains(b, word):
			shared++
		default:
			own++
		}
	}
	return shared, own
}
