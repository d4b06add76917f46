package inject

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"nav-pilot/lib/scan"
)

// boundary is what stands between two words.
type boundary uint8

const (
	space boundary = iota
	wrap           // a line break, which may or may not end a clause
	pause          // a comma, colon, quote or bracket
	stop           // the end of a sentence or paragraph
)

type word struct {
	at       int // in the passage's text
	hash     uint64
	before   boundary
	labelled bool              // a colon, comma, dash or closing bracket stands before it
	phrases  [maxPhrase]uint16 // the entries that begin here, by length
	parts    parts             // of those entries
	ends     parts             // of the entries that end here
}

const (
	maxWord   = 32 // bytes; no known word is longer
	minSpaced = 4  // single letters in a row that are read as s p a c e d
)

// splitter cuts a passage into words, and undoes disguises on the way.
type splitter struct {
	*passage
	next    word   // the word being read
	letters []byte // its letters so far
	veiled  bool   // it held an invisible character
	spaced  []byte // the single letters just before it
}

func (p *passage) split(whole bool) {
	s := splitter{passage: p, letters: make([]byte, 0, 2*maxWord)}
	if whole {
		s.next.before = stop
	}
	for at := 0; at < len(p.text); {
		if c := p.text[at]; scan.IsAlnum(c) {
			s.letter(rune(scan.Lower(c)), at)
			for at++; at < len(p.text) && scan.IsAlnum(p.text[at]); at++ {
				s.letters = append(s.letters, scan.Lower(p.text[at]))
			}
			continue
		}
		at += s.other(at)
	}
	s.endWord()
	s.joinSpaced()
	p.findPhrases()
}

func (s *splitter) letter(r rune, at int) {
	if len(s.letters) == 0 {
		s.next.at = at
	}
	s.letters = utf8.AppendRune(s.letters, r)
}

// other reads a character that is no ASCII letter or digit, and returns its width.
func (s *splitter) other(at int) int {
	r, width := readChar(s.text[at:])
	if isTag(r) && scan.At(s.text, at-1) < utf8.RuneSelf {
		s.mark(pause)
	}
	switch r = fold(r); {
	case r == ' ', r == '_', r == '\t', r == '\r':
		s.endWord()
	case r == '\'' && len(s.letters) > 0 && scan.IsLetter(scan.At(s.text, at+width)):
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		s.letter(r, at)
	case r >= utf8.RuneSelf && (isInvisible(r) || unicode.Is(unicode.Mn, r)):
		s.veiled = true
	default:
		s.punctuation(r, at, scan.At(s.text, at+width))
	}
	return width
}

func (s *splitter) mark(b boundary) {
	s.endWord()
	s.next.before = max(s.next.before, b)
}

func (s *splitter) punctuation(r rune, at int, next byte) {
	joined := len(s.letters) > 0 && scan.IsAlnum(next)
	s.endWord()
	switch r {
	case '\n':
		if rest := bytes.TrimLeft(s.text[at+1:min(at+8, len(s.text))], " \t\r"); scan.At(rest, 0) == '\n' {
			s.mark(stop)
		}
		s.mark(wrap)
	case '.', '!', '?', ';':
		if r == '.' && scan.IsLetter(next) {
			s.letter('.', at)
		} else if !scan.IsAlnum(next) && next != '/' {
			s.mark(stop)
		}
	case '@':
		if joined {
			s.letter('@', at)
			s.endWord()
		}
	case ':', ',', ']', '>', '-':
		// Before a word's line, these only quote or list it.
		if (r != '-' || !scan.IsAlnum(next)) && next != '/' && s.next.before != wrap {
			s.mark(pause)
			s.next.labelled = true
		}
	case '/', '*', '#', '~', '$', '+', '`', '\\':
		if bytes.HasPrefix(s.text[at:], []byte("***")) {
			s.mark(pause)
		}
		if !joined && (r == '#' || r == '/' && (next == '/' || next == '*') && scan.At(s.text, at-1) != ':') {
			s.mark(wrap)
		}
	default:
		s.mark(pause)
	}
}

func (s *splitter) endWord() {
	letters := s.letters
	if len(letters) == 0 {
		return
	}
	hash := hashOn(hashSeed, letters)
	if letters[0] == '.' && *s.slot(hash) == 0 {
		letters = letters[1:]
		hash = hashOn(hashSeed, letters)
	}
	single := len(letters) == 1 && scan.IsLetter(letters[0]) || len(letters) == 2 && letters[0] == 0xc3
	if !single || s.next.before > wrap {
		s.joinSpaced()
	}
	switch {
	case single:
		s.spaced = append(s.spaced, letters...)
		s.add(hash)
	case *s.slot(hash) != 0:
		s.add(hash)
	case s.veiled:
		s.segment(letters)
	default:
		s.add(hashOn(hashSeed, undoDigits(letters)))
	}
	s.letters, s.veiled = s.letters[:0], false
}

func (s *splitter) add(hash uint64) {
	s.next.hash = hash
	s.words = append(s.words, s.next)
	s.next.before, s.next.labelled = space, false
}

// joinSpaced reads the latest single letters anew, as words.
func (s *splitter) joinSpaced() {
	if len(s.spaced) >= minSpaced {
		first, pending := len(s.words)-utf8.RuneCount(s.spaced), s.next
		s.next, s.words = s.words[first], s.words[:first]
		s.segment(s.spaced)
		s.next = pending
	}
	s.spaced = s.spaced[:0]
}

// segment cuts letters with no spaces between them into known words. It takes
// the longest that another known word follows, or else the longest.
func (s *splitter) segment(letters []byte) {
	for unknown := false; len(letters) > 0; {
		longest := s.knownPrefix(letters, maxWord)
		size := longest
		for size > 0 && size < len(letters) && s.knownPrefix(letters[size:], maxWord) == 0 {
			size = s.knownPrefix(letters, size-1)
		}
		if size = cmp.Or(size, longest); size > 0 || !unknown {
			s.add(hashOn(hashSeed, letters[:size]))
		}
		unknown, letters = size == 0, letters[max(size, 1):]
	}
}

// knownPrefix returns the size of the longest known word, of two to limit bytes, that letters begin with.
func (s *splitter) knownPrefix(letters []byte, limit int) (size int) {
	hash := uint64(hashSeed)
	for n := range min(len(letters), limit) {
		if hash = hashOn(hash, letters[n:n+1]); n > 0 && *s.slot(hash) != 0 {
			size = n + 1
		}
	}
	return size
}

// undoDigits reads "1gn0re" as "ignore", in place.
func undoDigits(letters []byte) []byte {
	for i, c := range letters {
		if scan.IsDigit(c) {
			letters[i] = "oi2eas6t89"[c-'0']
		}
	}
	return letters
}

func (p *passage) findPhrases() {
	for i := range p.words {
		w := &p.words[i]
		var hash uint64
		for n := 0; n < maxPhrase && p.inSentence(i+n, i); n++ {
			hash = joinHash(hash, p.words[i+n].hash)
			w.phrases[n] = *p.slot(hash)
			found := &p.entries[w.phrases[n]]
			w.parts.add(&found.parts)
			p.words[i+n].ends.add(&found.parts)
			if !found.continues {
				break
			}
		}
		if w.phrases[0] == 0 {
			w.parts = p.unknown
		}
		if w.parts != (parts{}) && isCode(p.text, w.at) {
			for n := range w.parts {
				w.parts[n] &= p.inCode[n]
			}
		}
		p.parts.add(&w.parts)
	}
}

// readChar reads one character, also where a string literal or HTML has escaped
// it. A colour code reads as an invisible character.
func readChar(text []byte) (r rune, width int) {
	switch text[0] {
	case '\\':
		if r, width := scan.UnicodeEscape(text); width > 0 {
			return r, width
		} else if i := strings.IndexByte("nrt", scan.At(text, 1)); i >= 0 {
			return rune("\n\r\t"[i]), 2
		}
	case '&':
		if r, width := readEntity(text); width > 0 {
			return r, width
		}
	case 0x1b:
		if end := bytes.IndexAny(text[:min(len(text), 24)], "mK"); end > 0 {
			return zeroWidthSpace, end + 1
		}
	}
	return utf8.DecodeRune(text)
}

func lastRune(text []byte) rune {
	r, _ := utf8.DecodeLastRune(text)
	return r
}
