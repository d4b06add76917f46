package redact

import (
	"cmp"
	"iter"
	"slices"

	"nav-pilot/lib/fnr"
	"nav-pilot/lib/scan"
	"nav-pilot/lib/secret"
)

// Find returns what must be masked in a text, in order and without overlap.
func (r *Redactor) Find(text *scan.Text) []scan.Span {
	spans, _ := r.findFrom(text, 0)
	return spans
}

// findFrom searches from a line's start. Resume is the first line that must be
// searched again if the text goes on.
func (r *Redactor) findFrom(text *scan.Text, from int) (spans []scan.Span, resume int) {
	spans, resume = r.findNarrow(text, from)
	wide, wideResume := r.findWide(text, from)
	if len(wide) > 0 {
		spans = merge(append(spans, wide...))
	}
	return spans, min(resume, wideResume)
}

// findNarrow is [Redactor.findFrom] for text in UTF-8.
func (r *Redactor) findNarrow(text *scan.Text, from int) (spans []scan.Span, resume int) {
	passes := scan.Share(text, from, func(pieces iter.Seq2[int, int]) *pass {
		p := r.newPass(&scan.Findings{Allowed: r.allowed}, 0)
		p.resume = len(text.Raw)
		for from, to := range pieces {
			p.search(text, from, to)
		}
		return p
	})
	spans, resume = passes[0].found.Spans, passes[0].resume
	for _, p := range passes[1:] {
		spans, resume = append(spans, p.found.Spans...), min(resume, p.resume)
	}
	return merge(append(spans, r.findPatterns(text, from)...)), resume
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
	found   *scan.Findings
	depth   int
	resume  int
	reader  *secret.Reader
	numbers *fnr.Reader

	strings     []stretch // the escaped strings in the current line
	decodedUpTo int       // the start of the line after the last block of base64
}

func (r *Redactor) newPass(found *scan.Findings, depth int) *pass {
	p := &pass{Redactor: r, found: found, depth: depth, numbers: fnr.NewReader(found, r.now)}
	if r.secrets != nil {
		p.reader = r.secrets.NewReader(found)
	}
	return p
}

// ownWords is how many words of the set come before the secret detector's.
const ownWords = 1

func (p *pass) search(text *scan.Text, from, to int) {
	text.Search(from, to, scan.Search{Set: p.set, Worth: p.worth, Visit: p.visit})
}

func (p *pass) worth(near []byte, hit scan.Hit) bool {
	switch {
	case hit.Word == scan.Digits:
		return fnr.Worth(near, hit)
	case hit.Word == scan.Blob:
		return textStart(near[hit.Start:hit.End]) >= 0 || p.secrets != nil && p.secrets.Worth(near, hit)
	case hit.Word < ownWords:
		return true
	}
	hit.Word -= ownWords
	return p.secrets.Worth(near, hit) || hasNoBreakSpace(near[hit.End:])
}

func (p *pass) visit(line *scan.Line) bool {
	p.readEscapedStrings(line)
	p.readPercentEncoded(line)
	p.readNoBreakSpaces(line)
	p.set.Hits(line.Text, func(hit scan.Hit) {
		switch {
		case p.inEscapedString(hit.Start):
		case hit.Word == scan.Digits:
			p.numbers.Read(line, hit)
		case hit.Word == scan.Blob:
			if p.readBase64(line, hit); p.reader != nil {
				p.reader.Read(line, hit)
			}
		case hit.Word >= ownWords:
			hit.Word -= ownWords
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
