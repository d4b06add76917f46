package scan

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// How much of a hit's surroundings a [Search.Worth] is shown.
const (
	nearBefore = 24
	nearAfter  = 64
)

// Search is one detector's pass over a Text. It keeps its buffers from one call of [Text.Search] to the next.
type Search struct {
	Set *Set

	// Worth, if set, saves decoding a line for a hit that plainly means nothing.
	// It gets the hit with a few plain bytes around it, which may cross line
	// breaks and may be cut anywhere. When they do not settle the matter it must
	// say true.
	Worth func(near []byte, hit Hit) bool

	// Visit gets each line that may hold a hit, once and in order, and finds the
	// hits with [Set.Hits]. The line and those from its Next are valid until Visit
	// returns; those from its Prev stay valid. Visit returns false to end the search.
	Visit func(*Line) bool

	line Line
	near [2 * (nearBefore + nearAfter)]byte
}

// Search visits the lines that begin in Raw[from:to]. Both must be line starts,
// or len(Raw).
func (t *Text) Search(from, to int, search *Search) {
	line := &search.line
	line.keeps = keptBelow
	search.Set.hits(t.Raw, from, to, func(h Hit) int {
		if h.End > from && from < to && t.worth(search, h) {
			// The last byte: the first may be the letter of a line break's escape.
			line.load(t, t.LineStart(h.End-1))
			if from = line.Following(); !search.Visit(line) {
				from = to
			}
		}
		return from
	})
}

func (t *Text) worth(search *Search, h Hit) bool {
	if h.Word == disguise {
		return t.mayHideHit(search.Set, h.Start)
	}
	if search.Worth == nil {
		return true
	}
	raw, before, after := t.Raw, nearBefore, nearAfter
	switch h.Word {
	case Digits:
		before, after = 8, 8
	case Blob:
		before, after = 16, 0
	}
	from, to := max(h.Start-before, 0), min(h.End+after, len(raw))
	if i := lastSequence(raw[from:h.Start]); i >= 0 {
		from += i + sequenceWidth(raw[from+i:min(len(raw), h.End+nearAfter)])
	}
	if from > h.Start {
		if h.Word >= 0 || from >= h.End {
			return true
		}
		h.Start = from
	}
	near := raw[from : h.End+firstSequence(raw[h.End:to])]
	if plain := from + len(near); (h.Word >= 0 || plain == h.End) && t.Encoding == JSON && plain < to {
		// What follows a word matters most, and is often a quote or a line break.
		to = min(h.End+nearAfter, len(raw))
		longer, used := JSON.appendLine(append(search.near[:0], near...), raw[plain:to])
		if plain+used < to {
			longer = append(longer, '\n')
		}
		near = longer[:len(near)+firstSequence(longer[len(near):])]
	}
	h.Start, h.End = h.Start-from, h.End-from
	return search.Worth(near, h)
}

// sequenceBits sets the high bit of each of eight bytes that may open an
// escape, in this text or in one nested in it.
func sequenceBits(word uint64) uint64 {
	w := word &^ highs
	return ^(((w^'\\'*ones)+0x7f*ones)&((w^'%'*ones)+0x7f*ones)&((w^esc*ones)+0x7f*ones) | word) & highs
}

func isOrdinary(c byte) bool { return c != '\\' && c != '%' && c != esc }

// firstSequence returns where the first escape opens, or len(b).
func firstSequence(b []byte) (at int) {
	for ; at+8 <= len(b); at += 8 {
		if found := sequenceBits(binary.LittleEndian.Uint64(b[at : at+8])); found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	return Skip(b, at, isOrdinary)
}

// lastSequence returns where the last escape opens, or -1.
func lastSequence(b []byte) int {
	at := len(b)
	for ; at >= 8; at -= 8 {
		if found := sequenceBits(binary.LittleEndian.Uint64(b[at-8 : at])); found != 0 {
			return at - 1 - bits.LeadingZeros64(found)/8
		}
	}
	return SkipBack(b, at, isOrdinary) - 1
}

// sequenceWidth returns the length of the escape or colour code that raw begins with.
func sequenceWidth(raw []byte) int {
	if raw[0] == '\\' && At(raw, 1) != 'u' {
		return 2
	} else if width := JSON.colourWidth(raw); width > 0 {
		return width
	}
	switch {
	case raw[0] == '%':
		_, width := Percent.appendChar(make([]byte, 0, 1), raw)
		return width
	case At(raw, 1) == 'u':
		return len(`\u0000`)
	}
	return 2
}

// mayHideHit reports whether the escape or colour code at Raw[at] may be in the middle of a hit.
func (t *Text) mayHideHit(s *Set, at int) bool {
	inHit := func(c byte) bool { return IsAlnum(c) || s.uses[c] }
	raw := t.Raw[at:]
	end := 0
	for width := JSON.colourWidth(raw); width > 0 && end < nearAfter; width = JSON.colourWidth(raw[end:]) {
		end += width
	}
	if end > 0 {
		inWord := func(c byte) bool { return c > ' ' && inHit(c) }
		before := At(t.Raw, at-1)
		return end >= nearAfter || inWord(before) && At(t.Raw, at-2) != '\\' && inWord(At(raw, end))
	}
	var buf [utf8.UTFMax]byte
	char, width := JSON.appendChar(buf[:0], raw)
	return width > 1 && inHit(char[0])
}
