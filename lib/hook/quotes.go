package hook

import (
	"bytes"
	"encoding/binary"

	"nav-pilot/lib/scan"
)

// stringEnd returns the index of the quote that closes the string whose inside begins at data[at], or -1.
func stringEnd(data []byte, at int) int {
	for {
		next := bytes.IndexByte(data[at:], '"')
		if next < 0 {
			return -1
		} else if at += next; !scan.IsEscaped(data, at) {
			return at
		}
		at = skipEscapedQuotes(data, at+1)
	}
}

const ones = 0x0101010101010101

// masks is a variable so that it stays in registers: the compiler would load a constant anew for each use.
var masks = quoteMasks{0x7f * ones, '"' * ones, '\\' * ones}

type quoteMasks struct{ lows, quotes, backslashes uint64 }

// skipEscapedQuotes passes over text that is thick with quotes, as JSON inside JSON
// is, for as long as each has exactly one backslash in front.
func skipEscapedQuotes(data []byte, at int) int {
	const stretch = 24
	le, m := binary.LittleEndian, masks
	for end := min(len(data), at+8*stretch) - stretch; at >= 2 && at <= end; at += stretch {
		b := (*[stretch + 2]byte)(data[at-2 : at+stretch])
		if m.noBareQuote(le.Uint64(b[0:]))&m.noBareQuote(le.Uint64(b[6:]))&m.noBareQuote(le.Uint64(b[12:]))&m.noBareQuote(le.Uint64(b[18:]))|m.lows|0xffff != 0xff*ones {
			break
		}
	}
	return at
}

// noBareQuote sets the high bit of those of a word's last six bytes that cannot close a string.
func (m quoteMasks) noBareQuote(word uint64) uint64 {
	low := word & m.lows
	noQuote, noBackslash := (low^m.quotes)+m.lows, (low^m.backslashes)+m.lows|word
	return noQuote | (noBackslash<<8&^noBackslash)<<8
}
