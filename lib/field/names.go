// Package field reads the layout of a line of tool output: the words of a name,
// the margin that a tool put in front, and the cells of a table. It knows no
// file format, so that it works on all of them.
package field

import (
	"iter"
	"strings"

	"nav-pilot/lib/scan"
)

// List is a set of lower-case words, each with a space on both sides. As a
// constant it costs nothing at start.
type List string

const longestWord = 30

// Has reports whether the word, in any letter case, is on the list.
func (l List) Has(word []byte) bool {
	if len(word) == 0 || len(word) > longestWord {
		return false
	}
	var padded [longestWord + 2]byte
	for i, c := range word {
		if c == ' ' {
			return false
		}
		if padded[i+1] = scan.Lower(c); c >= 0x80 && c < 0xa0 {
			padded[i+1] = c | 0x20 // the second byte of Æ, Ø or Å
		}
	}
	padded[0], padded[len(word)+1] = ' ', ' '
	return strings.Contains(string(l), string(padded[:len(word)+2]))
}

// HasAny reports whether one of the [Words] of a name is on the list.
func (l List) HasAny(name []byte) bool {
	for word := range Words(name) {
		if l.Has(word) {
			return true
		}
	}
	return false
}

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

func inName(text []byte, i int) bool {
	c := scan.At(text, i)
	return scan.IsAlnum(c) || c == '_' || c == '-' || c == '.' || c >= 0x80 && IsLetter(text, i)
}

// NameStart returns where the name that reaches up to text[at] begins.
func NameStart(text []byte, at int) int {
	for limit := at - MaxName; at > limit && inName(text, at-1); {
		at--
	}
	return at
}

// NameEnd returns where the name that goes on at text[at] ends. Dots and dashes
// at its end are not part of it.
func NameEnd(text []byte, at int) int {
	end := at
	for limit := at + MaxName; at < limit && inName(text, at); at++ {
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
