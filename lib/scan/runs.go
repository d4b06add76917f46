package scan

import (
	"encoding/binary"
	"math/bits"
)

// blobHits reports the blobs that start in b[from:to]. It samples eight bytes
// so often that no blob fits between two samples.
func (s *Set) blobHits(b []byte, from, to int, yield func(Hit)) {
	if !s.blobs {
		return
	}
	limit := min(len(b)-8, to+stride)
	done := from
	if IsBase64(At(b, from-1)) {
		done = skipBase64(b[:max(limit+8, from)], from) // That blob belongs to the range before this one.
	}
	for at := done; at <= limit; at = max(at+64*stride, done) {
		for open := sample(b[at : min(at+63*stride, limit)+8]); open != 0; open &= open - 1 {
			place := at + bits.TrailingZeros64(open)*stride
			if place < done {
				continue
			}
			// A blob reaches six bytes beyond the sample, on one side or the other.
			if done = skipBase64(b, place+8); done < place+14 && (place < 6 || base64Bits(b[place-6:]) != highs) {
				continue
			}
			if start := SkipBack(b, place, IsBase64); done-start >= MinBlob && start < to && hasCapital(b[start:done]) {
				yield(Hit{Blob, start, done})
			}
		}
	}
}

const stride = MinBlob - 7

// sample sets a bit for each of up to 64 samples that is all base64. It takes no branch.
func sample(b []byte) (open uint64) {
	for at := (len(b) - 8) / stride * stride; at >= 0; at -= stride {
		c, w := &classes, (*[8]byte)(b[at:at+8])
		open += open + uint64(c[w[0]]&c[w[1]]&c[w[2]]&c[w[3]]&c[w[4]]&c[w[5]]&c[w[6]]&c[w[7]]&base64)
	}
	return open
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
