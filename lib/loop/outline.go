package loop

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/cespare/xxhash/v2"

	"nav-pilot/lib/scan"
)

// A result's values are followed in so many places. Further values share them.
const places = 64

// Values has a short hash of each value in a result, which tells if the next result with the same
// words has the same value there. Each is keyed by its place, those words and the session's id.
type Values [places / perWord]uint64

// Four hashes of 16 bits share a word, since the time to save a history goes by its number of fields.
const perWord = 4

// Classes has a bit for each place that holds a value of the class.
type Classes struct{ IDs, Jobs, Serials, Gauges uint64 }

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
	line  uint64 // the hash of its line's words
	value uint64 // a number's digits, or a name's hash
	class class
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
			c.value = countOf(text)
		} else if v.class == name {
			c.value = xxhash.Sum64(text)
		}
		o.cells = append(o.cells, c)
	}
}

// countOf returns a number that is one higher if the digits that end the text are.
func countOf(text []byte) uint64 {
	stem := scan.SkipBack(text, len(text), func(c byte) bool { return scan.IsDigit(c &^ apart) })
	var count uint64
	for _, c := range text[stem:] {
		count = count*10 + uint64(c&^apart-'0')
	}
	return xxhash.Sum64(text[:stem]) + count
}

// placed is a result's values in the clear. It is never stored.
type placed struct {
	key    uint64
	values [places]uint64
}

func (o *outline) place(session string) (p placed, classes Classes) {
	// Results with the same words then have their values in the same places, whatever the order of their lines.
	slices.SortStableFunc(o.cells, func(a, b cell) int { return cmp.Compare(a.line, b.line) })
	p.key = mix(o.key, xxhash.Sum64String(session))
	for i, c := range o.cells {
		switch {
		case i >= places:
			p.values[i%places] = mix(p.values[i%places], c.value)
		case i+places < len(o.cells): // Noise that shares a place must not hide the others there.
			p.values[i] = c.value
			classes.add(i, gauge)
		default:
			p.values[i] = c.value
			classes.add(i, c.class)
		}
	}
	return p, classes
}

func (c *Classes) add(place int, class class) {
	bit := uint64(1) << place
	if class.isNumber() {
		c.Gauges |= bit
	}
	switch class {
	case runID:
		c.IDs |= bit
	case job:
		c.Jobs |= bit
	case serial:
		c.Serials |= bit
	}
}

// hashes returns the hashes that the values would have if each were higher by so much.
func (p *placed) hashes(by int64) (hashes Values) {
	for i, value := range p.values {
		hashes[i/perWord] |= uint64(uint16(mix(p.key+uint64(i), value+uint64(by)))) << (i % perWord * 16)
	}
	return hashes
}

func (v *Values) at(place int) uint16 { return uint16(v[place/perWord] >> (place % perWord * 16)) }

// same returns a bit for each place where the two agree.
func (v *Values) same(other *Values) (bits uint64) {
	for i := range places {
		if v.at(i) == other.at(i) {
			bits |= 1 << i
		}
	}
	return bits
}
