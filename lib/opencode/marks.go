package opencode

import (
	"regexp"
	"strings"

	"nav-pilot/lib/jsonc"
)

// A mark is {env:NAME} or {file:PATH}. opencode fills marks in before it parses a config, so
// one may stand anywhere. They are never filled in here: the sandbox gives opencode other
// variables and files than ours, and a name made from one of ours would carry a secret in.

// HasMarks reports whether opencode may read the text as another config than [Parse] does.
func HasMarks(text string) bool {
	return strings.Contains(text, "{env:") || strings.Contains(text, "{file:")
}

// HideMarks spells JSON so that opencode takes the marks in its strings as text.
func HideMarks(encoded string) string {
	return strings.NewReplacer("{env:", `\u007benv:`, "{file:", `\u007bfile:`).Replace(encoded)
}

// Parse reads a config as leniently as opencode does. The result is not for saving.
func Parse(path, text string) (*jsonc.File, error) {
	// It takes a comment in any encoding, and ends it at a lone CR too.
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	f, err := jsonc.Parse(path, text)
	if err != nil && HasMarks(text) {
		return jsonc.Parse(path, withoutBareMarks(text))
	}
	return f, err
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
