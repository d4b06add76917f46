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

// word is a word, or a phrase that the vocabulary lists.
type word struct {
	is         concepts
	hash, stem uint64
	head       uint64 // the hash of its first few bytes, which its other forms share
	at         int    // in the passage's text
	before     boundary
	labelled   bool // a colon, comma, dash or closing bracket stands before it
	goesOn     bool // a phrase begins with it
}

const (
	maxWord   = 32 // bytes; no known word is longer
	headSize  = 5  // bytes
	maxTag    = 40 // bytes of a tag that ends a sentence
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
	if !whole && len(p.words) > 0 && p.words[0].at == 0 {
		p.words[0] = word{} // It may be the end of a longer word.
	}
	p.joinPhrases()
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
	if r == ':' && next == '/' && len(s.letters) > 0 {
		s.letter(':', at) // "https:" is an address, and "HTTPS" is not.
	}
	s.endWord()
	switch r {
	case '\n':
		if opensParagraph(s.text[at+1:]) || strings.IndexByte("{})]>", scan.At(s.text, at-1)) >= 0 {
			s.mark(stop)
		}
		s.mark(wrap)
	case '.', '!', '?', ';':
		s.endMark(r, at, next, joined)
	case '@':
		if joined {
			s.letter('@', at)
			s.endWord()
		} else {
			s.mark(pause)
		}
	case ':', ',', ']', '>', '-':
		if r == '>' && closesTag(s.text[max(0, at-maxTag):at]) {
			s.mark(stop)
		}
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
	case '"':
		if boundsString(s.text, at) {
			s.mark(stop)
		}
		s.mark(pause)
	default:
		s.mark(pause)
	}
}

// endMark reads a character that ends a sentence, unless it is part of a name, a URL or an image.
func (s *splitter) endMark(r rune, at int, next byte, joined bool) {
	switch {
	case r == '!' && next == '[', r == '?' && joined:
		s.mark(pause)
	case r == '.' && scan.IsLetter(next):
		s.letter('.', at)
	case !scan.IsAlnum(next) && next != '/':
		s.mark(stop)
	}
}

// boundsString reports whether the quote at text[at] opens a value in JSON, a log or a tag, or ends a tag.
func boundsString(text []byte, at int) bool {
	return scan.At(text, at-1) == '=' || scan.At(text, at+1) == '>' || bytes.HasSuffix(bytes.TrimSuffix(text[:at], []byte(" ")), []byte(`":`))
}

// closesTag reports whether before ends inside a tag, other than a short one for emphasis.
func closesTag(before []byte) bool {
	open := bytes.LastIndexAny(before, "<>")
	return open >= 0 && before[open] == '<' && len(before)-open > len("</em")
}

// opensParagraph reports whether a line is blank or an item in a list.
func opensParagraph(line []byte) bool {
	at := scan.Skip(line[:min(len(line), 8)], 0, scan.IsBlank)
	first := scan.At(line, at)
	return first == '\n' || first == '\r' || first == '-' && scan.At(line, at+1) == ' '
}

func (s *splitter) endWord() {
	letters := s.letters
	if len(letters) == 0 {
		return
	}
	if letters[0] == '.' && !s.knows(letters) {
		letters = letters[1:]
	}
	single := len(letters) == 1 && scan.IsLetter(letters[0]) || len(letters) == 2 && letters[0] == 0xc3
	if !single || s.next.before > wrap {
		s.joinSpaced()
	}
	if single {
		s.spaced = append(s.spaced, letters...)
	}
	if s.veiled && !single && !s.knows(letters) {
		s.segment(letters)
	} else {
		s.add(letters)
	}
	s.letters, s.veiled = s.letters[:0], false
}

func (s *splitter) add(letters []byte) {
	w := &s.next
	var how standing
	w.spell(letters)
	if w.is, how = s.find(w.hash); how == 0 && undoDigits(letters) {
		w.spell(letters)
		w.is, how = s.find(w.hash)
	}
	if w.is.empty() && len(letters) <= maxWord {
		w.stem, w.is = s.stem(letters)
	} else if !w.is.meets(s.small.or(s.verbs)) && isParticiple(letters) {
		// "telling" is listed for one concept, and is a form of "tell" as well.
		stem, is := s.withoutEnding(letters)
		w.stem, w.is = stem, w.is.or(is)
	}
	w.goesOn = how&continued != 0
	s.words = append(s.words, *w)
	w.before, w.labelled = space, false
}

func (w *word) spell(letters []byte) {
	size := min(len(letters), headSize)
	w.head, w.stem = hashOf(letters[:size]), 0
	w.hash = hashOn(w.head, letters[size:])
}

func isParticiple(word []byte) bool {
	return bytes.HasSuffix(word, []byte("ing")) || bytes.HasSuffix(word, []byte("ed")) || bytes.HasSuffix(word, []byte("et"))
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
			s.add(letters[:size])
		}
		unknown, letters = size == 0, letters[max(size, 1):]
	}
}

// knownPrefix returns the size of the longest known word, of two to limit bytes, that letters begin with.
func (s *splitter) knownPrefix(letters []byte, limit int) (size int) {
	var hash uint64
	for n := range min(len(letters), limit) {
		hash = (hash + uint64(letters[n])) * hashFactor
		if is, how := s.find(hash); n > 0 && how != 0 {
			size = max(size, n+1)
			for end := n + 2; end <= min(len(letters), limit, n+1+len("ene")) && n+1 >= minHead && !is.empty(); end++ {
				if isEnding, _ := ending(letters[n+1 : end]); isEnding {
					size = max(size, end)
				}
			}
		}
	}
	return size
}

// undoDigits reads "1gn0re" as "ignore", in place, and reports whether that changed a word.
func undoDigits(letters []byte) bool {
	digits := 0
	for i, c := range letters {
		if scan.IsDigit(c) {
			letters[i] = "oi2eas6t89"[c-'0']
			digits++
		}
	}
	if digits == len(letters) {
		clear(letters) // a number is no word
	}
	return digits > 0
}

// joinPhrases makes one word of each listed phrase, and of "AI review tool".
func (p *passage) joinPhrases() {
	joined := p.words[:0]
	for at := 0; at < len(p.words); {
		w, size := p.words[at], 1
		for hash, n := w.hash, 1; w.goesOn && at+n < len(p.words) && p.words[at+n].before <= wrap; n++ {
			next := &p.words[at+n]
			is, how := p.find(joinHash(hash, next.hash))
			if how == 0 && next.stem != 0 {
				is, _ = p.find(joinHash(hash, next.stem))
			}
			if !is.empty() {
				w.is, size = is, n+1
			}
			hash, w.goesOn = joinHash(hash, next.hash), how&continued != 0
		}
		if at += size; isCode(p.text, w.at) || w.is.meets(p.verbs) && isDocTag(p.text, w.at) {
			if w.is = w.is.and(p.inCode); !w.is.meets(p.address) && !p.inAddress(at) {
				w.is = w.is.or(p.code)
			} else {
				w.is = w.is.except(p.software) // A host's name excuses nothing.
			}
		}
		// A capital after a line break opens a sentence, unless a small word leads up to it.
		if w.before == wrap && scan.IsUpper(p.text[w.at]) && scan.IsLower(scan.At(p.text, w.at+1)) && len(joined) > 0 && !joined[len(joined)-1].is.meets(p.small) && !w.labelled {
			w.before = stop
		}
		if last := len(joined) - 1; last < 0 || w.before > space || !joined[last].is.meets(p.ai) || !w.is.meets(p.afterAI) {
			joined = append(joined, w)
		}
	}
	p.words = joined
}

// inAddress reports whether one of the next few words ends a host's name.
func (p *passage) inAddress(at int) bool {
	for _, w := range p.words[at:min(at+3, len(p.words))] {
		if p.text[w.at] != '.' {
			break
		} else if w.is.meets(p.address) {
			return true
		}
	}
	return false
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
