package e2e

import (
	"archive/tar"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// npmPackages has the code of each package in the registry.
var npmPackages = map[string]string{
	"@opencode-ai/plugin": "export const tool = (definition) => definition;",
	"greeting":            `export default "from a dependency";`,
	"second-plugin": `import { writeFileSync } from "node:fs";
		export default { id: "second", setup: async ({ location }) => writeFileSync(location.directory + "/loaded", "") };`,
	"npm-plugin": pluginWithTool("", "published", `"from a published plugin"`),
}

func toolOf(description string) string {
	return "{ description: " + description + `, args: {}, execute: async () => "done" }`
}

func pluginWithTool(imports, name, description string) string {
	return imports + "\nexport const Plugin = async () => ({ tool: { " + name + ": " + toolOf(description) + " } });"
}

// npmRegistry answers no request until open is closed.
func npmRegistry(t *testing.T, open chan struct{}) (url string) {
	const version = "1.18.32"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-open:
		case <-t.Context().Done():
			return
		}
		name, isArchive := strings.CutSuffix(r.URL.Path[1:], "/-/package.tgz")
		manifest := object{"name": name, "version": version, "type": "module", "main": "index.js", "scripts": object{"postinstall": "exit 1"}}
		if !isArchive {
			manifest["dist"] = object{"tarball": "http://" + r.Host + "/" + name + "/-/package.tgz"}
			_, _ = io.WriteString(w, encode(object{"name": name, "dist-tags": object{"latest": version}, "versions": object{version: manifest}}))
			return
		}
		zipped := gzip.NewWriter(w)
		archive := tar.NewWriter(zipped)
		for file, content := range map[string]string{"package.json": encode(manifest), "index.js": npmPackages[name]} {
			_ = archive.WriteHeader(&tar.Header{Name: "package/" + file, Mode: 0o644, Size: int64(len(content))})
			_, _ = io.WriteString(archive, content)
		}
		_, _ = archive.Close(), zipped.Close()
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestOpencode1StartsWithoutWaitingOnNpm(t *testing.T) {
	t.Parallel()
	h, c, open := NewHome(t), NewOpenCode(t, 1), make(chan struct{})
	const importTool = `import { tool } from "@opencode-ai/plugin";`
	usersFiles := map[string]string{
		"package.json":                `{"name": "the-project"}`,
		"opencode.json":               `{"$schema": "https://opencode.ai/config.json", "plugin": ["npm-plugin"]}`,
		".opencode/package.json":      "{\r\n\t\"dependencies\": {\"greeting\": \"*\", \"@opencode-ai/plugin\": \"*\"}}",
		".opencode/package-lock.json": `{"lockfileVersion": 3, "packages": {"": {}}}`,
		".opencode/plugins/needy.js":  pluginWithTool(`import greeting from "greeting";`, "needy", "greeting"),
		".opencode/plugins/typed.ts":  pluginWithTool(`import type { Hooks } from "@opencode-ai/plugin";`, "typed", `"from a plugin that needs nothing"`),
		".opencode/tools/plain.js":    "export default " + toolOf(`"from a tool that needs nothing"`),
		".opencode/tools/local.ts":    importTool + "export default tool(" + toolOf(`"from the project's tool"`) + ");",

		"../.config/opencode/tools/global.ts": importTool + "export default tool(" + toolOf(`"from the user's tool"`) + ");",
	}
	for name, content := range usersFiles {
		h.Write(name, content)
	}
	client := Launched(inShell{c, []string{"npm_config_offline=", "npm_config_registry=" + npmRegistry(t, open)}})
	play := func(needy bool) *Transcript {
		t.Helper()
		sent := h.Play(client, Script{Prompt: "go", Steps: []Step{c.Shell("env", `echo "offline=[$npm_config_offline]"`)}})
		checkResult(t, sent, "env", "offline=[]")
		for tool, want := range map[string]bool{
			"from a plugin that needs nothing": true, "from a tool that needs nothing": true,
			"from a dependency": needy, "from a published plugin": needy, "from the project's tool": needy, "from the user's tool": needy,
		} {
			if sent.Sent(tool) != want {
				t.Errorf("the tool %q was offered: %v\n%s", tool, !want, sent.Output)
			}
		}
		return sent
	}

	// The whole session runs while the registry is silent.
	if output := play(false).Output; strings.Count(output, "being installed in the background") != 3 {
		t.Errorf("want a notice for each of two folders and a plugin:\n%s", output)
	}
	close(open)
	for _, dir := range []string{".opencode", "../.config/opencode", "../.cache/opencode/packages/npm-plugin@latest"} {
		awaitInstall(t, filepath.Join(h.Project, dir))
	}
	if output := play(true).Output; strings.Contains(output, "being installed") {
		t.Errorf("want no notice:\n%s", output)
	}
	for name, content := range usersFiles {
		if now := h.Read(name); now != content {
			t.Errorf("%s was changed to %s", name, now)
		}
	}
	for _, name := range []string{"node_modules", ".opencode/bun.lock", "../.config/opencode/package.json"} {
		if _, err := os.Stat(filepath.Join(h.Project, name)); err == nil {
			t.Errorf("%s was left behind", name)
		}
	}
}

// Version 2 installs only plugins.
func TestOpencode2StartsWithoutWaitingOnNpm(t *testing.T) {
	t.Parallel()
	h, open := NewHome(t), make(chan struct{})
	h.Write("opencode.json", `{"plugins": [{"package": "second-plugin"}]}`)
	client := Launched(inShell{NewOpenCode(t, 2), []string{"npm_config_offline=", "npm_config_registry=" + npmRegistry(t, open)}})
	if output := h.Play(client, Script{Prompt: "go"}).Output; !strings.Contains(output, "second-plugin@latest is being installed") {
		t.Errorf("want a notice:\n%s", output)
	}
	cache := filepath.Join(h.Dir, ".cache/opencode/npm/second-plugin@latest")
	if _, err := os.Stat(filepath.Join(cache, "0")); err == nil {
		t.Error("the stand-in for the plugin was left behind")
	}
	close(open)
	awaitInstall(t, filepath.Join(cache, "1"))
	h.Play(client, Script{Prompt: "go"})
	h.Read("loaded")
}

func awaitInstall(t *testing.T, dir string) {
	t.Helper()
	for start := time.Now(); time.Since(start) < patience/4; time.Sleep(20 * time.Millisecond) {
		installed, _ := os.ReadDir(filepath.Join(dir, "node_modules"))
		if len(installed) > 0 && !strings.HasPrefix(installed[0].Name(), ".nav-pilot") {
			return
		}
	}
	t.Fatalf("nothing was installed in %s", dir)
}
