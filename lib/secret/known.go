package secret

import (
	"bytes"

	"nav-pilot/lib/scan"
)

var knownValue = &scan.Rule{Kind: "secret", Name: "known value"}

// Know makes the Detector find a value wherever it stands, and returns the
// keyword to add to the [scan.Set]. It refuses a value that does not look
// generated: masking a plain word would ruin every text that uses it.
func (d *Detector) Know(value []byte) (scan.Word, bool) {
	if !looksGenerated(value) {
		return scan.Word{}, false
	}
	// The keyword is a stretch that no encoding changes, if there is one.
	start, end := longestRun(value, scan.IsAlnum)
	if end-start < 5 {
		start, end = longestRun(value, func(c byte) bool { return c >= ' ' && c != '"' && c != '\\' })
	}
	if end-start < 5 {
		return scan.Word{}, false
	}
	word, value := scan.Word{Text: string(value[start:min(end, start+16)])}, bytes.Clone(value)
	d.triggers = append(d.triggers, trigger{read: func(r *Reader, hit scan.Hit, _ int) {
		from := hit.Start - start
		if from < 0 {
			return
		}
		rest := r.text[from:]
		// The end of the line may have cut the value short.
		if bytes.HasPrefix(rest, value) || len(rest) >= 12 && bytes.HasPrefix(value, rest) {
			r.found.Report(r.line, from, from+min(len(value), len(rest)), knownValue)
		}
	}})
	return word, true
}

// IsUnmistakable reports whether a value can hardly be a name in a program, so
// that masking it everywhere does little harm even if it was taken in error.
func IsUnmistakable(value []byte) bool {
	if isPasswordLike(value, nil) {
		return scan.Has(value, scan.IsDigit) && bytes.IndexByte(value, '_') < 0 || len(value) >= 16
	}
	return len(value) >= 16 && lookOf(value) == lookRandom && !isResourceName(value)
}

func looksGenerated(value []byte) bool {
	if len(value) < 8 {
		return false
	}
	switch lookOf(value) {
	case lookRandom:
		return true
	case lookMixed:
		has := func(class func(byte) bool) bool { start, end := longestRun(value, class); return end > start }
		return len(value) >= 12 && has(scan.IsUpper) && has(scan.IsLower) && has(scan.IsDigit)
	}
	return false
}

func longestRun(value []byte, class func(byte) bool) (start, end int) {
	for at := 0; at < len(value); at++ {
		from := at
		if at = scan.Skip(value, at, class); at-from > end-start {
			start, end = from, at
		}
	}
	return start, end
}
