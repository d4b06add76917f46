package hook

import (
	"bytes"
	"iter"
	"slices"
	"unicode/utf16"

	"nav-pilot/lib/scan"
)

// spelling checks the inside of a JSON string without a branch per byte. A state is
// a bit offset, and a byte's row holds the next state at each such offset.
type spelling [256]uint64

const (
	invalid = iota * 6
	inText
	inEscape
	inHex4 // four hex digits are left
	inHex3
	inHex2
	inHex1
	surrogate // "\ud" was read
	stateMask = 63
)

func newSpelling() *spelling {
	r := new(spelling)
	for c := range r {
		r[c] = surrogate << surrogate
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
	return r
}

func inMidEscape(state uint64) bool { return inText < state && state < surrogate }

// Each step waits for the one before it, so a long string is read in two lanes at once.
const lanes, lane = 2, 512

// stepLanes reads all of right, whose length is a multiple of eight, and as much of left.
func (rows *spelling) stepLanes(left, right []byte) (a, b uint64) {
	a, b = inText, inText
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
func (rows *spelling) skipLanes(data []byte, at int) int {
	for at+lanes*lane+8 <= len(data) {
		// A lane must not begin inside an escape.
		second := at + lane
		for second > at && bytes.IndexByte(data[max(second-5, at):second], '\\') >= 0 {
			second--
		}
		size := (second - at) &^ 7
		left, right := data[at:second], data[second:second+size]
		a, b := rows.stepLanes(left, right)
		for _, c := range left[size:] {
			a = rows[c] >> (a & stateMask)
		}
		end := second + size
		for ; inMidEscape(b & stateMask); end++ {
			b = rows[data[end]] >> (b & stateMask)
		}
		if size == 0 || a&stateMask != inText || b&stateMask != inText {
			break
		}
		at = end
	}
	return at
}

// mendAll is [spelling.mend] for the texts of an answer.
func mendAll(texts []*Text) bool {
	rows := newSpelling()
	return !slices.ContainsFunc(texts, func(t *Text) bool {
		return slices.Contains(scan.Share(&t.Body, 0, func(pieces iter.Seq2[int, int]) bool {
			for from, to := range pieces {
				if !rows.mend(t.Body.Raw[from:to]) {
					return false
				}
			}
			return true
		}), false)
	})
}

// mend reports whether text is a valid inside of a JSON string, and turns its lone
// surrogates into \ufffd. A client drops an answer with either fault, and sends the raw text.
func (rows *spelling) mend(text []byte) bool {
	for at, lanesFrom := 0, 0; at < len(text); {
		if at >= lanesFrom {
			at = rows.skipLanes(text, at)
			lanesFrom = at + 8*lane // What stopped the lanes seldom comes alone.
		}
		state := uint64(inText)
		for ; at < len(text) && (inMidEscape(state) || state == inText && at < lanesFrom); at++ {
			state = rows[text[at]] >> state & stateMask
		}
		if state == inText {
			continue
		} else if state != surrogate {
			return false
		}
		at -= len(`\ud`)
		char, width := scan.UnicodeEscape(text[at:])
		if width == 0 {
			return false
		} else if utf16.IsSurrogate(char) {
			copy(text[at:], `\ufffd`)
		}
		at += width
	}
	return true
}
