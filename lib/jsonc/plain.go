package jsonc

import (
	"encoding/json"
	"fmt"
	"strings"

	"nav-pilot/lib/hint"
)

// Cause names the common reason why a text is not plain JSON, or returns "". It quotes nothing.
func Cause(text string) string {
	switch {
	case json.Valid([]byte(text)):
	case isUTF16(text):
		return "it is saved as UTF-16, not UTF-8"
	case strings.TrimSpace(text) == "":
		return "it is empty"
	case strings.Contains(text, "<<<<<<< "):
		return "it has the markers of a git conflict"
	case new(File).take(text) == nil:
		return "it has a comment or a trailing comma"
	}
	return ""
}

func isUTF16(text string) bool {
	return strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff")
}

// PlainFor returns an error if the file has more than plain JSON, which is all that its reader takes.
func (f *File) PlainFor(reader string) error {
	if cause := Cause(f.text); cause != "" {
		return hint.With(fmt.Errorf("%s cannot read %s: %s", reader, f.Path, cause), "make it plain JSON; it was left as it is")
	}
	return nil
}
