package scan

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	esc   = 0x1b
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
	slack = 8 // appendLine stores eight bytes at a time
)

// shortEscapes maps the byte after a backslash to its meaning. It leaves out
// n, which ends a line, and u.
var shortEscapes = [256]byte{'"': '"', '\'': '\'', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'r': '\r', 't': '\t'}

// lead is the byte that opens an escape.
func (e Encoding) lead() byte {
	if e == Percent {
		return '%'
	}
	return '\\'
}

// appendLine decodes raw up to its first line break, and returns how much of raw that took.
func (e Encoding) appendLine(plain, raw []byte) (_ []byte, used int) {
	lead := ones * uint64(e.lead())
	for used < len(raw) {
		if cap(plain)-len(plain) < slack {
			plain = slices.Grow(plain, e.roomFor(raw[used:], len(plain)))
		}
		if used+slack < len(raw) {
			word := binary.LittleEndian.Uint64(raw[used:])
			binary.LittleEndian.PutUint64(plain[len(plain):len(plain)+slack], word)
			same := word ^ lead
			found := (same - ones) &^ same & highs
			if found == 0 {
				plain, used = plain[:len(plain)+slack], used+slack
				continue
			}
			n := bits.TrailingZeros64(found) / 8
			plain, used = plain[:len(plain)+n], used+n
			if c := shortEscapes[raw[used+1]]; c != 0 && e == JSON {
				plain, used = append(plain, c), used+2
				continue
			}
		}
		if e == JSON && raw[used] == '\\' && used+1 < len(raw) && raw[used+1] == 'n' {
			break
		}
		var width int
		plain, width = e.appendChar(plain, raw[used:])
		used += width
	}
	return plain, used
}

// roomFor chooses how much a line's buffer grows. A very long line gets all
// that it can need at once: doubling would leave as much again behind as garbage.
func (Encoding) roomFor(rest []byte, have int) int {
	if have >= 64<<10 {
		return len(rest) + slack
	}
	return max(have, 128)
}

// appendChar decodes the escape or the single byte that raw begins with.
func (e Encoding) appendChar(plain, raw []byte) (_ []byte, width int) {
	switch {
	case e == Plain || raw[0] != e.lead() || len(raw) < 2:
	case e == Percent:
		if c, ok := hex(raw[1:], 2); ok {
			return append(plain, byte(c)), 3
		}
	case shortEscapes[raw[1]] != 0:
		return append(plain, shortEscapes[raw[1]]), 2
	default:
		if r, width := UnicodeEscape(raw); width > 0 {
			return utf8.AppendRune(plain, r), width
		}
	}
	return append(plain, raw[0]), 1
}

// UnicodeEscape reads the \uXXXX, or the surrogate pair, that raw begins with.
// The width is 0 if there is none. A lone surrogate is returned as it is.
func UnicodeEscape(raw []byte) (r rune, width int) {
	unit := func(raw []byte) (rune, bool) {
		if !bytes.HasPrefix(raw, []byte(`\u`)) {
			return 0, false
		}
		return hex(raw[2:], 4)
	}
	r, ok := unit(raw)
	if !ok {
		return 0, 0
	}
	if utf16.IsSurrogate(r) {
		low, _ := unit(raw[6:])
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			return pair, 12
		}
	}
	return r, 6
}

func hex(raw []byte, digits int) (value rune, ok bool) {
	if len(raw) < digits {
		return 0, false
	}
	for _, c := range raw[:digits] {
		switch {
		case IsDigit(c):
			value = value<<4 | rune(c-'0')
		case IsHex(c):
			value = value<<4 | rune(c|0x20-'a'+10)
		default:
			return 0, false
		}
	}
	return value, true
}

// colourTail returns the length of the "[0;31m" or "[K" that follows an escape
// character, or 0.
func colourTail(b []byte) int {
	if len(b) == 0 || b[0] != '[' {
		return 0
	}
	for i := 1; i < min(len(b), 40); i++ {
		if c := b[i]; c == 'm' || c == 'K' {
			return i + 1
		} else if !IsDigit(c) && c != ';' && c != ':' {
			break
		}
	}
	return 0
}

// colourWidth returns the length of the colour code that raw begins with, or 0.
func (e Encoding) colourWidth(raw []byte) int {
	if len(raw) == 0 || raw[0] != esc && raw[0] != e.lead() {
		return 0
	}
	var buf [utf8.UTFMax]byte
	if char, width := e.appendChar(buf[:0], raw); char[0] == esc {
		if tail := colourTail(raw[width:]); tail > 0 {
			return width + tail
		}
	}
	return 0
}
