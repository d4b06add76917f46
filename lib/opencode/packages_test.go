package opencode

import (
	"os"
	"path/filepath"
	"testing"
)

// folderWith returns the places of a home whose global folder has these files.
func folderWith(t *testing.T, files map[string]string) (Places, folder) {
	t.Helper()
	home := t.TempDir()
	p := Places{Home: home, Project: filepath.Join(home, "repo"), Getenv: func(string) string { return "" }}
	f := folder{dir: p.Global()}
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(f.path(name), []byte(content), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return p, f
}

func TestReadyFolders(t *testing.T) {
	type files = map[string]string
	const needsKit, kit = `{"dependencies": {"kit": "1"}}`, "node_modules/kit/package.json"
	for name, c := range map[string]struct {
		files            files
		fetches, missing bool
	}{
		"no dependencies":      {files: files{"package.json": "{}"}},
		"all there":            {files: files{"package.json": needsKit, kit: ""}},
		"only optional":        {files: files{"package.json": `{"optionalDependencies": {"kit": "1"}}`}},
		"only types":           {files: files{"plugin/a.ts": "import type {\n  Plugin,\n} from '@opencode-ai/plugin'"}},
		"types in a comment":   {files: files{"plugin/a.js": `/** @type {import("@opencode-ai/plugin").Plugin} */ const zod = 1`}},
		"the user's own lock":  {files: files{"package.json": needsKit, kit: "", lockFile: "{}"}, fetches: true},
		"a dependency":         {files{"package.json": "\ufeff// mine\r\n" + needsKit}, true, true},
		"an import":            {files{"tools/a.ts": `import { tool } from "@opencode-ai/plugin/tool"`}, true, true},
		"a helper's import":    {files{"lib/a.mjs": `const { z } = await import("zod")`}, true, true},
		"an install cut short": {files{"package.json": needsKit, kit: "", "node_modules/" + runningMark: ""}, true, true},
	} {
		p, f := folderWith(t, c.files)
		got := p.ReadyFolders(PluginPackage("1.2.3"))
		if (got != nil) != c.missing || readFolder(f.dir).seemsInstalled() == c.fetches {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheMarkGoesWhenTheFolderComesToNeedPackages(t *testing.T) {
	p, f := folderWith(t, map[string]string{"opencode.json": "{}"})
	p.ReadyFolders(PluginPackage("1.2.3"))
	if err := create(f.path("a.js"), `require("zod")`); err != nil || !f.marked() {
		t.Fatal("it was not marked", err)
	}
	missing := p.ReadyFolders(PluginPackage("1.2.3"))
	if len(missing) != 1 || missing[0].Add != "@opencode-ai/plugin@1.2.3" || !missing[0].Own || exists(f.path(lockFile)) || exists(f.path(modules)) {
		t.Errorf("got %+v, and the files %q", missing, f.glob("*"))
	}
}

func TestAFailedInstallLeavesNothingAndTakesNothing(t *testing.T) {
	const failing = "#!/bin/sh\nmkdir node_modules/half; touch bun.lock; exit 1"
	_, f := folderWith(t, map[string]string{"opencode": failing, ".gitignore": ""})
	if err := (Install{Dir: f.dir}).Run(f.path("opencode")); err == nil || len(f.glob("*")) != 2 {
		t.Errorf("got %v, and the files %q", err, f.glob("*"))
	}
	_, f = folderWith(t, map[string]string{"opencode": failing, "bun.lock": "", "package.json": "{}", "node_modules/kit/package.json": ""})
	if err := (Install{Dir: f.dir}).Run(f.path("opencode")); err == nil || !f.has("kit") || !f.unfinished() || len(f.glob("{bun.lock,package.json}")) != 2 {
		t.Errorf("got %v, and the files %q", err, f.glob("**"))
	}
}
