package scan

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// Word is a keyword of two bytes or more, without quotes, backslashes or
// control characters. Each byte up to the fifth makes the pass faster.
type Word struct {
	Text string
	Fold bool // Text is in lower case, and matches ASCII letters of either case

	// Whole rules out a hit that a small letter follows, unless it is one of the Continued.
	Whole     bool
	Continued Letters
}

// Letters is a set of the letters a to z.
type Letters uint32

// With returns the set with one more small letter.
func (l Letters) With(c byte) Letters { return l | 1<<(c-'a') }

// Has reports whether a small letter is in the set.
func (l Letters) Has(c byte) bool { return l>>(c-'a')&1 != 0 }

// Hit is a place where a Set matched.
type Hit struct {
	Word       int // an index into the Set's words, or Digits, or Blob
	Start, End int
}

// The kinds of run that a Set can find besides its words. A hit is the whole run.
const (
	Digits = -1 - iota // MinDigits or more digits; between two letters, as in a hash, ten or more
	Blob               // MinBlob or more bytes of the base64 alphabet, with a capital among them

	disguise // one of the disguises; never shown to a caller
)

// The shortest runs that are hits.
const (
	MinDigits = 5
	MinBlob   = 20
)

// The automaton is a shift-or over pairs of bytes. It has one bit per bucket of
// words for each of a word's first four pairs, and a clear bit means "may match".
const (
	pairMask    = 0x5f5f // folds letter case, and keeps digits apart from letters
	pairs       = 4
	wordBuckets = 7
	digitBucket = 1 << wordBuckets
)

// disguises open the sequences that can hide a word from a pass over raw bytes.
var disguises = [...]Word{{Text: `\u`}, {Text: `\/`}, {Text: "\x1b["}}

// Set finds many keywords in one pass, at about a cycle per byte. Making one
// takes some tens of microseconds. It is safe for concurrent use.
type Set struct {
	words         []Word // the disguises, then the caller's
	links         []link // by word
	table         [pairMask + 1]uint32
	first         [1024]uint16 // by chainOf: a word's index + 1
	uses          [256]bool    // bytes that some hit may hold
	digits, blobs bool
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
func NewSet(words []Word, runs ...int) *Set {
	s := &Set{
		words:  slices.Concat(disguises[:], words),
		digits: slices.Contains(runs, Digits), blobs: slices.Contains(runs, Blob),
	}
	s.links = make([]link, len(s.words))
	buckets, blank := s.assignBuckets()
	for high := range 64 {
		row := s.table[(high&0x1f|high&0x20<<1)<<8:]
		for low := range 32 {
			row[low], row[low|0x40] = blank, blank
		}
	}
	for i := range slices.Backward(s.words) {
		s.enter(i, buckets[i])
	}
	for n := 0; s.digits && n < 100*pairs; n++ {
		s.allow(byte('0'+n%10), byte('0'+n/10%10), n/100, digitBucket)
	}
	return s
}

// Add adds a word of five bytes or more, which takes the next index. It must
// not be called while the Set is in use.
func (s *Set) Add(word Word) {
	s.words, s.links = append(s.words, word), append(s.links, link{})
	s.enter(len(s.words)-1, 1<<(wordBuckets-1))
}

func (s *Set) enter(index int, bucket uint8) {
	word := s.words[index].Text
	for at := range min(pairs, len(word)-1) {
		s.allow(word[at], word[at+1], at, bucket)
	}
	chain := chainOf(word[0], word[1])
	s.links[index] = link{headOf(word), s.first[chain], uint8(64 - 8*min(len(word), 8))}
	s.first[chain] = uint16(index + 1)
	for at := 0; index >= len(disguises) && at < len(word); at++ {
		s.uses[word[at]] = true
	}
}

// assignBuckets groups the words by length. A bucket tests only as many pairs
// as its shortest word has, so short words get the emptiest buckets.
func (s *Set) assignBuckets() (buckets []uint8, blank uint32) {
	weights := [...]int{1: 1, 2: 4, 3: 2, 4: 1}
	tested := func(w Word) int { return min(pairs, len(w.Text)-1) }
	total := 1
	for _, word := range s.words {
		total += weights[tested(word)]
	}
	buckets, blank = make([]uint8, len(s.words)), 1<<32-1
	filled := 0
	for n := 1; n <= pairs; n++ {
		for i, word := range s.words {
			if tested(word) != n {
				continue
			}
			buckets[i] = 1
			if n > 1 {
				buckets[i] = 2 << (filled * (wordBuckets - 1) / total)
				filled += weights[n]
			}
			blank &^= uint32(uint64(buckets[i]) * 0x01010101 << (8 * n))
		}
	}
	return buckets, blank
}

func (s *Set) allow(a, b byte, at int, bucket uint8) {
	s.table[(uint(a)|uint(b)<<8)&pairMask] &^= uint32(bucket) << (8 * at)
}

func chainOf(a, b byte) uint { return uint(a&0x1f) | uint(b&0x1f)<<5 }

// Hits calls yield for each hit in a plain text: words and digits in order of
// their start, then blobs. Hits may overlap.
func (s *Set) Hits(plain []byte, yield func(Hit)) {
	s.wordHits(plain, 0, len(plain), func(h Hit) int {
		if h.Word != disguise {
			yield(h)
		}
		return 0
	})
	s.blobHits(plain, 0, len(plain), yield)
}

// wordHits reports the words and digits that start in b[from:to]. To skip
// ahead, yield returns a place beyond the hit's start.
func (s *Set) wordHits(b []byte, from, to int, yield func(Hit) (resume int)) {
	state := ^uint64(0)
	for at, resume := from, from; at < to+pairs-1; {
		at, state = s.advance(b, at, to+pairs-1, state)
		// Bytes 6 down to 3 of the state speak for four starts in a row.
		for open := bits.ReverseBytes32(uint32(^state >> 24)); open != 0; {
			place := bits.TrailingZeros32(open) / 8
			buckets := uint8(open >> (8 * place))
			open &^= 0xff << (8 * place)
			if start := at - 2*pairs + 1 + place; start >= resume && start < to {
				resume = s.confirm(b, start, buckets, yield)
			}
		}
		if resume > at {
			at, state = resume, ^uint64(0)
		}
	}
}

// advance steps the automaton until a word may start, or until it passes limit.
func (s *Set) advance(b []byte, at, limit int, state uint64) (int, uint64) {
	const closed = 0xffffffff
	table := &s.table
	step := func(state uint64, w *[pairs + 1]byte) uint64 {
		return state<<32 |
			uint64(table[binary.LittleEndian.Uint16(w[0:])&pairMask])<<24 |
			uint64(table[binary.LittleEndian.Uint16(w[1:])&pairMask])<<16 |
			uint64(table[binary.LittleEndian.Uint16(w[2:])&pairMask])<<8 |
			uint64(table[binary.LittleEndian.Uint16(w[3:])&pairMask])
	}
	for rest := b[min(at, len(b)):min(limit, len(b))]; len(rest) > 2*pairs; rest, at = rest[2*pairs:], at+2*pairs {
		first := step(state, (*[pairs + 1]byte)(rest))
		state = step(first, (*[pairs + 1]byte)(rest[pairs:]))
		if uint32((first&state)>>24) == closed {
			continue
		} else if uint32(first>>24) != closed {
			return at + pairs, first
		}
		return at + 2*pairs, state
	}
	var tail [pairs + 1]byte
	copy(tail[:], b[min(at, len(b)):])
	return at + pairs, step(state, &tail)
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
		word := &s.words[n-1]
		size := len(word.Text)
		if size > len(rest) {
			continue
		}
		if next := At(rest, size); word.Whole && IsLower(next) && !word.Continued.Has(next) {
			continue
		}
		if word.Fold && HasPrefixFold(rest, word.Text) || string(rest[:size]) == word.Text {
			if resume = yield(Hit{s.publicIndex(int(n - 1)), start, start + size}); resume > start {
				return resume
			}
		}
	}
	if buckets&digitBucket != 0 {
		before := At(b, start-1)
		if IsDigit(before) {
			// The search began inside a run. It may do so many times, so it must not read to the end.
			b = b[:min(len(b), start+stretch)]
		}
		if end := skipDigits(b, start); end-start >= MinDigits {
			// A word may begin with the run's last digit.
			if IsDigit(before) || end-start < 10 && IsLetter(before) && IsLetter(At(b, end)) {
				return end - 1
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
