package scan

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// The automaton is a shift-or over pairs of bytes. It rules out nearly every place
// in a text at once, and leaves the rest to be confirmed. Words share buckets. A
// pair's entry has a byte for each of a word's first five places, and in that byte
// a bit for each bucket: clear if some word of the bucket may have the pair there.
const (
	pairMask = 0x1f5f // folds letter case, and keeps a first byte that is a digit apart from letters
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
type row [8 * (pairMask&0xff + 1)]byte

// newRow returns a row that rules out every bucket at every place.
func newRow() (r row) {
	for at := 0; at < len(r); at += 8 {
		binary.LittleEndian.PutUint64(r[at:], 1<<(8*places)-1)
	}
	return r
}

// allow lets the buckets have c at a place, whatever follows.
func (r *row) allow(c byte, place int, buckets uint8) { r[8*(int(c)&pairMask)+place] &^= buckets }

// allowClass lets the buckets have any byte of a class at each place from first on.
func (r *row) allowClass(class func(byte) bool, first int, buckets uint8) {
	for c := range byte(0x80) {
		if !class(c) {
			continue
		}
		for place := first; place < places; place++ {
			r.allow(c, place, buckets)
		}
	}
}

func (a *automaton) row(second byte) *row { return (*row)(a[8+8*(int(second)<<8&pairMask):]) }

const rows = pairMask>>8 + 1

// allowPairs lets a bucket have a word's pairs. Every row must also [row.allowEnd].
func (a *automaton) allowPairs(word string, bucket uint8) {
	for place := range min(places, len(word)-1) {
		a.row(word[place+1]).allow(word[place], place, bucket)
	}
}

// allowEnd lets a bucket have a short word's last byte.
func (r *row) allowEnd(word string, bucket uint8) {
	if last := len(word) - 1; last < places {
		r.allow(word[last], last, bucket)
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

// run is [automaton.advance] over whole blocks. After four more pairs, the high
// half of a state has the verdicts on the four starts before them.
func (a *automaton) run(text []byte, at int, state uint64) (_ int, _, open uint64) {
	const blobs uint32 = blobBits >> 32
	le := binary.LittleEndian // A helper in its place would leave no-ops in the loop.
	_ = a[0]                  // One check for nil, outside the loop.
	for last := len(text) - block; at >= 0 && at < last; {
		b := (*[block + 1]byte)(text[at : at+block+1])
		// The state comes last, so that the loads need not wait for the block before.
		half := le.Uint64(a[8*uint(le.Uint16(b[0:])&pairMask)+5:]) |
			le.Uint64(a[8*uint(le.Uint16(b[1:])&pairMask)+6:]) |
			le.Uint64(a[8*uint(le.Uint16(b[2:])&pairMask)+7:]) |
			le.Uint64(a[8*uint(le.Uint16(b[3:])&pairMask)+8:]) | state<<32
		state = le.Uint64(a[8*uint(le.Uint16(b[4:])&pairMask)+5:]) |
			le.Uint64(a[8*uint(le.Uint16(b[5:])&pairMask)+6:]) |
			le.Uint64(a[8*uint(le.Uint16(b[6:])&pairMask)+7:]) |
			le.Uint64(a[8*uint(le.Uint16(b[7:])&pairMask)+8:]) | half<<32
		if at += block; uint32((half&state)>>32)|blobs != math.MaxUint32 || uint32((half|state)>>32)&blobs == 0 {
			return at, state, ^bits.ReverseBytes64(half>>32<<32 | state>>32)
		}
	}
	return at, state, 0
}
