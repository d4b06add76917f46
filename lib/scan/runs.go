package scan

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// run is a stretch of the base64 alphabet.
type run struct {
	Hit
	all uint8 // the classes that all its bytes are in
}

// runAround returns the run that b[at] is in.
func runAround(b []byte, at int) run {
	all := ^uint8(0)
	start, end := at, at
	for ; start > 0 && IsBase64(b[start-1]); start-- {
		all &= classes[b[start-1]]
	}
	for ; end+8 <= len(b); end += 8 {
		w := (*[8]byte)(b[end : end+8])
		eight := classes[w[0]] & classes[w[1]] & classes[w[2]] & classes[w[3]] & classes[w[4]] & classes[w[5]] & classes[w[6]] & classes[w[7]]
		if eight&base64 == 0 {
			break
		}
		all &= eight
	}
	for ; end < len(b) && IsBase64(b[end]); end++ {
		all &= classes[b[end]]
	}
	return run{Hit{Blob, start, end}, all}
}

// mayBeLong reports whether a run that covers a block's twelve bytes reaches far enough to either side to be a blob.
func mayBeLong(b []byte, first int) bool {
	if first < 4 || first+17 > len(b) {
		return true
	}
	w := (*[21]byte)(b[first-4:])
	before := classes[w[0]] & classes[w[1]] & classes[w[2]] & classes[w[3]]
	after := classes[w[16]] & classes[w[17]] & classes[w[18]] & classes[w[19]] & classes[w[20]]
	return (before|after)&base64 != 0
}

// isBlob tells base64 from the hex of hashes and ids by its capitals.
func (r run) isBlob() bool { return r.End-r.Start >= MinBlob && r.all&noCapital == 0 }

// isHash reports whether the run is long, and all hex in small letters.
func (r run) isHash(b []byte) bool {
	return r.End-r.Start >= 32 && r.all&(hex16|noCapital|digit) == hex16|noCapital && At(b, r.Start-1) != '%'
}

// A word may begin in so many of a hash's last bytes.
const hashTail = 3

// digitsAreHit judges the run b[start:end] of at least MinDigits.
func digitsAreHit(b []byte, start, end int) bool {
	const whole = 10 // Fewer are a group of a longer number, at most.
	size, before, after := end-start, At(b, start-1), At(b, end)
	switch {
	case IsLetter(before) || before == '%': // Some may belong to an escape, unless they are in a hash.
		return size >= whole || before == '%' || !IsLetter(after)
	case size > MinDigits && size < whole: // Another group must follow a gap, and an escape may hide either.
		next, isGap := At(b, end+1), after == ' ' || after == '-' || after == '.' || after == '/'
		return after >= utf8.RuneSelf || !isOrdinary(after) || isGap && (IsDigit(next) || !isOrdinary(next))
	}
	return size <= MaxDigits
}

// SkipDigits returns where the digits that begin at b[at] end. It looks at eight at a time.
func SkipDigits(b []byte, at int) int {
	for ; at+8 <= len(b); at += 8 {
		word := binary.LittleEndian.Uint64(b[at:]) ^ '0'*ones
		if others := (word&^highs + (0x80-10)*ones | word) & highs; others != 0 {
			return at + bits.TrailingZeros64(others)/8
		}
	}
	return Skip(b, at, IsDigit)
}
