package redact

import (
	"bytes"
	"encoding/base64"
	"sort"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// A disguise is undone and the result searched as a text of its own, so every
// rule sees through every disguise. This is how deep that goes.
const maxDisguises = 4

type stretch struct{ start, end int }

// readEscapedStrings searches the quoted strings that hold escapes: JSON inside JSON, and printed objects.
func (p *pass) readEscapedStrings(line *scan.Line) {
	text := line.Text
	if p.strings = p.strings[:0]; p.depth == maxDisguises || bytes.IndexByte(text, '\\') < 0 {
		return
	}
	var quote byte
	start, escaped := 0, false
	for i := 0; i <= len(text); i++ {
		switch c := scan.At(text, i); {
		case c == '\\':
			i++
			next := scan.At(text, i)
			if quote == 0 && next == '"' {
				// The string's beginning is cut off.
				quote = '"'
			}
			escaped = escaped || quote != 0 && strings.IndexByte(`"'nt/u`, next) >= 0
			i = min(i, len(text)-1)
		case quote == 0 && (c == '"' || c == '\'' && !scan.IsAlnum(scan.At(text, i-2)) || c == '\'' && !scan.IsLetter(scan.At(text, i-1))):
			quote, start = c, i+1
		case quote != 0 && (c == quote || i == len(text)):
			if escaped {
				p.strings = append(p.strings, stretch{start, i})
				p.searchNested(line.Nested(start, i, scan.JSON))
			}
			quote, start, escaped = 0, i+1, false
		}
	}
}

func (p *pass) inEscapedString(at int) bool {
	i := sort.Search(len(p.strings), func(i int) bool { return p.strings[i].end > at })
	return i < len(p.strings) && p.strings[i].start <= at
}

func (p *pass) searchNested(text *scan.Text) {
	text.Search(0, len(text.Raw), &p.newPass(p.found, p.depth+1).search)
}

// readPercentEncoded searches each part of an address that holds a percent escape.
func (p *pass) readPercentEncoded(line *scan.Line) {
	text := line.Text
	inPart := func(c byte) bool { return scan.IsAlnum(c) || strings.IndexByte("%._~-+*!", c) >= 0 }
	for at := 0; p.depth < maxDisguises; at++ {
		size := bytes.IndexByte(text[min(at, len(text)):], '%')
		if size < 0 {
			return
		}
		if at += size; scan.IsHex(scan.At(text, at+1)) && scan.IsHex(scan.At(text, at+2)) && !p.inEscapedString(at) {
			start := scan.SkipBack(text, at, inPart)
			if at = scan.Skip(text, at, inPart); at-start >= 11 {
				p.newPass(p.found, p.depth+1).visit(line.Nested(start, at, scan.Percent).LineAt(0))
			}
		}
	}
}

// Text that is pasted from a wiki or a chat has no-break spaces, and a Mac types one for Option and space.
const noBreakSpace = "\u00a0"

func hasNoBreakSpace(text []byte) bool {
	return bytes.IndexByte(text, noBreakSpace[0]) >= 0 && bytes.Contains(text, []byte(noBreakSpace))
}

// readNoBreakSpaces searches a line again with plain spaces: two for each, so that every offset holds.
func (p *pass) readNoBreakSpaces(line *scan.Line) {
	if p.depth < maxDisguises && hasNoBreakSpace(line.Text) {
		spaced := line.Nested(0, len(line.Text), scan.Plain)
		spaced.Raw = bytes.ReplaceAll(spaced.Raw, []byte(noBreakSpace), []byte("  "))
		p.searchNested(spaced)
	}
}

const quoteEntity = "&quot;"

// readQuoteEntities searches a line of HTML again with plain quotes. Spaces outside each string keep the offsets.
func (p *pass) readQuoteEntities(line *scan.Line) {
	if p.depth == maxDisguises || !bytes.Contains(line.Text, []byte(quoteEntity)) {
		return
	}
	plain := line.Nested(0, len(line.Text), scan.Plain)
	plain.Raw = bytes.Clone(plain.Raw)
	for at := 0; ; at += len(quoteEntity) {
		size := bytes.Index(plain.Raw[at:], []byte(quoteEntity))
		if size < 0 {
			break
		}
		if at += size; strings.IndexByte("{[(,:= ", scan.At(line.Text, at-1)) >= 0 {
			copy(plain.Raw[at:], `     "`)
		} else {
			copy(plain.Raw[at:], `"     `)
		}
	}
	p.searchNested(plain)
}

// textStart returns where in a blob the base64 of some text begins, or -1. It
// may be behind a diff's plus sign or the last slash of a path.
func textStart(blob []byte) int {
	for start := 0; len(blob)-start >= scan.MinBlob; start++ {
		var head [12]byte
		if opensText(blob[start]) && opensText(blob[start+4]) && opensText(blob[start+8]) && opensText(blob[start+12]) {
			if _, err := base64.StdEncoding.Decode(head[:], blob[start:start+16]); err == nil && isText(head[:]) {
				return start
			}
		}
		if start > 0 || blob[0] != '+' {
			slash := bytes.IndexByte(blob[start:min(len(blob), 64)], '/')
			if slash < 0 {
				break
			}
			if start += slash; start >= 63 {
				break
			}
		}
	}
	return -1
}

// opensText reports whether a group of four in base64 that begins with c can begin with a byte of text.
func opensText(c byte) bool {
	return c-'I' <= 'f'-'I' || c == 'C' || c == 'D' || c-'g' <= 'w'-'g' || c == '7'
}

func isText(b []byte) bool {
	b = bytes.TrimPrefix(b, []byte("\ufeff"))
	for i, c := range b {
		if (c < ' ' || c > '~') && c != '\n' && c != '\r' && c != '\t' && !field.IsLetter(b, i) {
			return false
		}
	}
	return true
}

// readBase64 reports base64 that has something to mask inside. It goes whole:
// a part of it could not be replaced without ruining the rest.
func (p *pass) readBase64(line *scan.Line, hit scan.Hit) {
	start := textStart(line.Text[hit.Start:hit.End])
	if start < 0 || p.depth == maxDisguises || line.Start()+hit.Start < p.decodedUpTo {
		return
	}
	inEncoded := func(c byte) bool { return scan.IsBase64(c) || c == '-' || c == '_' }
	type part struct {
		line *scan.Line
		stretch
	}
	parts := []part{{line, stretch{hit.Start + start, scan.Skip(line.Text, hit.End, inEncoded)}}}
	encoded := bytes.Clone(line.Text[parts[0].start:parts[0].end])
	p.decodedUpTo = line.Start() + parts[0].end
	// Wrapped base64 goes on below a full line.
	for width, last := len(encoded), parts[0]; width >= 60 && width <= 76 && last.end-last.start == width && last.end == len(last.line.Text); {
		next := p.found.Below(last.line)
		if next == nil {
			break
		}
		end := len(bytes.TrimRight(next.Text, "="))
		from := max(scan.SkipBack(next.Text, end, scan.IsBase64), end-width)
		if content, _ := field.Indent(next.Text); from == end || from > content+1 {
			break
		}
		last = part{next, stretch{from, end}}
		parts, encoded, p.decodedUpTo = append(parts, last), append(encoded, next.Text[from:end]...), next.Following()
	}
	if rule := p.findInBase64(encoded); rule != nil {
		for _, part := range parts {
			p.found.Report(part.line, part.start, scan.Skip(part.line.Text, part.end, func(c byte) bool { return c == '=' }), rule)
		}
	}
}

func (p *pass) findInBase64(encoded []byte) *scan.Rule {
	for i, c := range encoded {
		if n := strings.IndexByte("-_", c); n >= 0 {
			encoded[i] = "+/"[n]
		}
	}
	// Base64 that is cut short decodes as far as it goes.
	size, _ := base64.RawStdEncoding.Decode(encoded, encoded)
	inner := p.newPass(&scan.Findings{Allowed: p.allowed}, p.depth+1)
	plain := &scan.Text{Raw: encoded[:size]}
	if plain.Search(0, size, &inner.search); len(inner.found.Spans) == 0 {
		return nil
	}
	return &scan.Rule{Kind: inner.found.Spans[0].Rule.Kind, Name: "inside base64"}
}
