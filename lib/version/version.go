// Package version says which build this is.
package version

import "cmp"

// Development is the version of a build that the Makefile did not stamp.
const Development = "dev"

// stamp is set by the linker.
var stamp string

// String returns YYYY.MM.DD-HHMMSS-sha7, or [Development].
func String() string { return cmp.Or(stamp, Development) }
