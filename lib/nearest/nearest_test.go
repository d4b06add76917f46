package nearest

import (
	"strings"
	"testing"
)

func TestWord(t *testing.T) {
	candidates := []string{"model", "mode", "client", "reasoning_effort", "context_tier", "pi", "off"}
	for typed, want := range map[string]string{
		"cleint": "client", "CLIENT": "client", "modle": "model", "moed": "mode", "reasoning-effort": "reasoning_effort",
		"effort": "reasoning_effort", "context": "context_tier", "py": "pi", "of": "off",
		"": "", "x": "", "p": "", "banana": "", strings.Repeat("model", 1000): "",
	} {
		if got := Word(typed, candidates); got != want {
			t.Errorf("Word(%.20q) = %q, want %q", typed, got, want)
		}
	}
}
