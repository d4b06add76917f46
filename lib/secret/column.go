package secret

import (
	"bytes"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

var byColumn = &scan.Rule{Kind: "secret", Name: "table column"}

// readColumn handles a name that heads a column.
func (r *Reader) readColumn(n name) {
	if n.tier == tierWeak && n.stem != "key" || r.line.Start() < r.doneInText[jobTable] && r.doneInLine[jobTable] == 0 || r.doneInLine[jobTable] > 8 {
		return
	}
	if r.readInsert(n) || len(r.text) > field.MaxRow {
		return
	}
	column, cell, ok := field.ColumnAt(r.text, n.start)
	if !ok || cell.End-cell.Start > 40 || !isHeading(r.text, column) || r.isRow(column) {
		return
	}
	r.doneInLine[jobTable]++
	r.readRows(column, n)
}

// isRow reports whether the line is in the body of an aligned table, where a name is just a value.
func (r *Reader) isRow(column field.Column) bool {
	if column.Layout != field.Aligned || column.Count < 3 {
		return false
	}
	above := r.line.Prev()
	return above != nil && !field.IsRule(above.Text) && column.LinesUpWith(above.Text)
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
	gaps := bytes.Count(content, []byte(" "))
	inSmallLetters := scan.All(content, func(c byte) bool { return scan.IsLower(c) || c == ' ' || c >= 0x80 })
	isChosenWords := n.tier == tierPassword && len(content) >= 10 && inSmallLetters && (gaps == 0 || gaps >= 2 && isPhrase(content, false))
	if len(content) == 0 || gaps > 0 && !isChosenWords || n.tier != tierPassword && scan.All(content, scan.IsDigit) {
		return
	}
	if (lookOf(content) >= lookMixed || isChosenWords) && !isExpression(line.Text, v) && n.accepts(line.Text, v, linkColon, v.start) {
		r.found.Report(line, v.start, v.end, byColumn)
	}
}

// noteInsert lets the names that follow count as columns, whatever stands after each.
func (r *Reader) noteInsert(hit scan.Hit, _ int) { r.doneInLine[jobInsert] = hit.End }

// readInsert handles a name in the column list of SQL's INSERT or COPY.
func (r *Reader) readInsert(n name) bool {
	text, from := r.text, max(n.start-4*judged, 0)
	size := bytes.IndexByte(text[n.end:min(len(text), n.end+4*judged)], ')')
	if size < 0 {
		return false
	}
	open := bytes.LastIndexByte(text[from:n.start], '(') + from
	if open < from {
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
