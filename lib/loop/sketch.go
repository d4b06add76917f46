package loop

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/cespare/xxhash/v2"

	"nav-pilot/lib/scan"
)

// A result's values are followed in so many places. Further values share them.
const places = 64

// Sketch is enough of a result's values to tell which way each has moved in the
// next result with the same words. It is masked by those words and the session's id,
// neither of which is kept.
type Sketch struct {
	Series uint64         // the call and the words
	Gauges uint64         // a bit for each place that holds a gauge
	Places [places]uint32 // a rough logarithm above the last bits of a number, or of a hash
}

const (
	hashBits     = 10
	mantissaBits = 11

	// A serial creeps if its logarithm rises by less than this: 3 to 6 percent.
	creep = 1 << mantissaBits / 16
)

// value is a finding, and where it is in what was kept of its line.
type value struct {
	finding
	from, to int
}

// outline is a result with its values taken out.
type outline struct {
	shape uint64 // the hash of the words
	key   uint64 // another, which is not kept
	cells []cell
	words []byte
}

type cell struct {
	line        uint64 // the hash of its line's words
	level, hash uint32
	class       class
}

func (o *outline) add(kept []byte, values []value) {
	o.words = append(o.words[:0], 1)
	at := 0
	for _, v := range values {
		// An id may or may not have taken in the marks next to it.
		o.words = append(append(o.words, bytes.Trim(kept[at:v.from], "-_")...), 0)
		at = v.to
	}
	o.words = append(o.words, bytes.TrimLeft(kept[at:], "-_")...)
	line := xxhash.Sum64(o.words[1:])
	o.shape, o.key = o.shape+line, o.key+xxhash.Sum64(o.words)
	for _, v := range values {
		c := cell{line: line, class: v.class}
		if text := kept[v.from:v.to]; v.class.isNumber() {
			c.level, c.hash = measure(text)
		} else if v.class == name {
			c.hash = uint32(xxhash.Sum64(text))
		}
		o.cells = append(o.cells, c)
	}
}

// measure returns a logarithm of the number in text, good to about three digits, and the low bits of its digits.
func measure(text []byte) (level, low uint32) {
	var number, scale float64
	for _, c := range text {
		switch c &^= apart; {
		case c == '.':
			scale = 1
		case !scan.IsDigit(c):
			low += uint32(c) * 37
		case scale == 0:
			number, low = number*10+float64(c-'0'), low*10+uint32(c-'0')
		default:
			scale /= 10
			number, low = number+scale*float64(c-'0'), low*10+uint32(c-'0')
		}
	}
	return math.Float32bits(float32(number)) >> (23 - mantissaBits), low
}

// sketch also returns the class of each place.
func (o *outline) sketch(session string) (s Sketch, classes [places]class) {
	// Results with the same words then have their values in the same places, whatever the order of their lines.
	slices.SortStableFunc(o.cells, func(a, b cell) int { return cmp.Compare(a.line, b.line) })
	var levels, hashes [places]uint32
	for i, c := range o.cells {
		at := i % places
		levels[at], hashes[at] = levels[at]+c.level, hashes[at]+c.hash
		if c.class.isNumber() {
			s.Gauges |= 1 << at
		}
		// Noise that shares a place must not hide the others there.
		if classes[at] = c.class; i >= places {
			classes[at] = gauge
		}
	}
	// Empty places show their masks, so these must not lead back to the seed, as xxhash's would.
	var seed [32]byte
	binary.LittleEndian.PutUint64(seed[:], o.key)
	for i := range len(session) {
		seed[i%len(seed)] ^= session[i]
	}
	masks := rand.NewChaCha8(seed)
	for i := range places {
		mask := masks.Uint64()
		s.Places[i] = (levels[i]+uint32(mask))<<hashBits | (hashes[i]+uint32(mask>>32))%(1<<hashBits)
	}
	return s, classes
}
