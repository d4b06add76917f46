// Package scan is the keyword pass that the detectors share.
//
// A [Text] is plain bytes or the still-escaped body of a JSON string. [Text.Search]
// runs a [Set] of keywords over it as it is, and decodes only the lines that hold
// a hit. A detector therefore sees nothing but plain [Line]s, and most of a tool
// result is never copied. [Line.Span] leads back to the original bytes, so that
// a value can be replaced with everything around it untouched.
package scan

import (
	"bytes"
	"iter"
)

// Encoding is the way a Text spells its characters.
type Encoding uint8

// The encodings. An escape that is not valid stands for itself.
const (
	Plain   Encoding = iota
	JSON             // the inside of a JSON string, or of a string literal in most languages
	Percent          // part of a URL; always one line
)

// Text is a text in some encoding. It is never changed, and is safe for
// concurrent use.
type Text struct {
	Raw      []byte
	Encoding Encoding

	// A text that is nested in another begins at outer.Text[base].
	outer *Line
	base  int
}

// Rule names what a detector found, and how.
type Rule struct {
	Kind string // shown in the placeholder, such as "github-token"
	Name string // shown by --explain, such as "vendor prefix"
}

// Span is a finding: Raw[Start:End] of the outermost Text.
type Span struct {
	Start, End int
	Rule       *Rule
}

// Bytes returns the whole text decoded, colour codes included. The result may
// share memory with Raw.
func (t *Text) Bytes() []byte { return t.Slice(0, len(t.Raw)) }

// Slice is [Text.Bytes] for Raw[start:end].
func (t *Text) Slice(start, end int) []byte {
	raw := t.Raw[start:end]
	if t.Encoding == Plain || bytes.IndexByte(raw, t.Encoding.lead()) < 0 {
		return raw
	}
	var plain []byte
	for plain = make([]byte, 0, len(raw)+slack); len(raw) > 0; {
		var used int
		plain, used = t.Encoding.appendLine(plain, raw)
		if raw = raw[used:]; len(raw) > 0 {
			plain, raw = append(plain, '\n'), raw[len(`\n`):]
		}
	}
	return plain
}

// Lines yields every line. A yielded Line is valid until the next one.
func (t *Text) Lines() iter.Seq[*Line] {
	return func(yield func(*Line) bool) {
		var line Line
		for start := 0; start < len(t.Raw); start = line.Following() {
			if line.load(t, start); !yield(&line) {
				return
			}
		}
	}
}

// LineStart returns where the line that holds Raw[at] begins.
func (t *Text) LineStart(at int) int {
	raw := t.Raw[:at]
	switch t.Encoding {
	case Plain:
		return bytes.LastIndexByte(raw, '\n') + 1
	case JSON:
		for i := at - 2; i >= 0; i-- {
			if raw[i] == '\\' && raw[i+1] == 'n' && !IsEscaped(raw, i) {
				return i + 2
			}
		}
	}
	return 0
}

// IsEscaped reports whether an odd number of backslashes stands in front of raw[i].
func IsEscaped(raw []byte, i int) bool {
	first := i
	for first > 0 && raw[first-1] == '\\' {
		first--
	}
	return (i-first)%2 == 1
}

// Places yields each start in Raw[from:to] of a stretch that is spelled as raw is, and does not begin inside an escape.
func (t *Text) Places(raw []byte, from, to int) iter.Seq[int] {
	return func(yield func(int) bool) {
		lead := rareByteIn(raw[:len(raw)*3/4]) // The search is quickest from there.
		for text := t.Raw[:min(len(t.Raw), to+len(raw)-1)]; from+len(raw) <= len(text); from++ {
			next := bytes.Index(text[from+lead:], raw[lead:])
			if next < 0 {
				return
			}
			if from += next; bytes.HasPrefix(text[from:], raw[:lead]) && !t.inEscape(from) && !yield(from) {
				return
			}
		}
	}
}

// rareByteIn returns the index of the byte that code and logs have least of, or 0.
func rareByteIn(b []byte) int {
	for _, c := range []byte("ZQJXYzqVKjHUWGBMxFLDPOCNRAISET") {
		if at := bytes.IndexByte(b, c); at >= 0 {
			return at
		}
	}
	return 0
}

func (t *Text) inEscape(at int) bool {
	from := max(at-len(`\u000`), 0)
	lead := from + bytes.LastIndexByte(t.Raw[from:at], '\\')
	if lead < from || t.Encoding != JSON {
		return false
	}
	return !IsEscaped(t.Raw, lead) && at < lead+sequenceWidth(t.Raw[lead:min(lead+2, len(t.Raw))])
}

// Newlines counts the line breaks in Raw[start:end]. Neither end may lie inside an escape.
func (t *Text) Newlines(start, end int) int {
	raw := t.Raw[start:end]
	if t.Encoding != JSON {
		return bytes.Count(raw, []byte{'\n'})
	}
	for count := 0; ; raw = raw[2:] {
		next := bytes.IndexByte(raw, '\\')
		if next < 0 || next+1 == len(raw) {
			return count
		} else if raw = raw[next:]; raw[1] == 'n' {
			count++
		}
	}
}
