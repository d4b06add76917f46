package scan

import (
	"bytes"
	"sort"
	"unicode/utf8"
)

// Line is one line of a Text.
type Line struct {
	// Text is the line decoded, without colour codes, its LF or CRLF, or the
	// byte order mark that a text may begin with.
	Text []byte

	text       *Text
	start, end int    // the line is text.Raw[start:end]
	from       int    // where Text begins in Raw
	verbatim   bool   // Text is those very bytes
	buffer     []byte // holds Text otherwise
	marks      []mark

	// Several readers ask for the lines below one that a search visits. The first few are kept, and used again at its next visit.
	keeps int
	next  *Line

	room [lineRoom]byte // the first buffer
}

const (
	keptBelow = 8
	lineRoom  = 136
)

// mark is a place where Text and Raw are in step. Marks keep [Line.Span] quick on a long line.
type mark struct{ plain, raw int }

const markEvery = 256

func (l *Line) load(t *Text, start int) {
	l.text, l.start, l.marks = t, start, l.marks[:0]
	if l.buffer == nil {
		l.buffer = l.room[:0]
	}
	if start == 0 {
		start = t.markWidth()
	}
	raw := t.Raw[start:]
	plain, ok := t.Encoding.unescapedLine(raw)
	if l.end = start + len(plain); !ok {
		var used int
		l.buffer, used = t.Encoding.appendLine(l.buffer[:0], raw)
		plain, l.end = l.buffer, start+used
	}
	l.from = start
	if bytes.IndexByte(plain, esc) >= 0 {
		l.buffer = l.buffer[:0]
		for at := l.skipColours(start); at < l.end; at = l.skipColours(at) {
			var width int
			l.buffer, width = t.Encoding.appendChar(l.buffer, t.Raw[at:l.end])
			at += width
		}
		plain = l.buffer
	}
	l.verbatim = len(plain) == l.end-start
	if At(plain, len(plain)-1) == '\r' {
		plain = plain[:len(plain)-1]
	}
	l.Text = plain[:len(plain):len(plain)]
}

// unescapedLine returns the line that raw begins with, if it needs no decoding.
func (e Encoding) unescapedLine(raw []byte) (line []byte, ok bool) {
	if e == Plain {
		line, _, _ = bytes.Cut(raw, []byte{'\n'})
		return line, true
	}
	line, rest, escaped := bytes.Cut(raw, []byte{e.lead()})
	return line, !escaped || e == JSON && At(rest, 0) == 'n'
}

func (t *Text) markWidth() int {
	if bytes.HasPrefix(t.Raw, []byte("\ufeff")) {
		return len("\ufeff")
	} else if char, width := UnicodeEscape(t.Raw); char == '\ufeff' && t.Encoding == JSON {
		return width
	}
	return 0
}

func (l *Line) skipColours(at int) int {
	for {
		width := l.text.Encoding.colourWidth(l.text.Raw[at:l.end])
		if width == 0 {
			return at
		}
		at += width
	}
}

// Start returns where the line begins in its Text's Raw.
func (l *Line) Start() int { return l.start }

// Following returns where the next line begins in Raw, or len(Raw).
func (l *Line) Following() int {
	width := len("\n")
	if l.text.Encoding == JSON {
		width = len(`\n`)
	}
	return min(l.end+width, len(l.text.Raw))
}

// Source returns the Text that the line belongs to.
func (l *Line) Source() *Text { return l.text }

// Number returns the line's number, from 1. It reads the text up to the line.
func (l *Line) Number() int { return l.text.Newlines(0, l.start) + 1 }

// Next returns the line below, or nil.
func (l *Line) Next() *Line {
	if l.Following() == len(l.text.Raw) {
		return nil
	}
	if l.keeps == 0 {
		return l.text.LineAt(l.Following())
	} else if l.next == nil {
		l.next = &Line{keeps: l.keeps - 1}
	}
	if l.next.text != l.text || l.next.start != l.Following() {
		l.next.load(l.text, l.Following())
	}
	return l.next
}

// Prev returns the line above, or nil.
func (l *Line) Prev() *Line {
	if l.start == 0 {
		return nil
	}
	return l.text.LineAt(l.text.LineStart(l.start - 1))
}

// LineAt returns the line that begins at Raw[start].
func (t *Text) LineAt(start int) *Line {
	line := new(Line)
	line.load(t, start)
	return line
}

// Nested returns Text[from:to] as a text of its own, for what is encoded twice.
// Its spans lead back to the outermost text. It is valid as long as l is.
func (l *Line) Nested(from, to int, encoding Encoding) *Text {
	return &Text{Raw: l.Text[from:to], Encoding: encoding, outer: l, base: from}
}

// Span locates Text[from:to] in the outermost text. Colour codes at its edges stay outside.
func (l *Line) Span(from, to int, rule *Rule) Span {
	start, end := l.from+from, l.from+to
	if !l.verbatim {
		start, end = l.skipColours(l.rawOffset(from)), l.rawOffset(to)
	}
	if t := l.text; t.outer != nil {
		return t.outer.Span(t.base+start, t.base+end, rule)
	}
	return Span{start, end, rule}
}

// rawOffset returns the first place in Raw that has Text[:offset] behind it.
func (l *Line) rawOffset(offset int) int {
	if len(l.marks) == 0 {
		l.marks = append(l.marks, mark{0, l.from})
	}
	at := l.marks[sort.Search(len(l.marks), func(i int) bool { return l.marks[i].plain > offset })-1]
	var buf [utf8.UTFMax]byte
	for at.plain < offset {
		if same := firstSequence(l.text.Raw[at.raw:min(at.raw+min(offset-at.plain, markEvery), l.end)]); same > 0 {
			at.plain, at.raw = at.plain+same, at.raw+same
		} else {
			at.raw = l.skipColours(at.raw)
			char, width := l.text.Encoding.appendChar(buf[:0], l.text.Raw[at.raw:l.end])
			at.plain, at.raw = at.plain+len(char), at.raw+width
		}
		if at.plain >= l.marks[len(l.marks)-1].plain+markEvery {
			l.marks = append(l.marks, at)
		}
	}
	return at.raw
}
