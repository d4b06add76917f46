package redact

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"nav-pilot/lib/fnr"
	"nav-pilot/lib/scan"
	"nav-pilot/lib/secret"
)

// Find returns what must be masked in a text, in order and without overlap.
func (r *Redactor) Find(text *scan.Text) []scan.Span {
	return r.findAll(text).spans
}

func (r *Redactor) findAll(text *scan.Text) outcome {
	found := r.findFrom(text, 0)
	found.spans = (&follower{back: repeatReach}).withRepeats(text, found.spans, 0, len(text.Raw))
	return found
}

// outcome is what a search of a text found.
type outcome struct {
	spans  []scan.Span
	resume int // the first line that must be searched again if the text goes on

	hasPlaceholder, hasNUL bool
}

func (o *outcome) add(other outcome) {
	o.spans, o.resume = append(o.spans, other.spans...), min(o.resume, other.resume)
	o.hasPlaceholder, o.hasNUL = o.hasPlaceholder || other.hasPlaceholder, o.hasNUL || other.hasNUL
}

// findFrom searches from a line's start, and leaves out the repeats.
func (r *Redactor) findFrom(text *scan.Text, from int) outcome {
	found := r.findNarrow(text, from)
	if (found.hasNUL || text.Encoding == scan.Plain) && isWide(text.Raw[from:], nulIn(text.Encoding)) {
		found.add(r.findWide(text, from))
	}
	found.spans = merge(found.spans)
	return found
}

const searchedAlone = 96 << 10 // See [scan.Share].

// findNarrow is [Redactor.findFrom] for text in UTF-8.
func (r *Redactor) findNarrow(text *scan.Text, from int) outcome {
	parts := scan.Share(text, from, searchedAlone, func(pieces iter.Seq2[int, int]) outcome {
		p := r.newPass(&scan.Findings{Allowed: r.allowed}, 0)
		p.resume = len(text.Raw)
		for from, to := range pieces {
			text.Search(from, to, &p.search)
		}
		p.spans = p.found.Spans
		return p.outcome
	})
	for _, part := range parts[1:] {
		parts[0].add(part)
	}
	parts[0].spans = append(parts[0].spans, r.findPatterns(text, from)...)
	return parts[0]
}

// merge joins spans that overlap. The longest gives the kind; among equals, the more telling one.
func merge(spans []scan.Span) []scan.Span {
	vague := func(s scan.Span) int {
		if s.Rule.Kind == "secret" {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(spans, func(a, b scan.Span) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return cmp.Or(b.End-a.End, vague(a)-vague(b))
	})
	merged := spans[:0]
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.Start < merged[last].End {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// pass is the state of one search through one text, or through a text nested in another.
type pass struct {
	*Redactor
	outcome
	search  scan.Search
	found   *scan.Findings
	depth   int
	reader  *secret.Reader
	numbers *fnr.Reader

	strings     []stretch // the escaped strings in the current line
	decodedUpTo int       // the start of the line after the last block of base64
}

func (r *Redactor) newPass(found *scan.Findings, depth int) *pass {
	p := &pass{Redactor: r, found: found, depth: depth, numbers: fnr.NewReader(found, r.now)}
	p.search.Set, p.search.Worth, p.search.Visit = r.set, p.worth, p.visit
	if r.secrets != nil {
		p.reader = r.secrets.NewReader(found)
	}
	return p
}

// ownWords come before the secret detector's in the set. Each only leads to its line.
var ownWords = [...]scan.Word{
	{Text: "%3a%2f", Fold: true}, // an address inside another, where "://" is encoded
	{Text: opening},
	{Text: "u0000"}, // a NUL in JSON
}

func (p *pass) worth(near []byte, hit scan.Hit) bool {
	switch {
	case hit.Word == scan.Digits:
		return fnr.Worth(near, hit)
	case hit.Word == scan.Blob:
		return textStart(near[hit.Start:hit.End]) >= 0 || p.reader != nil && p.reader.Worth(near, hit)
	case hit.Word < len(ownWords):
		return true
	}
	hit.Word -= len(ownWords)
	return p.reader.Worth(near, hit) || hasNoBreakSpace(near[hit.End:])
}

func (p *pass) visit(line *scan.Line) bool {
	isMasked := hasPlaceholder(line.Text)
	p.hasPlaceholder = p.hasPlaceholder || isMasked
	p.hasNUL = p.hasNUL || bytes.IndexByte(line.Text, 0) >= 0
	p.readEscapedStrings(line)
	p.readPercentEncoded(line)
	p.readNoBreakSpaces(line)
	p.readQuoteEntities(line)
	p.set.Hits(line.Text, func(hit scan.Hit) {
		switch {
		case p.inEscapedString(hit.Start):
		case isMasked && touchesPlaceholder(line.Text, hit.Start, hit.End): // A tag may spell "pw" by chance.
		case hit.Word == scan.Digits:
			p.numbers.Read(line, hit)
		case hit.Word == scan.Blob:
			if p.readBase64(line, hit); p.reader != nil {
				p.reader.Read(line, hit)
			}
		case hit.Word >= len(ownWords):
			hit.Word -= len(ownWords)
			p.reader.Read(line, hit)
		}
	})
	if p.depth == 0 && p.found.Unfinished {
		p.resume, p.found.Unfinished = min(p.resume, line.Start()), false
	}
	return true
}

var byPattern = &scan.Rule{Kind: "custom", Name: "your pattern"}

func (r *Redactor) findPatterns(text *scan.Text, from int) []scan.Span {
	if len(r.patterns) == 0 {
		return nil
	}
	found := scan.Findings{Allowed: r.allowed}
	for line := range text.Lines() {
		for _, pattern := range r.patterns {
			if line.Start() < from {
				break
			}
			for _, match := range pattern.FindAllSubmatchIndex(line.Text, -1) {
				if len(match) > 2 && match[2] >= 0 {
					match = match[2:]
				}
				if !touchesPlaceholder(line.Text, match[0], match[1]) {
					found.Report(line, match[0], match[1], byPattern)
				}
			}
		}
	}
	return found.Spans
}
