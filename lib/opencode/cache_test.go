package opencode

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestParseSpec(t *testing.T) {
	for kind, names := range map[sourceKind]map[string]string{
		fromRegistry: {"a": "a", "@b/c@^1": "@b/c", "a@>=1 <3 || 4": "a"},
		fromGit: {
			"f/g": "", "f/g#v1": "", "a@f/g": "a", "github:f/g": "", "git@example.com:f/g.git": "", "https://github.com/f/g.git#v1": "",
			"a@git+ssh://git@example.com:f/g.git": "a", "git+https://u:p@example.com/g.git": "", "git+ssh://git@example.com:f/g.git": "",
		},
		fromElsewhere: {"https://github.com/f/g/archive/v1.tar.gz": "", "@b/c@https://example.com/c.tgz": "@b/c", "m@npm:n": "m"},
	} {
		for text, name := range names {
			if got, ok := parseSpec(text); !ok || got != (spec{text, name, kind}) {
				t.Errorf("%s: got %+v, %v", text, got, ok)
			}
		}
	}
	for _, text := range []string{
		"", "./d", "/d", "file:///e", "a@file:e", "-h", "--k@a.b:c", "i@../j", "@l/..", "f/..", "https://example.com/../../x", "https://{env:HOST}/a.tgz",
	} {
		if got, ok := parseSpec(text); ok {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}

func FuzzASpecStaysInTheCacheAndIsNoFlag(f *testing.F) {
	for _, text := range []string{"a", "@b/c@1", "f/g#v1", "git@example.com:f/g.git", "a@https://example.com/a.tgz"} {
		f.Add(text, true)
		f.Add(text, false)
	}
	p := Places{Home: f.TempDir(), Getenv: func(string) string { return "" }}
	f.Fuzz(func(t *testing.T, text string, v2 bool) {
		s, ok := parseSpec(text)
		if p.V2 = v2; !ok {
			return
		}
		install, _ := p.inCache(s)
		for _, path := range []string{install.Dir, install.MoveTo, install.standIn} {
			if below, _ := filepath.Rel(p.Home, path); text[0] == '-' || !strings.HasPrefix(below, ".cache/opencode/") || strings.Count(below, "/") < 3 {
				t.Errorf("%q leads to %s", text, path)
			}
		}
	})
}

func TestWithoutCredentials(t *testing.T) {
	if got := WithoutCredentials("@b/c@https://user:p@ss@example.com/c.tgz?key=value"); got != "@b/c@https://example.com/c.tgz" {
		t.Errorf("got %s", got)
	}
}

func TestWhatTheCacheLacks(t *testing.T) {
	const providers = `{"disabled_providers": ["off"], "provider": {
		"a": {"npm": "@ai-sdk/new", "models": {"1": {}, "2": {}, "3": {"provider": {"npm": "@ai-sdk/openai"}}}},
		"b": {"models": {"1": {}, "2": {"provider": {"npm": "ai-gateway-provider"}}}},
		"off": {"npm": "unused", "models": {"1": {}}}, "file": {"npm": "file:///x.js", "models": {"1": {}}}},
		"providers": {"c": {"package": "@own/kind/chat", "models": {"1": {}, "2": {"package": "@opencode/ai/providers/openai"}}}}}`
	for _, c := range []struct {
		v2           bool
		config, want string
	}{
		{false, `{"plugin": ["a", ["f/g", {}], "a@latest", "./d"]}`, "packages/a@latest[] packages/f/g[]"},
		{true, `{"plugins": ["opencode.x", "git+http://127.0.0.1:38741/p.git#main"]}`, "npm/git-p-4a828edab9b4/1[]"},
		{false, providers, "packages/@ai-sdk/new[a/1 a/2] packages/ai-gateway-provider[b/2]"},
		{true, providers, "npm/@ai-sdk/new@ai-v6/1[a/1 a/2] npm/@own/kind@latest/1[c/1]"},
		{false, Merge(providers, `{"enabled_providers": ["b"]}`), "packages/ai-gateway-provider[b/2]"},
	} {
		p, _ := folderWith(t, nil)
		p.V2 = c.v2
		var got []string
		for _, install := range p.ReadyPackages("1.2.3", []Layer{{JSON: c.config}}).Missing {
			got = append(got, strings.TrimPrefix(install.MoveTo, p.Home+"/.cache/opencode/")+fmt.Sprint(install.Models))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", c.config, got, c.want)
		}
	}
}

func TestAnInstallTakesThePlaceOfAStandInButNotOfOpencodesOwn(t *testing.T) {
	const bun = `#!/bin/sh
		mkdir node_modules/a; touch node_modules/a/package.json ours; echo '{"dependencies": {"a": "1"}}' >package.json`
	p, f := folderWith(t, map[string]string{"opencode": bun})
	install, _ := p.inCache(spec{text: "a", name: "a"})
	install.StandIn()
	for _, wantOurs := range []bool{true, false} {
		err := install.Run(f.path("opencode"))
		install.RemoveStandIn()
		_, lacking := p.inCache(spec{text: "a", name: "a"})
		if isOurs := os.Remove(filepath.Join(install.MoveTo, "ours")) == nil; err != nil || lacking || isOurs != wantOurs || exists(install.Dir) {
			t.Errorf("got %v, lacking: %v, ours: %v", err, lacking, isOurs)
		}
	}
}
