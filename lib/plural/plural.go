// Package plural puts a number before a noun.
package plural

import "strconv"

// Count returns "1 file" or "2 files". It knows only the plurals that add an s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
