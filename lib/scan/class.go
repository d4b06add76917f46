package scan

import "slices"

// IsDigit reports whether c is 0-9.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsLower reports whether c is a-z.
func IsLower(c byte) bool { return c-'a' < 26 }

// IsUpper reports whether c is A-Z.
func IsUpper(c byte) bool { return c-'A' < 26 }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return IsLower(c | 0x20) }

// byteSet has a bit for each byte. Testing one takes no branch, which matters on random text.
type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }

const (
	digitBits  = 0x3ff << '0'
	letterBits = 0x3ffffff<<('A'-64) | 0x3ffffff<<('a'-64)
)

var (
	alnumSet  = byteSet{digitBits, letterBits}
	hexSet    = byteSet{digitBits, 0x3f<<('A'-64) | 0x3f<<('a'-64)}
	base64Set = byteSet{digitBits | 1<<'+' | 1<<'/', letterBits}
)

// IsAlnum reports whether c is an ASCII letter or digit.
func IsAlnum(c byte) bool { return alnumSet.has(c) }

// IsHex reports whether c is a hexadecimal digit.
func IsHex(c byte) bool { return hexSet.has(c) }

// IsBase64 reports whether c is in the standard base64 alphabet, padding aside.
func IsBase64(c byte) bool { return base64Set.has(c) }

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

// Lower returns c with A-Z turned into a-z.
func Lower(c byte) byte {
	if IsUpper(c) {
		return c | 0x20
	}
	return c
}

// At returns b[i], or 0 outside b.
func At(b []byte, i int) byte {
	if uint(i) < uint(len(b)) {
		return b[i]
	}
	return 0
}

// Skip returns the first index from i on whose byte is not in the class.
func Skip(b []byte, i int, class func(byte) bool) int {
	for i < len(b) && class(b[i]) {
		i++
	}
	return i
}

// SkipBack returns where the run of class bytes that ends at b[i-1] begins.
func SkipBack(b []byte, i int, class func(byte) bool) int {
	for i > 0 && class(b[i-1]) {
		i--
	}
	return i
}

// HasPrefixFold reports whether b begins with lower, whatever the case of b's ASCII letters.
func HasPrefixFold(b []byte, lower string) bool {
	if len(b) < len(lower) {
		return false
	}
	for i := range len(lower) {
		if Lower(b[i]) != lower[i] {
			return false
		}
	}
	return true
}

// Has reports whether some byte of b is in the class.
func Has(b []byte, class func(byte) bool) bool { return slices.ContainsFunc(b, class) }

// All reports whether every byte of b is in the class.
func All(b []byte, class func(byte) bool) bool { return Skip(b, 0, class) == len(b) }
