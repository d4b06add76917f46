package entries

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// A mark is {env:NAME} or {file:PATH}. opencode fills marks in before it parses a config, so
// one may stand anywhere. They are never filled in here: the sandbox gives opencode other
// variables and files than ours, and a name made from one of ours would carry a secret in.

func hasMarks(text string) bool {
	return strings.Contains(text, "{env:") || strings.Contains(text, "{file:")
}

// HasMarks reports whether opencode may find other servers in its config than [Opencode.Entries] does.
func (o Opencode) HasMarks() bool {
	sources, _ := o.sources() // Entries reports a file that cannot be read.
	return slices.ContainsFunc(sources, func(s source) bool { return hasMarks(s.text) })
}

// withoutBareMarks puts null for each mark that stands outside a string.
func withoutBareMarks(text string) string {
	tokens := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//.*|(?s:/\*.*?\*/)|\{(?:env|file):[^}]+\}`)
	return tokens.ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '{' {
			return "null"
		}
		return token
	})
}

// hideMarks spells JSON so that opencode takes the marks in its strings as text.
func hideMarks(encoded string) string {
	return strings.NewReplacer("{env:", `\u007benv:`, "{file:", `\u007bfile:`).Replace(encoded)
}

// literals are words in which opencode fills nothing in.
type literals []string

func (l literals) MarshalJSON() ([]byte, error) {
	encoded, err := json.Marshal([]string(l))
	return []byte(hideMarks(string(encoded))), err
}
