package field

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"nav-pilot/lib/scan"
)

// MaxRow is the longest line that is read as a row of a table.
const MaxRow = 8 << 10

// Cell is row[Start:End], without padding or quotes.
type Cell struct{ Start, End int }

// Layout is the way that a table separates its cells.
type Layout string

// Aligned tables have two or more spaces between cells.
const Aligned Layout = "  "

// tabbed tables have one or more tabs between cells.
const tabbed Layout = "\t\t"

// LayoutOf guesses the layout of the table that the line would be a row of.
func LayoutOf(row []byte) (Layout, bool) {
	if len(row) > MaxRow {
		return "", false
	}
	content := bytes.TrimSpace(row)
	// Tabs that pad a column come in runs; an empty cell makes one too, but not in a heading.
	if bytes.Contains(content, []byte("\t\t")) && !scan.Has(content, scan.IsDigit) {
		return tabbed, true
	}
	for _, layout := range [...]Layout{"│", "┃", "|", "\t", ";", ",", Aligned} {
		if bytes.Contains(content, []byte(layout)) {
			return layout, true
		}
	}
	return "", false
}

// Cells yields the cells of a row with their index. Separators inside quotes do not count.
func (l Layout) Cells(row []byte) iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		for index, at := 0, 0; at <= len(row); index++ {
			var cell Cell
			if cell, at = l.cellAt(row, at); !yield(index, cell) {
				return
			}
			if l == Aligned && scan.All(row[min(at, len(row)):], scan.IsBlank) {
				return
			}
		}
	}
}

func (l Layout) cellAt(row []byte, at int) (cell Cell, next int) {
	if l != "\t" {
		at = scan.Skip(row, at, scan.IsBlank)
	}
	separator := []byte(l)
	if l == tabbed {
		separator = separator[:1]
	} else if l == "|" && bytes.HasPrefix(row, []byte("||")) {
		separator = row[:2] // Jira doubles the bars of a heading
	}
	from := at
	if quote := scan.At(row, at); quote == '"' || quote == '\'' {
		if size := bytes.IndexByte(row[at+1:], quote); size >= 0 {
			cell, from = Cell{at + 1, at + 1 + size}, at+size+2
		}
	}
	gap := bytes.Index(row[from:], separator)
	if gap < 0 {
		gap = len(row) - from
	}
	if from == at {
		cell = Cell{at, max(at, scan.SkipBack(row, at+gap, scan.IsBlank))}
	}
	return cell, from + gap + len(separator)
}

// Column is one column of a table, known from one of its rows.
type Column struct {
	Layout       Layout
	Index, Count int
	start, end   int // in characters from the start of the row
}

// ColumnAt returns the column that row[at] is in, and its cell in this row.
func ColumnAt(row []byte, at int) (column Column, own Cell, ok bool) {
	if column.Layout, ok = LayoutOf(row); !ok {
		return column, own, false
	}
	ok = false
	for index, cell := range column.Layout.Cells(row) {
		if column.Count++; cell.Start <= at && at < cell.End {
			column.Index, own, ok = index, cell, true
			column.start, column.end = utf8.RuneCount(row[:cell.Start]), utf8.RuneCount(row[:cell.End])
		}
	}
	return column, own, ok
}

// In returns the column's cell in another row, or false if the row is not of the same table.
func (c Column) In(row []byte) (Cell, bool) {
	if len(row) > MaxRow || c.Count == 0 {
		return Cell{}, false
	}
	var byIndex, byOffset Cell
	count := 0
	for index, cell := range c.Layout.Cells(row) {
		if count++; index == c.Index {
			byIndex = cell
		}
		if c.Layout == Aligned && (utf8.RuneCount(row[:cell.Start]) == c.start || byOffset.End == 0 && utf8.RuneCount(row[:cell.End]) == c.end) {
			byOffset = cell
		}
	}
	// An aligned row may have more cells than its heading, or fewer.
	if byOffset.End > 0 && count > 1 {
		return byOffset, true
	}
	return byIndex, count == c.Count
}

// LinesUpWith reports whether a row has as many cells, and this column's begins at the same place.
func (c Column) LinesUpWith(row []byte) bool {
	for _, cell := range c.Layout.Cells(row[:min(len(row), MaxRow)]) {
		if utf8.RuneCount(row[:cell.Start]) == c.start {
			other, _, ok := ColumnAt(row, cell.Start)
			return ok && other.Index == c.Index && other.Count == c.Count
		}
	}
	return false
}

// IsRule reports whether the line is only a table's ruling, such as "---+---".
func IsRule(row []byte) bool {
	row = row[Margin(row):]
	for _, r := range string(row) {
		if (r < '─' || r > '╿') && !bytes.ContainsRune([]byte("-=+|:~ \t"), r) {
			return false
		}
	}
	return len(bytes.TrimSpace(row)) >= 3
}
