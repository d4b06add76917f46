package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The edits return a document's text with one change, and every comment still in it.

// Literal returns a key's value as it is written in the file.
func Literal(value any) string {
	switch value := value.(type) {
	case []string:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = Literal(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case string:
		if strings.ContainsAny(value, `\"`) && !strings.Contains(value, "'") {
			return "'" + value + "'"
		}
		return strconv.Quote(value) // With no control characters, Go's escapes are TOML's.
	}
	return fmt.Sprint(value)
}

func (d *document) newline() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// commentLines returns the comments among the tokens, each on a line of its own.
func (d *document) commentLines(tokens []token) string {
	var lines strings.Builder
	for _, t := range tokens {
		if t.isComment() {
			lines.WriteString(t.text + d.newline())
		}
	}
	return lines.String()
}

// code returns the tokens that are no comments.
func code(tokens []token) []token { return slices.DeleteFunc(slices.Clone(tokens), token.isComment) }

func (d *document) with(name string, value any) string {
	e := d.find(name)
	if e == nil {
		return d.withLine(name, name+" = "+Literal(value))
	}
	old := e.value
	if old[len(old)-1].isComment() {
		old = old[:len(old)-1]
	}
	return d.text[:e.start] + d.commentLines(old) + d.text[e.start:old[0].start] + Literal(value) + d.text[old[len(old)-1].end():]
}

// withLine puts a new setting under its commented-out example, if it has one,
// and otherwise last, but above any heading and the comments that lead up to it.
func (d *document) withLine(name, line string) string {
	at, afterLast := len(d.text), len(d.text)-len(strings.TrimPrefix(d.text, bom))
	inValue := func(offset int) bool {
		return slices.ContainsFunc(d.entries, func(e entry) bool { return e.start <= offset && offset < e.end })
	}
	for _, e := range d.entries {
		if !e.inTable {
			afterLast = e.end
		}
	}
	if example := strings.Index(d.text[:d.headings], "\n# "+name+" =") + 1; example > 0 && !inValue(example) {
		if size := strings.IndexByte(d.text[example:], '\n'); size >= 0 {
			at = example + size + 1
		}
	} else if d.headings < len(d.text) {
		at = afterLast
	}
	before := d.text[:at]
	if before != "" && before != bom && !strings.HasSuffix(before, "\n") {
		before += d.newline()
	}
	return before + line + d.newline() + d.text[at:]
}

func (d *document) without(name string) string {
	e := d.find(name)
	if e == nil {
		return d.text
	}
	return d.text[:e.start] + d.commentLines(e.value) + d.text[e.end:]
}

// withItem adds to a list in the list's own layout: on its line, or on a new one.
func (d *document) withItem(e *entry, item string) string {
	tokens := code(e.value)
	last, closing := tokens[len(tokens)-2], tokens[len(tokens)-1]
	comma := ","
	if last.text == "," || last.text == "[" {
		comma = ""
	}
	head := d.text[:last.end()] + comma
	if closing.line == last.line || !strings.Contains(d.text[last.end():closing.start], "\n") {
		if last.text != "[" {
			head += " "
		}
		return head + Literal(item) + d.text[last.end():]
	}
	indent := "  "
	if line := d.text[d.lineStart(last.start):]; last.line > e.line {
		indent = line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	}
	at := d.lineStart(closing.start)
	return head + d.text[last.end():at] + indent + Literal(item) + "," + d.newline() + d.text[at:]
}

// withoutItem takes the i'th item out of a list, with its comma, and its line if nothing else is there.
func (d *document) withoutItem(e *entry, i int) string {
	tokens := code(e.value)
	before, item, after := tokens[2*i], tokens[2*i+1], tokens[2*i+2]
	head, tail := d.text[:item.start], d.text[item.end():]
	if after.text == "," {
		tail = strings.TrimLeft(d.text[item.end():after.start]+d.text[after.end():], " \t")
	} else if before.text == "," && before.line == item.line {
		head = d.text[:before.start]
	}
	if rest, empty := strings.CutPrefix(tail, d.newline()); empty && strings.HasSuffix(strings.TrimRight(head, " \t"), "\n") {
		return strings.TrimRight(head, " \t") + rest
	}
	return head + tail
}

func (d *document) lineStart(offset int) int { return strings.LastIndexByte(d.text[:offset], '\n') + 1 }
