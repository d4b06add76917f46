package redact

import (
	"bytes"
	"slices"

	"nav-pilot/lib/scan"
	"nav-pilot/lib/secret"
)

// A value that its name gave away is followed this far, so that it is masked where it
// stands alone too. The bounds keep a table of passwords from costing a pass for each.
const (
	repeatReach = 32 << 10
	maxFollowed = 32
	longestKept = 512
)

var repeated = &scan.Rule{Kind: "secret", Name: "repeats a secret nearby"}

// follower finds the repeats in a text, which may come in stretches.
type follower struct {
	back   int // how far in front of a value to look; a stream cannot
	values []followed
}

// followed is a value as the text spells it, and the stretch that is left to search for it.
type followed struct {
	raw         []byte
	from, until int
}

// withRepeats returns the merged spans with the repeats that begin in Raw[from:to].
func (f *follower) withRepeats(text *scan.Text, spans []scan.Span, from, to int) []scan.Span {
	var repeats []scan.Span
	searchUpTo := func(end int, only func(*followed) bool) {
		for i := range f.values {
			if v := &f.values[i]; only(v) {
				repeats = v.appendRepeats(repeats, text, spans, end)
			}
		}
		f.values = slices.DeleteFunc(f.values, func(v followed) bool { return v.from >= v.until })
	}
	for _, span := range spans {
		raw := text.Raw[span.Start:span.End]
		if span.Start < from || span.Start >= to || span.Rule.Kind != repeated.Kind || len(raw) > longestKept {
			continue
		}
		searchUpTo(span.Start, func(v *followed) bool { return v.until <= span.Start })
		if i := slices.IndexFunc(f.values, func(v followed) bool { return bytes.Equal(v.raw, raw) }); i >= 0 {
			f.values[i].until = span.End + repeatReach
		} else if len(f.values) < maxFollowed && secret.IsUnmistakable(text.Slice(span.Start, span.End)) {
			f.values = append(f.values, followed{bytes.Clone(raw), max(span.Start-f.back, 0), span.End + repeatReach})
		}
	}
	if searchUpTo(to, func(*followed) bool { return true }); len(repeats) == 0 {
		return spans
	}
	return merge(append(spans, repeats...))
}

// appendRepeats adds those that begin before end, unless they are among the spans already.
func (v *followed) appendRepeats(repeats []scan.Span, text *scan.Text, spans []scan.Span, end int) []scan.Span {
	end = min(end, v.until)
	for start := range text.Places(v.raw, v.from, end) {
		i, found := slices.BinarySearchFunc(spans, start, func(s scan.Span, start int) int { return s.Start - start })
		if !found || spans[i].End < start+len(v.raw) {
			repeats = append(repeats, scan.Span{Start: start, End: start + len(v.raw), Rule: repeated})
		}
	}
	v.from = max(v.from, end)
	return repeats
}

// shift tells the follower that the text has lost so many bytes at its front.
func (f *follower) shift(lost int) {
	for i := range f.values {
		f.values[i].from = max(f.values[i].from-lost, 0)
		f.values[i].until -= lost
	}
}
