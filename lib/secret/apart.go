package secret

import (
	"bytes"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// This file finds a value that stands apart from its name: in a field of its
// own, on the lines below, or in a column.

var (
	namingFields = field.List{Words: "name key id variable output property navn param parameter env var label set"}
	valueFields  = field.List{Words: "value default verdi body secretstring"}
)

const fieldReach = 8 // lines

// readValueField handles `name: DB_PASSWORD` with `value: …` beside it, and
// `"db_password": {` with a "value" inside.
func (r *Reader) readValueField(n name) bool {
	text := r.text
	// The name may be a path, as in "/app/db/password".
	start := n.start
	for start > n.start-judged && (scan.At(text, start-1) == '/' || scan.At(text, start-1) == ':' && scan.IsAlnum(scan.At(text, start-2))) {
		start = field.NameStart(text, start-1)
	}
	after := bytes.TrimLeft(text[n.end:min(len(text), n.end+8)], `"': =`)
	opensBlock := len(after) > 0 && after[0] == '{' || len(after) == 0 && bytes.HasSuffix(text, []byte(":"))
	if label := field.Before(text, start); !opensBlock && !namingFields.Has(lastWord(label)) || n.tier == tierWeak && n.bare {
		return false
	}
	n.shouted = false
	// The value may come first: {"value": "…", "name": "DB_PASSWORD"}.
	from := max(start-judged, 0)
	at, _ := findValueField(text[:start], from+max(bytes.LastIndexAny(text[from:start], "{<"), 0))
	found := at > 0 && !opensBlock && r.readValue(r.line, at, n, linkColon)
	line, from := r.line, n.end
	for range fieldReach {
		at, ends := findValueField(line.Text, from)
		if at > 0 {
			return r.readValue(line, at, n, linkColon) || found
		} else if ends {
			break
		}
		if line, from = r.found.Below(line), 0; line == nil {
			break
		} else if content, _ := field.Indent(line.Text); bytes.HasSuffix(line.Text[:content], []byte("- ")) {
			break
		}
	}
	return found
}

func lastWord(name []byte) (last []byte) {
	for last = range field.Words(name) {
	}
	return last
}

// findValueField returns where the value of a field called "value" begins, or
// says that the record ends first.
func findValueField(text []byte, from int) (at int, ends bool) {
	limit := min(len(text), from+2*judged)
	for at = from; at < limit; at++ {
		if text[at] == '}' || text[at] == '/' && scan.At(text, at+1) == '>' {
			return 0, true
		}
		end := field.NameEnd(text, at)
		if end == at {
			continue
		}
		label := name{start: at, end: end}
		word := lastWord(text[at:end])
		if valueFields.Has(text[at:end]) {
			word = text[at:end]
		}
		if valueAt, how := separatorAfter(text, label); how > linkLoose || how == linkLoose && scan.At(text, end+1) == ' ' {
			if valueFields.Has(word) {
				return valueAt, false
			} else if strings.EqualFold(string(word), "name") || strings.EqualFold(string(word), "key") {
				return 0, true
			}
		}
		at = end - 1
	}
	return 0, false
}

// readBelow handles a name that ends its line.
func (r *Reader) readBelow(n name, at int, how link) bool {
	rest := bytes.TrimSpace(r.text[min(at, len(r.text)):min(len(r.text), at+judged)])
	if len(rest) > 0 && n.tier >= tierToken && bytes.HasSuffix(rest, []byte(":")) && len(rest) < 64 && scan.At(r.text, n.end) == ' ' {
		rest, how = nil, linkLoose // "Your token for the registry is:"
	}
	if bytes.HasSuffix(rest, []byte("(")) && how > linkLoose && field.NameEnd(rest, 0) == len(rest)-1 {
		rest = nil // a wrapper such as Some(
	}
	isBlock := how > linkLoose && len(rest) > 0 && len(rest) <= 2 && (rest[0] == '|' || rest[0] == '>')
	if len(rest) > 0 && !isBlock && (len(rest) > 1 || strings.IndexByte(`[({\`, rest[0]) < 0) || how == linkNone && (n.tier < tierToken || !standsAlone(r.text, n)) {
		return false
	}
	if r.line.Start() < r.doneInText[jobChildren] && n.tier == tierWeak {
		return false
	}
	_, depth := field.Indent(r.text)
	found := false
	for line, seen := r.found.Below(r.line), 0; line != nil && seen < 64; line, seen = r.found.Below(line), seen+1 {
		start, indent := field.Indent(line.Text)
		if start == len(line.Text) || field.IsRule(line.Text) {
			if found || seen > 1 {
				break
			}
			continue
		}
		inside := indent > depth
		if !inside && (found || isBlock || seen > 2) {
			break
		}
		if isBlock {
			found = r.readBlockLine(line, start, n) || found
		} else {
			found = r.readChild(line, start, n, inside) || found
		}
		if !inside {
			break
		}
		r.doneInText[jobChildren] = line.Following()
	}
	return found
}

// readAnswer handles a value that has a line to itself, below a line that asks for
// it by name: a command that prints a secret, a prompt, a form field's header.
func (r *Reader) readAnswer(n name) bool {
	if n.tier < tierToken || len(r.text) > judged || r.line.Start() < r.doneInText[jobAnswer] {
		return false
	}
	r.doneInText[jobAnswer] = r.line.Following()
	line := r.found.Below(r.line)
	if line != nil && len(line.Text) == 0 {
		line = r.found.Below(line)
	}
	if line == nil {
		return false
	}
	v := value{start: field.Margin(line.Text), end: len(line.Text)}
	if v.start > 0 && scan.At(line.Text, v.start) == ' ' {
		v.start++
	}
	if label, _, ok := bytes.Cut(line.Text[v.start:], []byte(": ")); ok && len(label) < 16 && valueFields.Has(lastWord(label)) {
		v.start += len(label) + len(": ")
	}
	content := line.Text[v.start:v.end]
	// Other commands print ids and hashes.
	if len(content) < 8 || !scan.All(content, isVisible) || bytes.ContainsAny(content, `"'(){}<>,;:|`) || bytes.IndexByte(bytes.TrimRight(content, "="), '=') >= 0 ||
		!scan.Has(content, scan.IsUpper) || !scan.Has(content, scan.IsLower) {
		return false
	}
	return !isExpression(line.Text, v) && n.accepts(line.Text, v, linkLoose, v.start) && r.report(line, v)
}

// standsAlone reports whether the name is all that its line says, as a heading is.
func standsAlone(text []byte, n name) bool {
	at, _ := field.Indent(text)
	return n.start-at <= 16 && !bytes.ContainsAny(text[min(at, n.start):n.start], "=(.,/*")
}

// readBlockLine reads a line of a YAML block scalar.
func (r *Reader) readBlockLine(line *scan.Line, start int, n name) bool {
	v := value{start: start, end: len(bytes.TrimRight(line.Text, " \t")), quoted: true}
	if bytes.HasPrefix(line.Text[start:], []byte("-----")) || bytes.ContainsAny(line.Text[start:], ":=") && bytes.IndexByte(line.Text[start:], ' ') >= 0 {
		return false
	}
	return n.accepts(line.Text, v, linkColon, start) && r.report(line, v)
}

// readChild reads a line below a name: a value alone, or a field of what the name holds.
func (r *Reader) readChild(line *scan.Line, start int, n name, inside bool) bool {
	text := line.Text
	if scan.At(text, start) == '<' && bytes.HasSuffix(r.text, []byte(">")) && !inOpeningTag(r.text, n) {
		at, how := pastElement(text, start)
		return how != linkNone && r.readValue(line, at, n, how)
	}
	if v, ok := valueAt(text, start, start); ok && len(bytes.Trim(text[min(v.end, len(text)):], "\"'` \t,;)+")) == 0 && !bytes.ContainsAny(text[v.start:v.end], ":<|") {
		return (v.quoted || !startsField(text[v.start:v.end])) && r.readValue(line, start, n, linkLoose)
	}
	if !inside || !n.plural || n.stem == "key" || n.stem == "cookie" {
		return false
	}
	start = scan.Skip(text, start, field.IsQuote)
	child := name{start: start, end: field.NameEnd(text, start), tier: tierWeak, stem: "key"}
	child.weighTail(text[child.start:child.end])
	at, how := separatorAfter(text, child)
	return child.tier == tierWeak && how > linkLoose && r.readValue(line, at, child, how)
}

var byColumn = &scan.Rule{Kind: "secret", Name: "table column"}

// readColumn handles a name that heads a column.
func (r *Reader) readColumn(n name) {
	if n.tier == tierWeak && n.stem != "key" || r.line.Start() < r.doneInText[jobTable] && r.doneInLine[jobTable] == 0 || r.doneInLine[jobTable] > 8 {
		return
	}
	if r.readInsert(n) {
		return
	}
	column, cell, ok := field.ColumnAt(r.text, n.start)
	if !ok || cell.End-cell.Start > 40 || !isHeading(r.text, column) {
		return
	}
	r.doneInLine[jobTable]++
	r.readRows(column, n)
}

// isHeading tells a table's heading from a line of source code with the same separators.
func isHeading(row []byte, column field.Column) bool {
	labels, margin := 0, field.Margin(row)
	for _, cell := range column.Layout.Cells(row) {
		label := bytes.Trim(row[min(max(cell.Start, margin), cell.End):cell.End], " \t*`#+\ufeff")
		if len(label) == 0 {
			continue
		}
		if labels++; bytes.ContainsAny(label, "={}:;,*[<") || bytes.Contains(label, []byte("//")) || bytes.Count(label, []byte(" ")) > 3 || !field.IsLetter(label, 0) && label[0] != '_' && label[0] != '(' {
			return false
		}
	}
	switch column.Layout {
	case ",", ";":
		return labels > 1 && !bytes.Contains(row, []byte(column.Layout+" ")) && !bytes.HasSuffix(row, []byte(column.Layout))
	case "\t", "\t\t", field.Aligned:
		// So is a declaration aligned, but there the name comes first.
		return labels > 1 && column.Index > 0 && scan.At(row, margin) != '\t' && !bytes.HasPrefix(row[margin:], []byte("#"))
	}
	return labels > 1
}

func (r *Reader) readRows(column field.Column, n name) {
	n.bare, n.shouted = false, false
	for line := r.found.Below(r.line); line != nil; line = r.below(jobTable, line) {
		if field.IsRule(line.Text) {
			continue
		}
		cell, ok := column.In(line.Text)
		if !ok {
			return
		}
		r.readCell(line, cell, n)
	}
}

func (r *Reader) readCell(line *scan.Line, cell field.Cell, n name) {
	v := value{start: cell.Start, end: cell.End, quoted: true}
	content := line.Text[v.start:v.end]
	if len(content) > 0 && lookOf(content) >= lookMixed && bytes.IndexByte(content, ' ') < 0 && !isExpression(line.Text, v) && n.accepts(line.Text, v, linkColon, v.start) {
		r.found.Report(line, v.start, v.end, byColumn)
	}
}

// readInsert handles a name in the column list of SQL's INSERT or COPY.
func (r *Reader) readInsert(n name) bool {
	text, from := r.text, max(n.start-4*judged, 0)
	open, size := bytes.LastIndexByte(text[from:n.start], '(')+from, bytes.IndexByte(text[n.end:min(len(text), n.end+4*judged)], ')')
	if open < from || size < 0 {
		return false
	}
	at := scan.Skip(text, n.end+size+1, scan.IsBlank)
	column := field.Column{Layout: ",", Index: bytes.Count(text[open:n.start], []byte(",")), Count: bytes.Count(text[open:n.end+size], []byte(",")) + 1}
	if scan.HasPrefixFold(text[at:], "from stdin") {
		column.Layout = "\t"
		r.doneInLine[jobTable]++
		r.readRows(column, n)
		return true
	}
	line := r.line
	if at == len(text) {
		if line = r.found.Below(line); line == nil {
			return false
		}
		at, _ = field.Indent(line.Text)
	}
	if !scan.HasPrefixFold(line.Text[at:], "values") {
		return false
	}
	r.doneInLine[jobTable]++
	n.bare, n.shouted = false, false
	for ; line != nil && r.readTuples(line, at, column, n); at = 0 {
		line = r.below(jobTable, line)
	}
	return true
}

// readTuples reads the rows of a VALUES clause in one line, and reports whether more may follow.
func (r *Reader) readTuples(line *scan.Line, at int, column field.Column, n name) (more bool) {
	text := line.Text
	depth, index := 0, 0
	for ; at < len(text); at++ {
		switch c := text[at]; {
		case c == ';':
			return false
		case c == '(':
			if depth++; depth == 1 {
				index = 0
			}
		case c == ')':
			depth--
		case c == ',' && depth == 1:
			index++
		case c == '\'' || c == '"':
			v := quotedValue(text, at)
			if at = v.end; depth > 0 && index == column.Index && v.start < v.end && n.accepts(text, v, linkColon, v.start) {
				r.found.Report(line, v.start, v.end, byColumn)
			}
		}
	}
	text = bytes.TrimSpace(text)
	return bytes.HasSuffix(text, []byte(",")) || scan.HasPrefixFold(text[max(len(text)-len("values"), 0):], "values")
}
