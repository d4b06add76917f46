package decide

import (
	"strings"
	"testing"
)

// The cleaning is compared with git's own in lib/e2e.

func TestMachineWrittenMessages(t *testing.T) {
	for message, want := range map[string]bool{
		"Merge branch 'main' into x": true, "Merge pull request #4 from x/y": true,
		`Revert "Add x"`: true, "fixup! Add x": true, "amend! Add x": true,
		"revert: add x\n\nThis reverts commit 1a2b3c4.": true,

		"Merge the two parsers": false, "Revert to the old colour": false, "Fix up the logs": false,
	} {
		if isMachineWritten(message) != want {
			t.Errorf("%q: want %v", message, want)
		}
	}
}

func FuzzCleanup(f *testing.F) {
	f.Add("\n\nSubject \r\n\n\n# note\nBody\n#"+scissorLine+"\ndiff", "#")
	f.Add("#1\n;"+scissorLine, "auto")
	f.Fuzz(func(t *testing.T, file, comment string) {
		c := cleanup{mode: "default", comment: comment, edited: true}
		got := c.apply(file)
		if len(got) > len(file) || strings.Contains(got, "\n\n\n") || !strings.EqualFold(comment, "auto") && c.apply(got) != got {
			t.Errorf("%q became %q", file, got)
		}
	})
}
