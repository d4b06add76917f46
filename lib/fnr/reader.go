package fnr

import (
	"bytes"
	"time"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// The kinds of finding. A user may allow H-numbers, which Nav's test numbers look like.
const (
	Kind    = "fnr"
	HNumber = "h-number"
)

var (
	personalRule = &scan.Rule{Kind: Kind, Name: "date and check digits"}
	hospitalRule = &scan.Rule{Kind: HNumber, Name: "date and check digits"}
)

var (
	identityWords = field.List{Words: "fnr dnr hnr ident identer identitet identitetsnummer identifikator identifikasjonsnummer personident personidenter " +
		"folkeregisterident folkeregisteridentifikator fødselsnummer fodselsnummer foedselsnummer fødselsnr fodselsnr foedselsnr fødselsnumre " +
		"fødselsnummeret personnummer personnummeret personnr pnr dnummer hnummer hjelpenummer ssn nin norskident identity national"}

	// A number that one of these names is a count or a serial.
	otherWords = field.List{Words: "run runs job jobs build builds size sizes bytes length artifact artifacts workflow pipeline pipelines suite suites " +
		"database runid jobid buildid filesize størrelse kjøring jobb bygg"}

	// These may stand between such a word and its number: run_id, gh run view.
	linkWords = field.List{Words: "id ids number no nr num in view watch rerun cancel download"}
)

// Worth is a [scan.Search.Worth] for [scan.Digits].
func Worth(near []byte, run scan.Hit) bool {
	size := run.End - run.Start
	switch {
	case size == 5:
		// The date in front is out of sight, but for its last separator.
		separator := scan.At(near, run.Start-1)
		endsInDate := func() bool {
			return scan.IsDigit(near[run.Start-3]) && (!scan.IsDigit(near[run.Start-4]) || separator >= 0x80)
		}
		return !scan.IsAlnum(separator) && (run.Start < 4 || endsInDate())
	case (size == 6 || size == 9) && run.End == len(near):
		return true // An escaped space may have cut the number in two.
	}
	_, ok := candidateAt(near, run)
	return ok
}

// Reader reads the runs of digits in one text, in order.
type Reader struct {
	found *scan.Findings
	year  int

	// The heading above the last number, and where that number's line begins.
	heading []byte
	lastRow int
}

// NewReader returns a Reader that reports to found. The time decides whether
// numbers under the rule of 2032 are in use.
func NewReader(found *scan.Findings, now time.Time) *Reader {
	return &Reader{found: found, year: now.UTC().Year(), lastRow: -1}
}

// Read reports the identity number that a run of digits belongs to, if any.
func (r *Reader) Read(line *scan.Line, run scan.Hit) {
	text := line.Text
	c, ok := candidateAt(text, run)
	if !ok || isPartOfSomethingElse(text, c) {
		return
	}
	heading := r.headingOf(line, c)
	if c.needWord || c.from2032 && r.year < 2032 {
		before, after := text[max(c.start-48, 0):c.start], text[c.end:min(len(text), c.end+16)]
		if !namesPerson(before) && !namesPerson(after) && !namesPerson(heading) {
			return
		}
	}
	label := field.Before(text, c.start)
	if linkWords.Has(label) {
		label = text[field.NameStart(text, max(bytes.LastIndex(text[:c.start], label)-1, 0)):c.start]
	} else if metric := field.NameEnd(text, 0); c.end == len(text) && scan.At(text, metric) == '{' && bytes.HasSuffix(text[:c.start], []byte(`"} `)) {
		label = text[:metric] // Prometheus has its labels between a name and its value.
	}
	if (namesOther(label) || namesOther(heading) || scan.HasPrefixFold(text[c.end:], " bytes")) && !namesPerson(label) {
		return
	}
	rule := personalRule
	if c.sort == hospital {
		rule = hospitalRule
	}
	r.found.Report(line, c.start, c.end, rule)
}

// namesPerson reports whether a text has an identity word. Our own placeholders do not count.
func namesPerson(text []byte) bool {
	var previous []byte
	for word := range field.Words(text) {
		isLettered := len(previous) == 1 && bytes.ContainsAny(previous, "dDhH") && scan.HasPrefixFold(word, "nummer") // D-nummer
		if isLettered || identityWords.Has(word) && string(previous) != "REDACTED" {
			return true
		}
		previous = word
	}
	return false
}

// namesOther reports whether a name ends in a word such as "run" or "size".
func namesOther(name []byte) (other bool) {
	for word := range field.Words(name) {
		other = otherWords.Has(word) || other && linkWords.Has(word)
	}
	return other && !namesPerson(name)
}

// isPartOfSomethingElse reports whether the digits are in a decimal, a hash or a percent escape.
func isPartOfSomethingElse(text []byte, c candidate) bool {
	before, after := scan.At(text, c.start-1), scan.At(text, c.end)
	isDecimal := before == '.' && scan.IsDigit(scan.At(text, c.start-2)) ||
		after == '.' && scan.IsDigit(scan.At(text, c.end+1)) && (text[c.end+1] != '0' || scan.IsDigit(scan.At(text, c.end+2))) // a data frame appends ".0"
	isFactor := after == '*' && scan.IsAlnum(scan.At(text, c.end+1)) && (before == ' ' || before == '(' || before == '-')
	if isDecimal || isFactor {
		return true
	}
	near := text[max(c.start-32, 0):min(len(text), c.end+32)]
	start := min(c.start, 32)
	end := start + c.end - c.start
	left, right := near[scan.SkipBack(near, start, scan.IsAlnum):start], near[end:scan.Skip(near, end, scan.IsAlnum)]
	if scan.At(near, start-len(left)-1) == '\\' && len(left) == 1 {
		left = nil
	}
	around := append(bytes.Clone(left), right...)
	allHex := scan.All(around, scan.IsHex)
	inUUID := scan.At(near, start-len(left)-1) == '-'
	return len(around) > 0 && !namesPerson(left) && (scan.Has(around, scan.IsDigit) || allHex && (len(around) > 1 || inUUID))
}

// headingOf returns what stands above the number: its column's heading, or the name of the list that it is in.
func (r *Reader) headingOf(line *scan.Line, c candidate) []byte {
	content, _ := field.Indent(line.Text)
	alone := c.start <= content+1 && len(line.Text)-c.end <= 2
	column, _, inTable := field.ColumnAt(line.Text, c.start)
	if !inTable && !alone {
		return nil
	}
	if line.Start() > r.lastRow {
		r.findHeading(line, column, alone)
	}
	if alone {
		return r.heading
	}
	if cell, ok := column.In(r.heading); ok {
		return r.heading[cell.Start:cell.End]
	}
	return nil
}

// findHeading walks up to the first line without digits, or to the last row that it has seen.
func (r *Reader) findHeading(line *scan.Line, column field.Column, alone bool) {
	known, knownRow := r.heading, r.lastRow
	r.heading, r.lastRow = nil, line.Start()
	for line = line.Prev(); line != nil && len(line.Text) <= field.MaxRow; line = line.Prev() {
		if field.IsRule(line.Text) {
			continue
		}
		row := line.Text[field.Margin(line.Text):]
		hasDigits := scan.Has(row, scan.IsDigit)
		_, sameTable := column.In(line.Text)
		if alone {
			sameTable = !hasDigits || len(bytes.Trim(row, "0123456789 \t\"',-.")) == 0
		}
		switch {
		case !sameTable:
			return
		case line.Start() == knownRow:
			r.heading = known
			return
		case !hasDigits:
			r.heading = line.Text
			return
		}
	}
}
