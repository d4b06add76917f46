package models

import (
	"slices"
	"strings"
	"testing"
)

func TestReaders(t *testing.T) {
	for _, tc := range []struct {
		read         func(string) []string
		output, want string
	}{
		{readCopilot, "  `theme`: x\n    - \"dark\"\n  `model`: y\r\n    - \"a-1\"\r\n\r\n    - \"b\" (new)\n  `tier`: z\n    - \"long\"\n",
			"auto a-1 b"},
		{readCopilot, "  `theme`: x\n    - \"dark\"\n", ""},
		{readOpencode, "Migrating the database/cache now\np/a\r\nq/org/b:7b\n/var/log\n", "p/a q/org/b:7b"},
		{readPi, "Warning: one two\nprovider  model  context\np  a  1M  \nq  org/b  8K\n\nSee the docs for more\n", "p/a q/org/b"},
		{readPi, "No models available.\n  /docs/models.md\n", ""},
	} {
		if got := strings.Join(tc.read(tc.output), " "); got != tc.want {
			t.Errorf("%q gave %q, want %q", tc.output, got, tc.want)
		}
	}
}

// FuzzReaders holds that whatever a client prints, only words of its own reach the terminal.
func FuzzReaders(f *testing.F) {
	f.Add("`model`:\n- \"a--\"\nprovider model\np \x1b[2J\np/\n")
	f.Fuzz(func(t *testing.T, output string) {
		for _, id := range slices.DeleteFunc(slices.Concat(readCopilot(output), readOpencode(output), readPi(output)), unprintable) {
			provider, _, _ := strings.Cut(id, "/")
			if strings.ContainsAny(id+label(id), "\x1b\r\n\t") || id != "auto" && !strings.Contains(output, provider) {
				t.Errorf("%q gave %q", output, id)
			}
		}
	})
}
