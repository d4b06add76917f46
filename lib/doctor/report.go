package doctor

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// Report holds the findings, in the order of the checks.
type Report []Finding

// Count returns how many findings have the status.
func (r Report) Count(status Status) (count int) {
	for _, finding := range r {
		if finding.Status == status {
			count++
		}
	}
	return count
}

// Print writes the report for a person. Colour only repeats what the words say.
func (r Report) Print(to io.Writer, colour bool) error {
	var out strings.Builder
	for _, f := range r {
		status := fmt.Sprintf("%-4s", f.Status)
		if colour {
			status = fmt.Sprintf("\x1b[%dm%s\x1b[0m", map[Status]int{OK: 32, Skipped: 2, Warning: 33, Failed: 31}[f.Status], status)
		}
		fmt.Fprintf(&out, "%s  %-14s  %s\n", status, f.Check, oneLine(f.Detail))
		if f.Solution != "" {
			fmt.Fprintf(&out, "      Solution: %s\n", oneLine(f.Solution))
		}
	}
	if failures, warnings := r.Count(Failed), r.Count(Warning); failures+warnings == 0 {
		out.WriteString("\nNo problems.\n")
	} else {
		fmt.Fprintf(&out, "\nFailures: %d. Warnings: %d. Follow each Solution, then run nav-pilot doctor again.\n", failures, warnings)
	}
	_, err := io.WriteString(to, out.String())
	return err
}

// oneLine keeps a name from a repository from steering the terminal, or forging a Solution line.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}
