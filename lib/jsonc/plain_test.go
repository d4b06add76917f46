package jsonc

import (
	"strings"
	"testing"
)

func TestCause(t *testing.T) {
	for text, want := range map[string]string{
		"// why\n{}": "comment", `{"a": [1,]}`: "trailing comma", "\xff\xfe{\x00}\x00": "UTF-16", " \r\n": "empty",
		"{\r\n<<<<<<< HEAD\r\n": "git conflict", `{"a": "//"}`: "", `{"a": }`: "",
	} {
		if got := Cause(text); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
