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

const (
	ones = 0x0101010101010101
	lows = 0x7f * ones
)

// skipEscapedQuotes passes over text that is thick with quotes, as JSON inside JSON
// is, for as long as each has exactly one backslash in front.
func skipEscapedQuotes(data []byte, at int) int {
	const stretch = 48
	le := binary.LittleEndian
	for ; at+stretch <= len(data); at += stretch {
		b := (*[stretch + 2]byte)(data[at-2:])
		front := noBareQuote(le.Uint64(b[0:])) & noBareQuote(le.Uint64(b[6:])) & noBareQuote(le.Uint64(b[12:])) & noBareQuote(le.Uint64(b[18:]))
		back := noBareQuote(le.Uint64(b[24:])) & noBareQuote(le.Uint64(b[30:])) & noBareQuote(le.Uint64(b[36:])) & noBareQuote(le.Uint64(b[42:]))
		if front&back|lows|0xffff != 0xff*ones {
			break
		} else if bytes.IndexByte(b[:], '"') < 0 {
			return at + stretch
		}
	}
	return at
}

// noBareQuote sets the high bit of those of a word's last six bytes that cannot close a string.
func noBareQuote(word uint64) uint64 {
	low := word & lows
	noQuote, noBackslash := (low^'"'*ones)+lows, (low^'\\'*ones)+lows|word
	return noQuote | (noBackslash<<8&^noBackslash)<<8
}
