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
	'+': sign, '/': sign, '-': name, '.': name, '_': name,
	'0': numeral, '1': numeral, '2': numeral, '3': numeral, '4': numeral, '5': numeral, '6': numeral, '7': numeral, '8': numeral, '9': numeral,
	'A': bigHex, 'B': bigHex, 'C': bigHex, 'D': bigHex, 'E': bigHex, 'F': bigHex,
	'G': big, 'H': big, 'I': big, 'J': big, 'K': big, 'L': big, 'M': big, 'N': big, 'O': big, 'P': big,
	'Q': big, 'R': big, 'S': big, 'T': big, 'U': big, 'V': big, 'W': big, 'X': big, 'Y': big, 'Z': big,
	'a': smallHex, 'b': smallHex, 'c': smallHex, 'd': smallHex, 'e': smallHex, 'f': smallHex,
	'g': small, 'h': small, 'i': small, 'j': small, 'k': small, 'l': small, 'm': small, 'n': small, 'o': small, 'p': small,
	'q': small, 'r': small, 's': small, 't': small, 'u': small, 'v': small, 'w': small, 'x': small, 'y': small, 'z': small,
}

const (
	base64 = 1 << iota
	name
	hex16
	digit
	noCapital

	sign     = base64 | noCapital
	big      = base64 | name
	bigHex   = big | hex16
	small    = big | noCapital
	smallHex = small | hex16
	numeral  = smallHex | digit
)

// IsAlnum reports whether c is an ASCII letter or digit.
func IsAlnum(c byte) bool { return classes[c]&big == big }

// IsHex reports whether c is a hexadecimal digit.
func IsHex(c byte) bool { return classes[c]&hex16 != 0 }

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
