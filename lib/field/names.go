// Package field reads the layout of a line of tool output: the words of a name,
// the margin that a tool put in front, and the cells of a table. It knows no
// file format, so that it works on all of them.
package field

import (
	"iter"
	"strings"

	"nav-pilot/lib/scan"
)

// IsLetter reports whether text[i] belongs to an ASCII or Latin-1 letter, such as ø.
func IsLetter(text []byte, i int) bool {
	c := scan.At(text, i)
	return scan.IsLetter(c) || c == 0xc3 || c >= 0x80 && scan.At(text, i-1) == 0xc3
}

// Continues reports whether text[i] is a letter of the same word as text[i-1].
// A word ends at a change from lower to upper case, and before the last capital of "APIKey".
func Continues(text []byte, i int) bool {
	if !IsLetter(text, i) || !IsLetter(text, i-1) {
		return false
	}
	return !scan.IsUpper(text[i]) || !scan.IsLower(text[i-1]) && !scan.IsLower(scan.At(text, i+1))
}

// Words yields the words of a name, split on case, digits and punctuation.
func Words(name []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for start := 0; start < len(name); {
			end := start + 1
			for Continues(name, end) {
				end++
			}
			if IsLetter(name, start) && !yield(name[start:end]) {
				return
			}
			start = end
		}
	}
}

// MaxName bounds how far a name reaches to each side of a place in it.
const MaxName = 80

func inName(c byte) bool { return scan.IsAlnum(c) || c == '_' || c == '-' || c == '.' }

// NameStart returns where the name that reaches up to text[at] begins.
func NameStart(text []byte, at int) int {
	for limit := at - MaxName; at > max(limit, 0) && (inName(text[at-1]) || text[at-1] >= 0x80 && IsLetter(text, at-1)); {
		at--
	}
	return at
}

// NameEnd returns where the name that goes on at text[at] ends. Dots and dashes
// at its end are not part of it.
func NameEnd(text []byte, at int) int {
	end := at
	for limit := min(at+MaxName, len(text)); at < limit && (inName(text[at]) || text[at] >= 0x80 && IsLetter(text, at)); at++ {
		if text[at] != '.' && text[at] != '-' {
			end = at + 1
		}
	}
	return end
}

// IsQuote reports whether c is a quote character.
func IsQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

// Before returns the name of the field whose value begins at text[at], as in
// `"runId": "`, `size=`, `<fnr>` and `/runs/`, or nil.
func Before(text []byte, at int) []byte {
	for limit := at - 24; at > max(limit, 0) && strings.IndexByte(" \t\"'`=:>/#([", text[at-1]) >= 0; {
		at--
	}
	return text[NameStart(text, at):at]
}
