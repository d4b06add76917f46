package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Quote keeps a name from acting in a command that the user pastes.
func Quote(word string) string {
	safe, _ := syntax.Quote(strings.ReplaceAll(word, "\x00", ""), syntax.LangBash) // Only a NUL cannot be quoted.
	return safe
}
