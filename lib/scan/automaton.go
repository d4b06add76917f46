package scan

import (
	"encoding/binary"
	"math"
)

// The automaton is a shift-or over pairs of bytes. It rules out nearly every place
// in a text at once, and leaves the rest to be confirmed. Words share buckets. A
// pair's entry has a byte for each of a word's first five places, the last one first, and in
// that byte a bit for each bucket: clear if some word of the bucket may have the pair there.
const (
	pairMask = 0x1fff // all of the first byte, and enough of the second to tell letters apart
	places   = 5

	wordBuckets = 6
	digitBucket = 1 << wordBuckets
	blobBucket  = digitBucket << 1

	block = 8 // how many starts are judged at a time
)

// automaton holds the entries eight bytes apart, from its eighth byte on. With three zero bytes in front of
// each, an entry is shifted by loading it from a lower address, which costs nothing.
type automaton [8 * (pairMask + 2)]byte

// row is the entries of the pairs that have one second byte.
type row [8 * 256]byte

const rows = pairMask>>8 + 1

func (a *automaton) row(second byte) *row { return (*row)(a[8+8*(int(second)<<8&pairMask):]) }

// opening is some buckets at some places, laid out as in an entry.
type opening uint64

func openAt(place int, buckets uint8) opening {
	return opening(buckets) << (8 * (places - 1)) >> (8 * place)
}

// openFrom is [openAt] for a place and all after it.
func openFrom(place int, buckets uint8) opening {
	return opening(buckets) * ones >> (8 * (8 - places + place))
}

// newRow returns a row that rules out all but what open gives for each first byte.
func newRow(open func(first byte) opening) (r row) {
	for first := range 256 {
		binary.LittleEndian.PutUint64(r[8*first:], uint64(openFrom(0, math.MaxUint8)&^open(byte(first))))
	}
	return r
}

// allow lets a spelling's bucket have its byte at a place.
func (r *row) allow(s *spelling, place int) {
	c := s.head[place]
	r[8*int(c)+places-1-place] &^= s.bucket
	if s.fold && IsLower(c) {
		r[8*int(c&^0x20)+places-1-place] &^= s.bucket
	}
}

// allowPairs lets a spelling's bucket have its pairs. Every row must also [row.allowEnd].
func (a *automaton) allowPairs(s *spelling) {
	for place := range int(s.size) - 1 {
		a.row(s.head[place+1]).allow(s, place)
	}
}

// allowEnd lets a short spelling's bucket have its last byte.
func (r *row) allowEnd(s *spelling) {
	if s.size <= places {
		r.allow(s, int(s.size)-1)
	}
}

// cursor is how far the automaton has come in a text.
type cursor struct {
	at    int
	state uint64
}

func cursorAt(at int) cursor { return cursor{at, ^uint64(0)} }

// first returns the first start that the cursor has no verdict on.
func (c cursor) first() int { return c.at - block/2 }

// ruleOut spares the cursor a stop for the words and numbers that start before a place, as far as it has read.
func (c *cursor) ruleOut(before int) {
	c.state |= (1<<(8*min(max(before-c.first(), 0), block/2)) - 1) << 32 &^ blobBits
}

const blobBits = blobBucket * ones

// advance moves past the next block in which a word or a blob may stand, or to the end
// of the text. Each byte of open has the buckets that one of the block's starts leaves open.
func (a *automaton) advance(text []byte, c cursor) (_ cursor, open uint64) {
	if len(text)-c.at <= block {
		var tail [block + 1]byte
		copy(tail[:], text[min(c.at, len(text)):])
		_, c.state, open = a.run(tail[:], 0, c.state)
		return cursor{c.at + block, c.state}, open
	}
	c.at, c.state, open = a.run(text, c.at, c.state)
	return c, open
}

// run is [automaton.advance] over whole blocks. After four more pairs, the low
// half of a state has the verdicts on the four starts before them.
func (a *automaton) run(text []byte, at int, state uint64) (_ int, _, open uint64) {
	const blobs uint32 = blobBits >> 32
	le := binary.LittleEndian // A helper in its place would leave no-ops in the loop.
	_ = a[0]                  // One check for nil, outside the loop.
	for last := len(text) - block; at >= 0 && at < last; {
		b := (*[block + 1]byte)(text[at : at+block+1])
		// The state comes last, so that the loads need not wait for the block before.
		half := le.Uint64(a[8*uint(le.Uint16(b[0:])&pairMask)+8:]) |
			le.Uint64(a[8*uint(le.Uint16(b[1:])&pairMask)+7:]) |
			le.Uint64(a[8*uint(le.Uint16(b[2:])&pairMask)+6:]) |
			le.Uint64(a[8*uint(le.Uint16(b[3:])&pairMask)+5:]) | state>>32
		state = le.Uint64(a[8*uint(le.Uint16(b[4:])&pairMask)+8:]) |
			le.Uint64(a[8*uint(le.Uint16(b[5:])&pairMask)+7:]) |
			le.Uint64(a[8*uint(le.Uint16(b[6:])&pairMask)+6:]) |
			le.Uint64(a[8*uint(le.Uint16(b[7:])&pairMask)+5:]) | half>>32
		if at += block; uint32(half&state)|blobs != math.MaxUint32 || uint32(half|state)&blobs == 0 {
			return at, state, ^(uint64(uint32(half)) | state<<32)
		}
	}
	return at, state, 0
}
