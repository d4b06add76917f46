package scan

import (
	"encoding/binary"
	"math/bits"
)

// blobAround returns the run of base64 that b[at] is in, and whether it is a blob.
func blobAround(b []byte, at int) (_ Hit, ok bool) {
	start, end := skipBase64Back(b, at), skipBase64(b, at)
	return Hit{Blob, start, end}, end > at && end-start >= MinBlob && hasCapital(b[start:end])
}

// A word may begin in so many of a hash's last bytes.
const hashTail = 3

// isHash reports whether a run of base64 is long, and all hex in small letters.
func isHash(b []byte, run Hit) bool {
	if run.End-run.Start < 32 || At(b, run.Start-1) == '%' {
		return false
	}
	var letters uint64
	for at := run.Start; at < run.End; at += 8 {
		word := binary.LittleEndian.Uint64(b[min(at, run.End-8):])
		// With no capitals left, "+" and "/" are the bytes that have neither of these bits.
		if (word+(0x80-'g')*ones)&highs != 0 || (word>>4|word>>6)&ones != ones {
			return false
		}
		letters |= word >> 6 & ones
	}
	return letters != 0 && !hasCapital(b[run.Start:run.End])
}

func skipBase64Back(b []byte, at int) int {
	for ; at >= 8; at -= 8 {
		if others := base64Bits(b[at-8:]) ^ highs; others != 0 {
			return at - bits.LeadingZeros64(others)/8
		}
	}
	return SkipBack(b, at, IsBase64)
}

func skipBase64(b []byte, at int) int {
	for ; at+8 <= len(b); at += 8 {
		if others := base64Bits(b[at:]) ^ highs; others != 0 {
			return at + bits.TrailingZeros64(others)/8
		}
	}
	return Skip(b, at, IsBase64)
}

// base64Bits sets the high bit of each of b's first eight bytes that is in the alphabet.
func base64Bits(b []byte) uint64 {
	word := binary.LittleEndian.Uint64(b)
	w := word &^ highs
	folded := w | 0x20*ones
	return ((folded+(0x80-'a')*ones)&^(folded+(0x7f-'z')*ones) | (w+(0x80-'/')*ones)&^(w+(0x7f-'9')*ones) | ^((w ^ '+'*ones) + 0x7f*ones)) &^ word & highs
}

// hasCapital tells base64, of eight bytes or more, from the hex of hashes and ids.
func hasCapital(blob []byte) bool {
	for at := 0; ; at = min(at+8, len(blob)-8) {
		// In the base64 alphabet, only capitals have the higher of these two bits without the lower.
		if word := binary.LittleEndian.Uint64(blob[at:]); word&(0x40*ones)&^(word<<1) != 0 {
			return true
		} else if at == len(blob)-8 {
			return false
		}
	}
}

func skipDigits(b []byte, at int) int {
	for ; at+8 <= len(b); at += 8 {
		word := binary.LittleEndian.Uint64(b[at:]) ^ '0'*ones
		if others := (word&^highs + (0x80-10)*ones | word) & highs; others != 0 {
			return at + bits.TrailingZeros64(others)/8
		}
	}
	return Skip(b, at, IsDigit)
}
