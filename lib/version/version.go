// Package version says which build this is.
package version

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// Development is the version of a build that the Makefile did not stamp.
const Development = "dev"

const timeLayout = "2006.01.02-150405"

// stamp is set by the linker.
var stamp string

// String returns YYYY.MM.DD-HHMMSS-sha7, or [Development].
func String() string { return cmp.Or(stamp, Development) }

// Time returns when a version was made. It reports false for anything that is not a release's version.
func Time(version string) (time.Time, bool) {
	cut := min(len(version), len(timeLayout))
	made, err := time.Parse(timeLayout, version[:cut])
	commit, found := strings.CutPrefix(version[cut:], "-")
	return made, err == nil && found && len(commit) >= 7 && strings.Trim(commit, "0123456789abcdef") == ""
}

// Line returns what --version prints for a program.
func Line(program string) string {
	made, ok := Time(stamp)
	if !ok {
		return program + " " + String()
	}
	return fmt.Sprintf("%s %s (commit: %s, built: %s)", program, stamp, stamp[len(timeLayout)+1:], made.Format(time.RFC3339))
}
