package tree

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Diff returns a unified diff of the item at path.
func Diff(path string, before, after Tree) string {
	var out strings.Builder
	for _, name := range Names(before, after) {
		from, to := "a/"+path+name, "b/"+path+name
		if before.only(name) == nil {
			from = "/dev/null"
		} else if after.only(name) == nil {
			to = "/dev/null"
		}
		switch old, updated := before[name].Data, after[name].Data; {
		case Same(before.only(name), after.only(name)):
		case isBinary(old) || isBinary(updated):
			fmt.Fprintf(&out, "Binary files %s and %s differ\n", from, to)
		default:
			out.WriteString(udiff.Unified(from, to, string(Plain(old)), string(Plain(updated))))
		}
	}
	return out.String()
}
