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

// classes has a bit for each class that a byte is in. Testing one takes no branch, which matters on random text.
var classes = [256]uint8{
	'+': base64, '/': base64, '-': name, '.': name, '_': name,
	'0': hexDigit, '1': hexDigit, '2': hexDigit, '3': hexDigit, '4': hexDigit, '5': hexDigit, '6': hexDigit, '7': hexDigit, '8': hexDigit, '9': hexDigit,
	'A': hexDigit, 'B': hexDigit, 'C': hexDigit, 'D': hexDigit, 'E': hexDigit, 'F': hexDigit, 'G': alnum, 'H': alnum, 'I': alnum, 'J': alnum, 'K': alnum, 'L': alnum, 'M': alnum,
	'N': alnum, 'O': alnum, 'P': alnum, 'Q': alnum, 'R': alnum, 'S': alnum, 'T': alnum, 'U': alnum, 'V': alnum, 'W': alnum, 'X': alnum, 'Y': alnum, 'Z': alnum,
	'a': hexDigit, 'b': hexDigit, 'c': hexDigit, 'd': hexDigit, 'e': hexDigit, 'f': hexDigit, 'g': alnum, 'h': alnum, 'i': alnum, 'j': alnum, 'k': alnum, 'l': alnum, 'm': alnum,
	'n': alnum, 'o': alnum, 'p': alnum, 'q': alnum, 'r': alnum, 's': alnum, 't': alnum, 'u': alnum, 'v': alnum, 'w': alnum, 'x': alnum, 'y': alnum, 'z': alnum,
}

const (
	base64   = 1
	name     = 2
	alnum    = base64 | name
	hexDigit = alnum | 4
)

// IsAlnum reports whether c is an ASCII letter or digit.
func IsAlnum(c byte) bool { return classes[c] >= alnum }

// IsHex reports whether c is a hexadecimal digit.
func IsHex(c byte) bool { return classes[c] == hexDigit }

// IsBase64 reports whether c is in the standard base64 alphabet, padding aside.
func IsBase64(c byte) bool { return classes[c]&base64 != 0 }

// InName reports whether c is an ASCII letter, a digit, or one of "_-.".
func InName(c byte) bool { return classes[c]&name != 0 }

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
