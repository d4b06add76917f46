package secret

import (
	"bytes"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

var jwkMember = &scan.Rule{Kind: "private-key", Name: "private member of a JWK"}

var privateMembers = field.List{Words: "d p q dp dq qi k"}

const jwkReach = 16 // lines

// readJWK reports the private members around a "kty". The public ones stay.
func (r *Reader) readJWK(hit scan.Hit, _ int) {
	if at, how := separatorAfter(r.text, name{start: hit.Start, end: hit.End}); how <= linkLoose || at == len(r.text) || !r.claim(jobJWK) {
		return
	}
	report := func(line *scan.Line) {
		privateMembersIn(line.Text, func(start, end int) { r.found.Report(line, start, end, jwkMember) })
	}
	report(r.line)
	if bytes.Contains(r.text, []byte("{")) && bytes.Contains(r.text, []byte("}")) {
		return
	}
	for line, seen := r.line.Prev(), 0; line != nil && seen < jwkReach && line.Start() >= r.doneInText[jobJWK]; line, seen = line.Prev(), seen+1 {
		report(line)
	}
	for line, seen := r.found.Below(r.line), 0; line != nil && seen < jwkReach; line, seen = r.below(jobJWK, line), seen+1 {
		if report(line); bytes.Contains(line.Text, []byte("}")) {
			break
		}
	}
}

func privateMembersIn(text []byte, yield func(start, end int)) {
	for at := 0; at < len(text); at++ {
		start := at
		if at = scan.Skip(text, at, isURLSafe); at-start > 2 || !privateMembers.Has(text[start:at]) {
			continue
		}
		from, how := separatorAfter(text, name{start: start, end: at})
		from = scan.Skip(text, from, field.IsQuote)
		if end := scan.Skip(text, from, func(c byte) bool { return isURLSafe(c) || Class('b')(c) }); how > linkLoose && end-from >= 16 && !isWords(text[from:min(end, from+judged)]) {
			yield(from, end)
			at = end
		}
	}
}
