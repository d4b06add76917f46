package scan

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
)

// Word is a keyword of two bytes or more, without quotes, backslashes or
// control characters. Each byte up to the fifth makes the pass faster.
type Word struct {
	Text string
	Fold bool // Text is in lower case, and matches ASCII letters of either case

	// Whole rules out a hit that small letters follow, unless they are one of the Endings.
	Whole   bool
	Endings string // in lower case, with one space between
}

// endsWell reports whether a hit may stand before these bytes.
func (w *Word) endsWell(after []byte) bool {
	if !w.Whole || !IsLower(At(after, 0)) {
		return true
	}
	for endings := w.Endings; endings != ""; {
		var ending string
		ending, endings, _ = strings.Cut(endings, " ")
		if len(after) >= len(ending) && string(after[:len(ending)]) == ending && !IsLower(At(after, len(ending))) {
			return true
		}
	}
	return false
}

// Hit is a place where a Set matched.
type Hit struct {
	Word       int // an index into the Set's words, or Digits, or Blob
	Start, End int
}

// The kinds of run that a Set can find besides its words. A hit is the whole run.
const (
	Digits = -1 - iota // MinDigits to MaxDigits digits
	Blob               // MinBlob or more bytes of the base64 alphabet, with a capital among them

	disguise // one of the disguises; never shown to a caller
)

// The sizes of the runs that are hits. [digitsAreHit] has the exceptions.
const (
	MinDigits = 5
	MaxDigits = 11
	MinBlob   = 20
)

// disguises open the sequences that can hide a word from a pass over raw bytes.
var disguises = [...]Word{{Text: `\u`}, {Text: `\/`}, {Text: "\x1b["}}

// Set finds many keywords in one pass, in under a cycle per byte. Making one
// takes some tens of microseconds. It is safe for concurrent use.
type Set struct {
	words     []Word       // the caller's
	links     []link       // for the disguises, then for the words
	first     [1024]uint16 // by chainOf: a word's index + 1
	uses      [256]bool    // bytes that some hit may hold
	hashLike  bool         // a word from [Set.Add] may begin deep in a hash
	automaton automaton
}

// link chains the words that begin alike. Their first bytes, in one letter case, turn most of them away.
type link struct {
	head uint64
	next uint16 // a word's index + 1
	past uint8  // how many bits of eight bytes lie past the word's end
}

func headOf[T string | []byte](text T) uint64 {
	var head [8]byte
	copy(head[:], text)
	return binary.LittleEndian.Uint64(head[:]) | 0x20*ones
}

// NewSet returns a Set of at most 60,000 words, and of runs: Digits, Blob or both.
// It keeps the slice, and [Set.Add] uses its spare room.
// With Blob, it passes over the middle of a long hash, where no word or number begins.
func NewSet(words []Word, runs ...int) *Set {
	s := &Set{words: words, links: make([]link, len(disguises)+len(words), len(disguises)+cap(words))}
	spellings := make([]spelling, 0, 512)
	for i := range s.links {
		spellings = appendSpellings(spellings, s.word(i))
		s.link(len(s.links) - 1 - i)
	}
	anything, noSmall := assignBuckets(spellings)
	var digits, blobs opening
	if slices.Contains(runs, Digits) {
		digits = openFrom(0, digitBucket)
	}
	if slices.Contains(runs, Blob) {
		blobs = openFrom(0, blobBucket)
	}
	blank := newRow(func(c byte) opening {
		switch {
		case IsLower(c):
			return anything | blobs
		case IsDigit(c):
			return anything | noSmall | blobs | digits
		case IsBase64(c):
			return anything | noSmall | blobs
		}
		return anything | noSmall
	})
	for i := range spellings {
		blank.allowEnd(&spellings[i])
	}
	for second := range byte(rows) {
		*s.automaton.row(second) = blank
	}
	for i := range spellings {
		s.automaton.allowPairs(&spellings[i])
	}
	return s
}

func (s *Set) word(link int) *Word {
	if link < len(disguises) {
		return &disguises[link]
	}
	return &s.words[link-len(disguises)]
}

// Add adds a word of five bytes or more, which takes the next index. It must
// not be called while the Set is in use.
func (s *Set) Add(word Word) {
	s.words, s.links = append(s.words, word), append(s.links, link{})
	spelt := spell(&word, "")
	spelt.bucket = 1 << (wordBuckets - 1)
	for second := range byte(rows) {
		s.automaton.row(second).allowEnd(&spelt)
	}
	s.automaton.allowPairs(&spelt)
	s.link(len(s.links) - 1)
	s.hashLike = s.hashLike || All([]byte(word.Text[:hashTail+1]), IsHex)
}

func (s *Set) link(index int) {
	word := s.word(index).Text
	chain := chainOf(word[0], word[1])
	s.links[index] = link{headOf(word), s.first[chain], uint8(64 - 8*min(len(word), 8))}
	s.first[chain] = uint16(index + 1)
	for at := 0; index >= len(disguises) && at < len(word); at++ {
		s.uses[word[at]] = true
	}
}

func chainOf(a, b byte) uint { return uint(a&0x1f) | uint(b&0x1f)<<5 }

// Hits calls yield for each hit in a plain text: words and digits in order of
// their start, then blobs. Hits may overlap.
func (s *Set) Hits(plain []byte, yield func(Hit)) {
	blobs := make([]Hit, 0, 4)
	s.hits(plain, 0, len(plain), func(h Hit) int {
		if h.Word == Blob {
			blobs = append(blobs, h)
		} else if h.Word != disguise {
			yield(h)
		}
		return 0
	})
	for _, blob := range blobs {
		yield(blob)
	}
}

// hits reports the hits in the lines b[from:to]. A blob may come after a word that
// starts inside it. To skip ahead, yield returns a place beyond the hit's start.
func (s *Set) hits(b []byte, from, to int, yield func(Hit) (resume int)) {
	reach := b[:min(len(b), to+2*block)]
	resume, blobEnd, hashEnd := from, from, from
	for c := cursorAt(from); c.first() < to; {
		var open uint64
		c, open = s.automaton.advance(reach, c)
		first := c.first() - block
		if open&blobBits == blobBits && first >= blobEnd && mayBeLong(b, first) {
			blob := runAround(b, first)
			if blobEnd = blob.End; blob.End > first && blob.isBlob() && blob.End <= to {
				resume = max(resume, yield(blob.Hit))
			} else if !s.hashLike && blob.isHash(b) {
				if hashEnd = blob.End; blob.Start < first && first+block <= hashEnd-hashTail {
					open = 0 // The whole block is inside it.
				}
			}
		}
		for open &^= blobBits; open != 0; {
			shift := bits.TrailingZeros64(open) &^ 7
			buckets := uint8(open >> shift)
			open &^= 0xff << shift
			if start := first + shift/8; start >= resume && start < to {
				if resume = s.confirm(b, start, buckets, yield); resume >= first+block {
					break
				}
			}
		}
		switch {
		case resume-MinBlob > c.at:
			c = cursorAt(resume - MinBlob) // A blob may reach across what is skipped, and needs a run-up.
		case hashEnd-hashTail > c.first():
			c = cursorAt(hashEnd - hashTail)
		default:
			c.ruleOut(resume)
		}
	}
}

// confirm reports what really starts at b[start], and returns the next place to look.
func (s *Set) confirm(b []byte, start int, buckets uint8, yield func(Hit) int) (resume int) {
	rest := b[start:]
	if len(rest) < 2 {
		return len(b)
	}
	var head uint64
	if len(rest) >= 8 {
		head = binary.LittleEndian.Uint64(rest) | 0x20*ones
	} else {
		head = headOf(rest)
	}
	for n := s.first[chainOf(rest[0], rest[1])]; n != 0 && buckets != digitBucket; n = s.links[n-1].next {
		if link := &s.links[n-1]; (head^link.head)<<(link.past&63) != 0 {
			continue
		}
		word := s.word(int(n - 1))
		size := len(word.Text)
		if size > len(rest) || !word.endsWell(rest[size:]) {
			continue
		}
		if word.Fold && HasPrefixFold(rest, word.Text) || string(rest[:size]) == word.Text {
			if resume = yield(Hit{s.publicIndex(int(n - 1)), start, start + size}); resume > start {
				return resume
			}
		}
	}
	if buckets&digitBucket != 0 {
		if end := SkipDigits(b, start); end-start >= MinDigits {
			if !digitsAreHit(b, start, end) {
				return end - 1 // A word may begin with the run's last digit.
			}
			return max(yield(Hit{Digits, start, end}), end-1)
		}
	}
	return start + 1
}

func (*Set) publicIndex(index int) int {
	if index < len(disguises) {
		return disguise
	}
	return index - len(disguises)
}
