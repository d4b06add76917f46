package models

import (
	"slices"
	"strings"
)

// Known reports whether an id is among Copilot's built-in ones.
func Known(id string) bool { return slices.Contains(strings.Fields(builtIn), id) }
