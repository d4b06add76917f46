package opencode

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func cacheOf(p Places) string { return filepath.Join(p.Home, ".cache/opencode/packages") }

func TestDefer(t *testing.T) {
	p, _ := folderWith(t, nil)
	for _, c := range []struct{ dir, add, moveTo string }{
		{"a@latest", "a@latest", "^a@latest$"},
		{"https:/example.com/a.tgz", "https://example.com/a.tgz", "^https:/example.com/a.tgz$"},
		{"@opencode-ai/plugin@1", "@opencode-ai/plugin@1", "^@opencode-ai/plugin@1$"},
		{"../npm/a@latest/.staging-1-x", "a", `^\.\./npm/a@latest/\d{13}$`},
		{"-h", "-h", ""},
		{"../../../repo", "a/../../../../repo", ""},
		{".", "a/..", ""},
	} {
		got := p.Defer(filepath.Join(cacheOf(p), c.dir), c.add)
		if got.Skip || (got.Install != nil) != (c.moveTo != "") || (got.Failure != "") != (c.moveTo != "") {
			t.Errorf("%s: got %+v", c.add, got)
		} else if got.Install != nil {
			if moveTo, _ := filepath.Rel(cacheOf(p), got.Install.MoveTo); !regexp.MustCompile(c.moveTo).MatchString(moveTo) {
				t.Errorf("%s goes to %s", c.add, moveTo)
			}
		}
	}
}

func TestDeferOfAConfigFolder(t *testing.T) {
	p, f := folderWith(t, map[string]string{"tools/a.ts": ""})
	if got := p.Defer(f.dir, PluginPackage("1.2.3")); !got.Skip || got.Install != nil || !f.marked() {
		t.Errorf("with nothing lacking: got %+v", got)
	}
	p, f = folderWith(t, map[string]string{"tools/a.ts": `import "zod"`})
	if got := p.Defer(f.dir, PluginPackage("1.2.3")); !got.Skip || got.Install == nil || !slices.Equal(got.Optional, []string{f.path("tools/a.ts")}) {
		t.Errorf("with an import lacking: got %+v", got)
	}
}

// An install removes what is in its place.
func FuzzAPackageStaysInTheCacheAndIsNoFlag(f *testing.F) {
	for _, add := range []string{"a", "@b/c@1", "f/g#v1", "git@example.com:f/g.git", "a/../../b", "@opencode-ai/plugin@/../../../.."} {
		f.Add(add)
	}
	p := Places{Home: filepath.Join(f.TempDir(), "home"), Getenv: func(string) string { return "" }}
	f.Fuzz(func(t *testing.T, add string) {
		dir := filepath.Join(cacheOf(p), add)
		if !strings.HasPrefix(dir, p.Home) || strings.Contains(add, ".staging-") {
			return
		}
		install := p.Defer(dir, add).Install
		if install != nil && (add[0] == '-' || install.MoveTo != "" && !strings.HasPrefix(install.MoveTo, cacheOf(p)+"/")) {
			t.Errorf("%q leads to %+v", add, install)
		}
	})
}

func TestTheRecordHoldsNoCredentials(t *testing.T) {
	for add, want := range map[string]string{
		"a": "a", "@b/c@^1": "@b/c", "m@npm:n": "m", "f/g#v1": "g", "git@example.com:g.git": "g.git",
		"@b/c@https://user:p@ss@example.com/c.tgz": "@b/c", "https://user:pw@example.com/hidden/d.tgz?key=a/b": "d.tgz", "https://user:pw@example.com": "example.com",
	} {
		dir := t.TempDir()
		for range 2 {
			Install{Add: add, MoveTo: "cache"}.Record(dir)
		}
		if got := Recorded(dir); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q, want %s", add, got, want)
		}
	}
}

func TestAnInstallDoesNotTakeThePlaceOfOpencodesOwn(t *testing.T) {
	const bun = `#!/bin/sh
		mkdir node_modules/a; touch node_modules/a/package.json ours; echo '{"dependencies": {"a": "1"}}' >package.json`
	p, f := folderWith(t, map[string]string{"opencode": bun})
	dir := filepath.Join(cacheOf(p), "f/g")
	install := p.Defer(dir, "f/g").Install
	for _, wantOurs := range []bool{true, false} {
		err := install.Run(f.path("opencode"))
		again := p.Defer(dir, "f/g")
		if isOurs := os.Remove(filepath.Join(dir, "ours")) == nil; err != nil || !again.Skip || again.Install != nil || isOurs != wantOurs || exists(install.Dir) {
			t.Errorf("got %v, then %+v, ours: %v", err, again, isOurs)
		}
	}
}
