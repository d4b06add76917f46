package config

import (
	"flag"
	"fmt"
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
		if err := os.WriteFile(page, []byte(head+mark+reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	case keys != reference():
		t.Errorf("%s is stale; run: go test ./lib/config -update", page)
	}
}

// reference returns every key as Markdown, one table for each group.
func reference() string {
	var page strings.Builder
	code := func(text string) string {
		if text == "" {
			return ""
		}
		return "`" + text + "`"
	}
	group := ""
	for _, key := range Keys() {
		if key.Group != group {
			group = key.Group
			fmt.Fprintf(&page, "\n### %s\n\n| Key | Values | Default | Flag | Meaning |\n|---|---|---|---|---|\n", group)
		}
		preset := ""
		if key.Default != nil {
			preset = Text(key.Default)
		}
		fmt.Fprintf(&page, "| %s | %s | %s | %s | %s |\n", code(key.Name), key.Takes(), code(preset), code(key.FlagText()), key.Help)
	}
	return page.String()
}
