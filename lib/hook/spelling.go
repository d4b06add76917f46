package hook

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"nav-pilot/lib/scan"
)

// mender keeps out of an answer what makes a client drop it and send the raw text:
// a bad escape, a lone surrogate, a control character or invalid UTF-8.
type mender struct {
	sieve sieve
	room  int // how much the answer may grow
}

// next returns about [readSize] bytes from the front of the JSON, mended, and what is left.
// There must be no white space between its tokens.
func (m *mender) next(json []byte) (part, rest []byte) {
	at, kept := 0, 0
	for limit := min(len(json), readSize); at < limit; {
		doubt := at + m.sieve.pass(json[at:limit])
		for at += characterBefore(json[at:doubt]); at <= doubt && at < limit; {
			size, ok := characterAt(json[at:])
			if !ok {
				part, kept = m.appendMended(append(part, json[kept:at]...), json[at:at+size]), at+size
			}
			at += size
		}
	}
	if kept == 0 {
		return json[:at], json[at:]
	}
	return append(part, json[kept:at]...), json[at:]
}

// characterBefore returns where the last character or escape begins if it may be unfinished, or else len(json).
func characterBefore(json []byte) int {
	at := len(json)
	if scan.IsEscaped(json, at) {
		return at - 1
	}
	for at > 0 && json[at-1] >= utf8.RuneSelf {
		if at--; utf8.RuneStart(json[at]) {
			break
		}
	}
	return at
}

const escapeLetters = `"\/bfnrt`

// characterAt judges the character or escape that the JSON begins with.
func characterAt(json []byte) (size int, ok bool) {
	if json[0] != '\\' {
		char, size := utf8.DecodeRune(json)
		return size, char >= ' ' && (char != utf8.RuneError || size > 1)
	} else if char, size := scan.UnicodeEscape(json); size > 0 {
		return size, !utf16.IsSurrogate(char)
	} else if strings.IndexByte(escapeLetters, scan.At(json, 1)) >= 0 {
		return 2, true
	}
	return 1, false
}

// appendMended spells a stray byte as the text that a search took it for.
func (m *mender) appendMended(part, fault []byte) []byte {
	mended := `"\ufffd"`
	if len(fault) == 1 {
		mended = quote(string(fault))
	}
	if mended = mended[1 : len(mended)-1]; len(mended)-len(fault) > m.room {
		return append(part, '?')
	}
	m.room -= len(mended) - len(fault)
	return append(part, mended...)
}

// The sorts of byte that the sieve tells apart.
const (
	escapeLetter = 1 << iota
	backslash
	otherASCII
	continuation
	leadOfTwo
	leadOfThree
	unusual // a control character, or a lead that not every continuation may follow

	anyByte = unusual<<1 - 1
)

// doubts are the runs of four bytes that need a closer look at the last.
var doubts = [...][4]uint8{
	{anyByte, anyByte, anyByte, unusual},
	{anyByte, anyByte, backslash, anyByte &^ (escapeLetter | backslash)},
	{anyByte, anyByte, escapeLetter | backslash | otherASCII, continuation},
	{anyByte, anyByte, leadOfTwo | leadOfThree, anyByte &^ continuation},
	{anyByte, leadOfTwo, continuation, continuation},
	{anyByte, leadOfThree, continuation, anyByte &^ continuation},
	{leadOfThree, continuation, continuation, continuation},
}

func sortOf(c byte) uint8 {
	switch {
	case c < ' ' || c == 0xc0 || c == 0xc1 || c == 0xe0 || c == 0xed || c >= 0xf0:
		return unusual
	case c < 0x80:
		return otherASCII
	case c < 0xc0:
		return continuation
	case c < 0xe0:
		return leadOfTwo
	}
	return leadOfThree
}

// sieve is a shift-or over the doubts, laid out as lib/scan's is. A byte's entry has a byte
// for itself and each of the next three, with a bit set for each doubt that cannot end there.
type sieve [8 * (256 + 1)]byte

func (s *sieve) build() {
	var entries [anyByte + 1]uint32
	for sort := uint8(1); sort < anyByte; sort <<= 1 {
		entries[sort] = math.MaxUint32
		for i, doubt := range doubts {
			for place, sorts := range doubt {
				if sorts&sort != 0 {
					entries[sort] &^= 1 << (8*(len(doubt)-1-place) + i)
				}
			}
		}
	}
	set := func(c byte, sort uint8) { binary.LittleEndian.PutUint32(s[8*int(c)+8:], entries[sort]) }
	for c := range 256 {
		set(byte(c), sortOf(byte(c)))
	}
	for _, c := range []byte(escapeLetters) {
		set(c, escapeLetter)
	}
	set('\\', backslash)
}

// pass returns the index of the first byte in doubt. The last few always are.
func (s *sieve) pass(json []byte) (at int) {
	le := binary.LittleEndian
	space := le.Uint64(s[8*' '+8:])
	state := space<<8 | space<<16 | space<<24
	for last := len(json) - 8; at >= 0 && at <= last; at += 8 {
		b := (*[8]byte)(json[at : at+8])
		half := le.Uint64(s[8*uint(b[0])+8:]) | le.Uint64(s[8*uint(b[1])+7:]) | le.Uint64(s[8*uint(b[2])+6:]) | le.Uint64(s[8*uint(b[3])+5:]) | state>>32
		state = le.Uint64(s[8*uint(b[4])+8:]) | le.Uint64(s[8*uint(b[5])+7:]) | le.Uint64(s[8*uint(b[6])+6:]) | le.Uint64(s[8*uint(b[7])+5:]) | half>>32
		if uint32(half&state) != math.MaxUint32 {
			return at + bits.TrailingZeros64(^(uint64(uint32(half))|state<<32))/8
		}
	}
	return at
}
