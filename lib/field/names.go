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
	c := scan.At(text, i)
	return (c >= 0x80 || scan.IsLetter(c)) && continuesWithLetter(text, i)
}

// WordEnd returns where the word that goes on at text[at] ends.
func WordEnd(text []byte, at int) int {
	for Continues(text, at) {
		at = scan.Skip(text, at+1, scan.IsLower)
	}
	return at
}

func continuesWithLetter(text []byte, i int) bool {
	if !IsLetter(text, i) || !IsLetter(text, i-1) {
		return false
	}
	return !scan.IsUpper(text[i]) || !scan.IsLower(text[i-1]) && !scan.IsLower(scan.At(text, i+1))
}

// Words yields the words of a name, split on case, digits and punctuation.
func Words(name []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for start := 0; start < len(name); {
			end := WordEnd(name, start+1)
			if IsLetter(name, start) && !yield(name[start:end]) {
				return
			}
			start = end
		}
	}
}

// MaxName bounds how far a name reaches to each side of a place in it.
const MaxName = 80

// NameStart returns where the name that reaches up to text[at] begins.
func NameStart(text []byte, at int) int {
	for limit := at - MaxName; at > max(limit, 0) && (scan.InName(text[at-1]) || text[at-1] >= 0x80 && IsLetter(text, at-1)); {
		at--
	}
	return at
}

// NameEnd returns where the name that goes on at text[at] ends. Dots and dashes
// at its end are not part of it, and a row of dots ends it.
func NameEnd(text []byte, at int) int {
	end := at
	for text := text[:min(at+MaxName, len(text))]; end < len(text) && (scan.InName(text[end]) || text[end] >= 0x80 && IsLetter(text, end)); {
		if end++; text[end-1] == '.' && scan.At(text, end) == '.' {
			break
		}
	}
	for end > at && (text[end-1] == '.' || text[end-1] == '-') {
		end--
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
