package hook

import (
	"bytes"
	"unicode/utf16"

	"nav-pilot/lib/scan"
)

// stringReader checks JSON strings without a branch per byte. A state is a bit
// offset, and a byte's row holds the next state at each such offset.
type stringReader struct {
	rows [256]uint64

	// What [stringReader.readAhead] has found to be valid inside a string. Both ends are outside any escape.
	from, to int
}

const (
	invalid = iota * 6
	inText
	inEscape
	inHex4 // four hex digits are left
	inHex3
	inHex2
	inHex1
	closed
	surrogate // "\ud" was read
	stateMask = 63
)

func newStringReader() *stringReader {
	reader := new(stringReader)
	r := &reader.rows
	for c := range r {
		r[c] = closed<<closed | surrogate<<surrogate
		if c >= ' ' && c != '"' && c != '\\' {
			r[c] |= inText << inText
		}
		if scan.IsHex(byte(c)) {
			r[c] |= inHex2<<inHex3 | inHex1<<inHex2 | inText<<inHex1
			if c|0x20 == 'd' {
				r[c] |= surrogate << inHex4
			} else {
				r[c] |= inHex3 << inHex4
			}
		}
	}
	for _, c := range []byte(`"\/bfnrt`) {
		r[c] |= inText << inEscape
	}
	r['u'] |= inHex4 << inEscape
	r['\\'] |= inEscape << inText
	r['"'] |= closed << inText
	return reader
}

func stops(state uint64) bool { return state-inText >= closed-inText }

func (r *stringReader) step(state uint64, b *[4]byte) uint64 {
	return r.rows[b[3]] >> (r.rows[b[2]] >> (r.rows[b[1]] >> (r.rows[b[0]] >> (state & stateMask) & stateMask) & stateMask) & stateMask)
}

// Each step waits for the one before it, so a long string is read in two lanes at once.
const lanes, lane = 2, 512

// stepLanes reads all of right, whose length is a multiple of eight, and as much of left.
func (r *stringReader) stepLanes(left, right []byte) (a, b uint64) {
	a, b = inText, inText
	rows := &r.rows
	for i := 0; i+8 <= len(right) && i+8 <= len(left); i += 8 {
		l, r := (*[8]byte)(left[i:i+8]), (*[8]byte)(right[i:i+8])
		a, b = rows[l[0]]>>(a&stateMask), rows[r[0]]>>(b&stateMask)
		a, b = rows[l[1]]>>(a&stateMask), rows[r[1]]>>(b&stateMask)
		a, b = rows[l[2]]>>(a&stateMask), rows[r[2]]>>(b&stateMask)
		a, b = rows[l[3]]>>(a&stateMask), rows[r[3]]>>(b&stateMask)
		a, b = rows[l[4]]>>(a&stateMask), rows[r[4]]>>(b&stateMask)
		a, b = rows[l[5]]>>(a&stateMask), rows[r[5]]>>(b&stateMask)
		a, b = rows[l[6]]>>(a&stateMask), rows[r[6]]>>(b&stateMask)
		a, b = rows[l[7]]>>(a&stateMask), rows[r[7]]>>(b&stateMask)
	}
	return a, b
}

// skipLanes passes over plain text from data[at], and returns a place in it that is outside any escape.
func (r *stringReader) skipLanes(data []byte, at int) int {
	for at+lanes*lane+8 <= len(data) {
		// A lane must not begin inside an escape.
		second := at + lane
		for second > at && bytes.IndexByte(data[max(second-5, at):second], '\\') >= 0 {
			second--
		}
		size := (second - at) &^ 7
		left, right := data[at:second], data[second:second+size]
		a, b := r.stepLanes(left, right)
		for _, c := range left[size:] {
			a = r.rows[c] >> (a & stateMask)
		}
		end := second + size
		for ; b&stateMask != inText && !stops(b&stateMask); end++ {
			b = r.rows[data[end]] >> (b & stateMask)
		}
		if size == 0 || a&stateMask != inText || b&stateMask != inText {
			break
		}
		at = end
	}
	return at
}

// readAhead checks a payload while it arrives, on the guess that all but its
// beginning is one long string. A wrong guess only leaves the work to end.
func (r *stringReader) readAhead(data []byte) {
	if r.from == 0 {
		from := 8 * lane
		for from < min(len(data), 16*lane) && bytes.IndexByte(data[from-5:from], '\\') >= 0 {
			from++
		}
		if from >= min(len(data), 16*lane) {
			return
		}
		r.from, r.to = from, from
	}
	r.to = r.skipLanes(data, r.to)
}

// end returns the index of the quote that closes the string whose inside
// begins at data[at], or -1 if the string is invalid.
func (r *stringReader) end(data []byte, at int) int {
	for state := uint64(inText); ; state = inText {
		for lanesFrom := at + lanes*lane; at+4 <= len(data); at += 4 {
			if at >= lanesFrom && state&stateMask == inText {
				if at < r.from && r.from < r.to {
					at = r.skipLanes(data[:min(r.to, r.from+2*lanes*lane)], at)
				}
				if r.from <= at && at < r.to {
					at = r.to
				}
				at = r.skipLanes(data, at) - 4
				lanesFrom = at + 8*lane
				continue
			}
			next := r.step(state, (*[4]byte)(data[at:at+4]))
			if stops(next & stateMask) {
				break
			}
			state = next
		}
		for state &= stateMask; at < len(data) && !stops(state); at++ {
			state = r.rows[data[at]] >> state & stateMask
		}
		if state == closed {
			return at - 1
		} else if state != surrogate {
			return -1
		}
		at -= len(`\ud`)
		char, width := scan.UnicodeEscape(data[at:])
		if width == 0 {
			return -1
		} else if utf16.IsSurrogate(char) {
			copy(data[at:], `\ufffd`)
		}
		at += width
	}
}
