package catalog

import (
	"strings"
	"testing"
)

func TestAFaultIsNamedWithItsOwnLine(t *testing.T) {
	for _, fault := range []string{"tools: [read", "\tbad: 1", "- x", "no colon", "a: b: c", `a: "open`, "a: *.kt", "a: *kt", "a: \x01"} {
		for _, after := range []string{"", "x: y\nz: 1\n"} {
			_, err := ParseDocument("f", []byte("---\nlist: [a,\n  b]\nname: n\n"+fault+"\n"+after+"---\n"))
			if err == nil || !strings.HasPrefix(err.Error(), "f:5:") {
				t.Errorf("%q, then %q: got %v", fault, after, err)
			}
		}
	}
}
