package inject

import (
	"bytes"

	"nav-pilot/lib/scan"
)

// isCode reports whether the word at text[at] is a name in a program rather than prose.
func isCode(text []byte, at int) bool {
	end := scan.Skip(text, at+1, scan.IsAlnum)
	before, after, second := scan.At(text, at-1), scan.At(text, end), scan.At(text, end+1)
	switch {
	case after == '(', after == '[', after == '=', after == ' ' && (second == '=' || second == ':' && scan.At(text, end+2) == '='):
		return true
	case before == '=' && (after != ' ' && after != '+' || !scan.IsLetter(second)): // A query has + for spaces.
		return true
	case after == '.' && scan.IsLower(second), text[at] == '.', before == '.' && scan.IsLower(text[at]):
		return true
	case bytes.HasPrefix(text[at:], []byte("switch (")):
		return true
	case before == '"' || before == '\'' || before == '`':
		if after == before {
			return true
		}
	}
	if before != '_' && after != '_' {
		return false
	}
	// A whole_sentence_in_snake_case is still a sentence.
	near, inName := text[max(0, at-maxWord):min(len(text), end+maxWord)], func(c byte) bool { return scan.IsAlnum(c) || c == '_' }
	at = min(at, maxWord)
	name := near[scan.SkipBack(near, at, inName):scan.Skip(near, at, inName)]
	count := bytes.Count(bytes.Trim(name, "_"), []byte("_"))
	return count > 0 && (count < 3 || !scan.HasPrefixFold(name, "ignore"))
}

// isDocTag reports whether the word at text[at] is an annotation or a tag in a doc comment: @Override, @return, :type.
func isDocTag(text []byte, at int) bool {
	before := scan.At(text, at-1)
	return before == '@' && !scan.IsAlnum(scan.At(text, at-2)) || before == ':' && scan.At(text, at-2) == ' ' && scan.IsLower(text[at])
}
