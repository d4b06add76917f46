package catalog

import (
	"slices"
	"strings"
	"testing"

	"nav-pilot/lib/pack/tree"
)

func TestFrontmatterAsPeopleWriteIt(t *testing.T) {
	const clean = "---\ndescription: Reads and writes\ntools: [read, 'shell(git:*)']\n---\nBody\n"
	for _, text := range []string{
		clean, "\ufeff" + clean, "\n" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "---\n", "--- \n"),
		"<!-- Owner: us -->\n" + clean, "\ufeff<!--\r\n---\r\n-->\r\n\r\n<!-- Two --> " + clean,
		"---\n# Why.\nDescription: >- # folded\n  Reads\n  and writes\n\ntools:\n  - read # one\n  - shell(git:*)\n---\nBody\n",
		"---\ndescription: \"Reads and writes\"\ntools: read, shell(git:*)\n---\nBody\n",
	} {
		doc, err := ParseDocument("a.md", []byte(text))
		if err != nil || doc.Text("description") != "Reads and writes" || !slices.Equal(doc.List("tools"), []string{"read", "shell(git:*)"}) || string(doc.Body) != "Body\n" {
			t.Errorf("%q: got %q, %q, %q, %v", text, doc.Text("description"), doc.List("tools"), doc.Body, err)
		}
	}
}

func TestBrokenFrontmatterIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"---\ra: b\r---\r":               "a.md:1: its lines end in CR",
		"---\na: b\n":                    "a.md:1: the frontmatter has no closing",
		"---\na: b\nc: d: e\n---\n":      "a.md:3: ",
		"\n---\ntools: []\ntools: \n---": "a.md:4: ",
		"---\na: \xe5\n---\n":            "a.md:2: the line is not UTF-8",
		"\xff\xfe-\x00":                  "a.md:1: the file is UTF-16",
	} {
		if _, err := ParseDocument("a.md", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAnAgentNeverLosesItsToolsUnnoticed(t *testing.T) {
	for _, top := range []string{"# A heading\n---\n", "<!-- Never closed\n---\n", "a: b\n----\n", "\n--- # Why\n", "\n\u200b---\n"} {
		item := Item{Kind: Agent, Path: "a.md", Files: tree.Lone([]byte(top + "tools: [read]\n---\nBody\n"))}
		if _, err := item.Document(); err == nil || !strings.HasPrefix(err.Error(), "a.md:3: tools: is outside") {
			t.Errorf("below %q: got %v", top, err)
		}
	}
}

func FuzzParseDocument(f *testing.F) {
	f.Add("---\na: &x [b]\ntools: *x\n---\nBody\n")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsAny(text, "\r\x00\ufeff") || strings.HasPrefix(text, "\xff") || strings.HasPrefix(text, "\xfe") {
			return
		}
		plain, err := ParseDocument("a.md", []byte(text))
		saved, savedErr := ParseDocument("a.md", []byte("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")))
		if (err == nil) != (savedErr == nil) || string(plain.Body) != string(saved.Body) || !slices.Equal(plain.List("tools"), saved.List("tools")) {
			t.Errorf("with CRLF and a BOM it reads differently: %v, %v", err, savedErr)
		}
	})
}

func TestVersions(t *testing.T) {
	for ranges, want := range map[string]bool{
		"": true, ">=1.18.20,<1.19": true, ">= 1.18.33": false, "<1.18": false, ">=2 || 1.18": true, "<=1.18": true, ">1.18": false,
		"^3": false, "^1.2": true, "^1.19": false, "~1.18.3": true, "~1.17": false, ">=v2": false, "1.x": true, "newest": true,
	} {
		if Compatible([3]int{1, 18, 32}, ranges) != want {
			t.Errorf("1.18.32 in %q is not %v", ranges, want)
		}
	}
	const running = "2026.10.01-120000-aaaaaaa"
	if tooOld(running, "2026.10.01-120000-fffffff") || tooOld(running, "") || tooOld("dev", "2099.01.01") || !tooOld(running, "2026.10.02") {
		t.Error("a minimum version is misjudged")
	}
}
