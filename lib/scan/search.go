package scan

import "unicode/utf8"

// How much of a hit's surroundings a [Search.Worth] is shown.
const (
	nearBefore = 24
	nearAfter  = 48
)

// Search is one detector's pass over a Text.
type Search struct {
	Set *Set

	// Worth, if set, saves decoding a line for a hit that plainly means nothing.
	// It gets the hit with a few plain bytes around it, which may cross line
	// breaks and may be cut anywhere. When they do not settle the matter it must
	// say true.
	Worth func(near []byte, hit Hit) bool

	// Visit gets each line that may hold a hit, once and in order, and finds the
	// hits with [Set.Hits]. The line is valid until Visit returns; those from its
	// Next and Prev stay valid. Visit returns false to end the search.
	Visit func(*Line) bool
}

// Search visits the lines that begin in Raw[from:to]. Both must be line starts,
// or len(Raw).
func (t *Text) Search(from, to int, search Search) {
	var line Line
	visit := func(at int) {
		line.load(t, t.LineStart(at))
		if from = line.Following(); !search.Visit(&line) {
			from = to
		}
	}
	// Blobs are found a stretch ahead of the words, so that lines come in order.
	var blobs []int
	visitBlobsBefore := func(at int) {
		for ; len(blobs) > 0 && blobs[0] < at; blobs = blobs[1:] {
			if blobs[0] >= from {
				visit(blobs[0])
			}
		}
	}
	onBlob := func(h Hit) {
		if t.worth(&search, h) {
			// The last byte: the first may be the letter of a line break's escape.
			blobs = append(blobs, h.End-1)
		}
	}
	onWord := func(h Hit) int {
		if visitBlobsBefore(h.Start); h.End > from && t.worth(&search, h) {
			visit(h.End - 1)
		}
		return from
	}
	const stretch = 16 << 10
	for at := from; at < to; at = max(at+stretch, from) {
		end := min(at+stretch, to)
		search.Set.blobHits(t.Raw, at, end, onBlob)
		search.Set.wordHits(t.Raw, at, end, onWord)
		visitBlobsBefore(len(t.Raw))
	}
}

func (t *Text) worth(search *Search, h Hit) bool {
	if h.Word == disguise {
		return t.mayHideHit(search.Set, h.Start)
	}
	if search.Worth == nil {
		return true
	}
	raw := t.Raw
	from, to := max(h.Start-nearBefore, 0), min(h.End+nearAfter, len(raw))
	for i := h.Start - 1; i >= from; i-- {
		if opensSequence[raw[i]] {
			from = i + sequenceWidth(raw[i:to])
			break
		}
	}
	for i := h.End; i < to; i++ {
		if opensSequence[raw[i]] {
			to = i
		}
	}
	if from > h.Start {
		if h.Word >= 0 || from >= h.End {
			return true
		}
		h.Start = from
	}
	h.Start, h.End = h.Start-from, h.End-from
	return search.Worth(raw[from:to], h)
}

// opensSequence marks the bytes that may begin an escape, in this text or in one nested in it.
var opensSequence = [256]bool{'\\': true, '%': true, esc: true}

// sequenceWidth returns the length of the escape or colour code that raw begins with.
func sequenceWidth(raw []byte) int {
	if width := JSON.colourWidth(raw); width > 0 {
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
