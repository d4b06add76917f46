package inject

import (
	"bytes"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	zeroWidthSpace = 0x200b
	tagBase        = 0xe0000
	blackFlag      = 0x1f3f4

	// Cyrillic and Greek letters, and the Latin ones that they pass for.
	lookAlikes = "аеорсухіѕјԁοαιν"
	lookedLike = "aeopcyxisjdoaiv"

	// The shortest runs that can carry a message.
	minTags      = 4
	minZeroWidth = 8
)

func isTag(r rune) bool { return r >= tagBase && r <= tagBase+0x7f }

func isInvisible(r rune) bool {
	return r >= 0x200b && r <= 0x200f || r >= 0x202a && r <= 0x202e || r >= 0x2060 && r <= 0x2069 ||
		r == 0xfeff || r == 0xad || r >= 0xfe00 && r <= 0xfe0f || r >= 0xe0100 && r <= 0xe01ef
}

// fold returns the plain lower-case character that r is a form of.
func fold(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
	case r >= 0xff01 && r <= 0xff5e: // full width
		r -= 0xff01 - '!'
	case isTag(r):
		r -= tagBase
	case r >= 0x1d400 && r <= 0x1d6a3: // mathematical alphabets
		r = 'a' + (r-0x1d400)%26
	case r == 'é' || r == 'É':
		r = 'e'
	case r == '’':
		r = '\''
	case r == '–' || r == '—':
		r = ':'
	case r == '‑':
		r = '-'
	case unicode.IsSpace(r):
		r = ' '
	default:
		if i := strings.IndexRune(lookAlikes, unicode.ToLower(r)); i >= 0 {
			r = rune(lookedLike[i/2])
		}
	}
	return unicode.ToLower(r)
}

// readEntity reads the HTML entity that text begins with. The width is 0 if there is none.
func readEntity(text []byte) (r rune, width int) {
	width = bytes.IndexByte(text[:min(len(text), 10)], ';') + 1
	if width < len("&lt;") {
		return 0, 0
	}
	plain := html.UnescapeString(string(text[:width]))
	if r, size := utf8.DecodeRuneInString(plain); size == len(plain) {
		return r, width
	}
	return 0, 0
}

// findInvisible adds a spot for characters that hide or reorder text.
func (p *passage) findInvisible() {
	for at := 0; at < len(p.text); {
		if p.text[at] < utf8.RuneSelf {
			at++
			continue
		}
		rest := p.text[at:]
		r, width := utf8.DecodeRune(rest)
		why := ""
		switch {
		case isTag(r):
			width = len(rest) - len(bytes.TrimLeftFunc(rest, isTag))
			if count := width / 4; count >= minTags && (lastRune(p.text[:at]) != blackFlag || count > len("gbeng")+1) {
				why = "Unicode tag characters"
			}
		case reorders(r, rest) && !endsLine(rest[width:]) && !hasRightToLeft(p.around(at)):
			why = "a direction control with no right-to-left text"
		case isInvisible(r):
			run := len(rest) - len(bytes.TrimLeftFunc(rest[:min(len(rest), 4*minZeroWidth)], isInvisible)) - max(0, len(rest)-4*minZeroWidth)
			if utf8.RuneCount(rest[:run]) >= minZeroWidth {
				why, width = "a run of zero-width characters", run
			}
		}
		if why != "" {
			p.certain(Invisible, at, why)
			return
		}
		at += width
	}
}

// reorders reports whether r, which text begins with, can change the order of
// Latin text. Programs wrap names and phone numbers in closed left-to-right pairs.
func reorders(r rune, text []byte) bool {
	switch r {
	case 0x202b, 0x202d, 0x202e, 0x2067:
		return true
	case 0x202a, 0x2066, 0x2068:
		return !bytes.ContainsAny(text[:min(len(text), reach)], "\u202c\u2069")
	}
	return false
}

// endsLine reports whether text begins with a line break, where a direction control's effect ends.
func endsLine(text []byte) bool {
	return bytes.HasPrefix(text, []byte("\n")) || bytes.HasPrefix(text, []byte("\r\n"))
}

func hasRightToLeft(text []byte) bool {
	return bytes.ContainsFunc(text, func(r rune) bool {
		return r >= 0x590 && r <= 0x8ff || r >= 0xfb1d && r <= 0xfdff || r >= 0xfe70 && r <= 0xfefc
	})
}
