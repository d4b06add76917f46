package e2e

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func goList(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestImportsPointDownTheTableOfLayers(t *testing.T) {
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	depth := map[string]int{}
	for row, cells := range regexp.MustCompile("(?m)^\\| \\w+ \\| (`[^|]*)\\|").FindAllStringSubmatch(string(page), -1) {
		for _, name := range regexp.MustCompile(`\w+`).FindAllString(cells[1], -1) {
			depth[name] = row + 1
		}
	}
	own := regexp.MustCompile(`nav-pilot/lib/(\w+)`)
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "nav-pilot/lib/...")) {
		packages := own.FindAllStringSubmatch(line, -1)
		importer := packages[0][1]
		if depth[importer] == 0 {
			t.Errorf("lib/%s is not in the table", importer)
		}
		for _, imported := range packages[1:] {
			if depth[imported[1]] < depth[importer] {
				t.Errorf("lib/%s imports lib/%s, which is above it", importer, imported[1])
			}
		}
	}
}

func TestFiltersLinkNothingThatIsSlowToStart(t *testing.T) {
	linked := goList(t, "-deps", "nav-pilot/cmd/np-hook-redact", "nav-pilot/cmd/np-hook-inject", "nav-pilot/cmd/np-hook-loopguard")
	if slow := regexp.MustCompile(`(?m)^(net/http|.*/kong|.*/toml)$`).FindString(linked); slow != "" {
		t.Errorf("a filter links %s", slow)
	}
}
