package fnr

import (
	"bytes"

	"nav-pilot/lib/scan"
)

// forms are the ways to write a number. In a layout, d is a digit, _ is a space
// of any width or a dash, and . is that or a dot or a slash.
var forms = [...]struct {
	layout   string
	run      int  // the length of its first run of five digits or more
	lead     int  // how many bytes stand before that run
	needWord bool // too common to count without a word such as "fnr"
}{
	{"ddddddddddd", 11, 0, false},
	{"dddddd_ddddd", 6, 0, false},
	{"ddddddddd_dd", 9, 0, false},
	{"dddddd_ddd_dd", 6, 0, false},
	{"dddddd.ddddd", 6, 0, true},
	{"dd.dd.dd.ddddd", 5, 9, true},
	{"dddddddddd", 10, 0, true}, // a spreadsheet dropped the leading zero
}

// candidate is a well-formed number at text[start:end].
type candidate struct {
	start, end int
	sort       sort
	needWord   bool
	from2032   bool // valid only under the rule of 2032
}

// candidateAt reads the number that a run of digits is part of.
func candidateAt(text []byte, run scan.Hit) (candidate, bool) {
	size := run.End - run.Start
	// A short run needs more digits beyond a gap, which is at most three bytes wide.
	isDigit := func(at int) bool { return scan.IsDigit(scan.At(text, at)) }
	if size > 11 || size == 5 && !isDigit(run.Start-3) || size > 5 && size < 10 && !isDigit(run.End+1) && !isDigit(run.End+3) {
		return candidate{}, false
	}
	for i := range forms {
		form := &forms[i]
		if form.run != size {
			continue
		}
		c := candidate{start: run.Start - form.lead, needWord: form.needWord}
		if form.lead > 0 && bytes.HasSuffix(text[:run.Start], []byte("\u00a0")) {
			c.start--
		}
		var number Number
		if c.end = read(text, c.start, form.layout, &number); c.end == 0 {
			continue
		}
		first, second := number.remainders()
		c.sort, c.from2032 = number.sort(), first > 0
		// Padded with a zero, a Unix time would read as any month.
		if second == 0 && first <= 3 && c.sort != invalid && c.sort != synthetic && (form.run != 10 || c.sort == personal) {
			c.needWord = c.needWord || c.sort == shared
			return c, true
		}
	}
	return candidate{}, false
}

// read fills number from a layout at text[at:], and returns its end, or 0.
func read(text []byte, at int, layout string, number *Number) (end int) {
	if at < 0 || scan.IsDigit(scan.At(text, at-1)) {
		return 0
	}
	filled := 0
	if len(layout) < len(number) {
		filled = 1
	}
	for _, want := range []byte(layout) {
		c := scan.At(text, at)
		width := 1
		switch {
		case want == 'd' && scan.IsDigit(c):
			number[filled] = c - '0'
			filled++
		case want == 'd':
			return 0
		case want == '.' && (c == '.' || c == '/'):
		default:
			if width = gapWidth(text[min(at, len(text)):]); width == 0 {
				return 0
			}
		}
		at += width
	}
	if scan.IsDigit(scan.At(text, at)) {
		return 0
	}
	return at
}

func gapWidth(text []byte) int {
	if c := scan.At(text, 0); c == ' ' || c == '-' {
		return 1
	} else if c < 0x80 {
		return 0
	}
	for _, gap := range [...]string{"\u00a0", "\u202f", "\u2009", "\u2011", "\u2013"} {
		if bytes.HasPrefix(text, []byte(gap)) {
			return len(gap)
		}
	}
	return 0
}
