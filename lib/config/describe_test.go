package config

import (
	"flag"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the keys in docs/settings.md")

func TestReferencePage(t *testing.T) {
	const page, mark = "../../docs/settings.md", "<!-- The rest is generated: go test ./lib/config -update -->\n"
	head, keys, found := strings.Cut(contentOf(t, page), mark)
	switch {
	case !found:
		t.Errorf("%s lacks the line %s", page, mark)
	case *update:
		if err := os.WriteFile(page, []byte(head+mark+Reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	case keys != Reference():
		t.Errorf("%s is stale; run: go test ./lib/config -update", page)
	}
}
