package config

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/BurntSushi/toml"

	"nav-pilot/lib/hint"
)

const (
	largestFile = 256 << 10
	deepest     = 16 // of brackets and braces, and of the parts of a dotted key
	bom         = "\ufeff"
)

// document is a file's text, its values, and where each of them stands.
// The toml package reads the values, but cannot tell their places.
type document struct {
	text    string
	values  map[string]any
	entries []entry

	// headings is where the first [heading] starts, or the end of the text.
	headings int
}

// entry is one `name = value`.
type entry struct {
	name    string // of a dotted key, the first part
	line    int
	inTable bool

	start, end int     // of its lines
	value      []token // comments among its lines too
}

func readDocument(path string) (*document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, hint.With(err, "make it readable, or point NAV_PILOT_CONFIG at another file")
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, largestFile+1))
	if err != nil {
		return nil, hint.With(err, "the settings must be a file; NAV_PILOT_CONFIG can name another")
	}
	doc, err := parseDocument(string(content))
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return doc, nil
}

// parseDocument's errors start with a line number.
func parseDocument(text string) (*document, error) {
	if len(text) > largestFile {
		return nil, fault("1: the settings are larger than 256 KiB", "check that this is the right file, or shorten its lists")
	}
	doc := &document{text: text, headings: len(text)}
	statements, tooDeep := split(text)
	if tooDeep > 0 {
		return nil, fault(fmt.Sprintf("%d: nested more than %d deep", tooDeep, deepest), "close each [ and {; no setting needs more than one")
	}
	if _, err := toml.Decode(text, &doc.values); err != nil {
		return nil, syntaxError(text, err)
	}
	for _, statement := range statements {
		first := statement.tokens[0]
		if first.text == "[" {
			doc.headings = min(doc.headings, statement.start)
			continue
		}
		e := entry{name: unquote(first.text), line: first.line, inTable: doc.headings < len(text), start: statement.start, end: statement.end}
		for i, token := range statement.tokens {
			if token.text == "=" {
				e.value = statement.tokens[i+1:]
				break
			}
		}
		if key, err := Lookup(e.name); err == nil && !e.inTable {
			if earlier := doc.find(key.Name); earlier != nil {
				return nil, fault(fmt.Sprintf("%d: %s is set on line %d too", e.line, key.Name, earlier.line), "remove one of the two")
			}
		}
		doc.entries = append(doc.entries, e)
	}
	return doc, nil
}

// syntaxError says the cause in our own words, since the parser's may quote a secret.
func syntaxError(text string, err error) error {
	parse, _ := errors.AsType[toml.ParseError](err)
	cause, advice := "this is not valid TOML", `write each setting as name = "value"`
	lines := strings.Split(text, "\n")
	line := lines[min(max(1, parse.Position.Line), len(lines))-1]
	switch says := func(words string) bool { return strings.Contains(parse.Message, words) }; {
	case says("already"):
		cause, advice = "this name is set twice", "remove one of the two"
	case says("UTF-") || says("NULL"):
		cause, advice = "the file is not in UTF-8", "save it as UTF-8"
	case strings.Contains(strings.TrimSuffix(line, "\r"), "\r"):
		cause, advice = "a line ends in a carriage return alone", "save the file with LF or CRLF line endings"
	case strings.ContainsAny(line, "\u00a0\u200b"):
		cause, advice = "the line has a no-break or zero-width space", "type it again, with ordinary spaces"
	case says("escape") || says("hexadecimal"):
		cause, advice = "a backslash in double quotes starts an escape", `use single quotes, as in '\d+'`
	case says("strings cannot contain newlines") || says(`expected '"'`) || says(`expected "'"`):
		cause, advice = "a quote is not closed", "close it"
	case says("array terminator"):
		cause, advice = "a list lacks a comma or its closing ]", `write it as ["one", "two"]`
	case says("expected value"):
		cause = "the value is missing, or lacks its quotes"
		advice = `put text in straight quotes, as in client = "copilot", and write true and false in lower case`
	}
	return fault(fmt.Sprintf("%d: %s", max(1, parse.Position.Line), cause), advice)
}

// unquote returns what a name or an item of a list stands for.
func unquote(text string) string {
	var parsed struct{ V string }
	if strings.ContainsAny(text, `"'`) {
		if _, err := toml.Decode("V = "+text, &parsed); err == nil {
			return parsed.V
		}
	}
	return text
}

// find returns the entry for a key, however its name is spelt there, or nil.
func (d *document) find(name string) *entry {
	for i, e := range d.entries {
		if !e.inTable && canonical(e.name) == canonical(name) {
			return &d.entries[i]
		}
	}
	return nil
}
