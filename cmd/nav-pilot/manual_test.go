package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// page is a part of the manual.
type page struct{ path, text string }

func readPage(t *testing.T, path string) page {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return page{path, string(text)}
}

func manual(t *testing.T) (pages []page) {
	t.Helper()
	paths, _ := filepath.Glob("../../docs/*.md")
	for _, path := range append(paths, "../../README.md", "../../CHANGELOG.md") {
		pages = append(pages, readPage(t, path))
	}
	return pages
}

// block is a fenced example, with the line that leads up to it.
type block struct{ lead, language, text string }

func (p page) blocks() (blocks []block) {
	for _, parts := range regexp.MustCompile("(?m)^(.*)\n+```(\\w*)\n((?s).*?)^```$").FindAllStringSubmatch(p.text, -1) {
		blocks = append(blocks, block{parts[1], parts[2], parts[3]})
	}
	return blocks
}

func TestTheManualsLinksLead(t *testing.T) {
	for _, p := range manual(t) {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+\.md)(?:#([\w-]+))?\)`).FindAllStringSubmatch(p.text, -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(p.path), link[1]))
			heading := regexp.MustCompile(`(?im)^#+ .?` + strings.ReplaceAll(link[2], "-", `\W+`))
			if err != nil || !heading.Match(bytes.ReplaceAll(target, []byte("'"), nil)) {
				t.Errorf("%s: %s leads nowhere", p.path, link[0])
			}
		}
	}
}
