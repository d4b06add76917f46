// Package printable keeps other people's text from steering the user's terminal.
package printable

import (
	"strings"
	"unicode"
)

const maxLine = 400

// Text replaces control characters, so that a reader sees that they were there. Line feeds and tabs stay.
func Text(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\r' {
			return -1
		}
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Line returns text as one short line.
func Line(text string) string {
	line := strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, " "), func(r rune) bool {
		return r == ' ' || !unicode.IsPrint(r)
	}), " ")
	if len(line) > maxLine {
		return strings.ToValidUTF8(line[:maxLine], "") + "…"
	}
	return line
}
