package e2e

import (
	"archive/tar"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bmatcuk/doublestar/v4"
)

// npmPackages has the code of each package that [npmSources] serves.
var npmPackages = map[string]string{
	"@opencode-ai/plugin": "export const tool = (definition) => definition;",
	"greeting":            `export default "from a dependency";`,
	"cloned":              `export default "from a dependency in git";`,
	"npm-plugin":          pluginWithTool("", "published", `"from a published plugin"`),
	"git-plugin":          pluginWithTool("", "cloned", `"from a plugin in git"`),
	"url-plugin":          pluginWithTool("", "archived", `"from a plugin at a URL"`),
	"second-npm":          secondPlugin("npm"),
	"second-git":          secondPlugin("git"),
	"second-url":          secondPlugin("url"),
	"provider":            providerPackage,
	"own-provider":        providerPackage,
}

// providerPackage has a model that answers with the descriptions of our tools that it is offered.
const providerPackage = `export const createProvider = () => ({ languageModel: (modelId) => ({
	specificationVersion: "v3", provider: "packaged", modelId, supportedUrls: {},
	doStream: async ({ tools = [] }) => ({ stream: new ReadableStream({ start(out) {
		const delta = "packaged answer: " + tools.map((tool) => tool.description).filter((text) => text?.startsWith("from "));
		for (const type of ["text-start", "text-delta", "text-end"]) out.enqueue({ type, id: "1", delta });
		out.enqueue({ type: "finish", finishReason: { unified: "stop" }, usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } } });
		out.close();
	} }) }),
}) });`

// withProvider returns a config in which the subagent's model is packaged/model, which needs this package.
func withProvider(npm string, config object) string {
	config["$schema"] = "https://opencode.ai/config.json"
	config["provider"] = object{"packaged": object{"npm": npm, "options": object{"apiKey": "unused"}, "models": object{"model": object{"tool_call": true}}}}
	config["agent"] = object{"general": object{"model": "packaged/model"}}
	return encode(config)
}

func secondPlugin(id string) string {
	return `import { writeFileSync } from "node:fs";
		export default { id: "` + id + `", setup: async ({ location }) => writeFileSync(location.directory + "/loaded-` + id + `", "") };`
}

func toolOf(description string) string {
	return "{ description: " + description + `, args: {}, execute: async () => "done" }`
}

func pluginWithTool(imports, name, description string) string {
	return imports + "\nexport const Plugin = async () => ({ tool: { " + name + ": " + toolOf(description) + " } });"
}

// npmSources is a registry, with each package also as an archive and in git. It answers nothing until open is closed.
type npmSources struct {
	url  string
	open chan struct{}
	h    *Home

	// asked tells of a request for what opencode 1 would fetch at every start.
	asked atomic.Bool
}

const npmVersion = "1.18.32"

func npmManifest(name string) object {
	return object{"name": name, "version": npmVersion, "type": "module", "main": "index.js"}
}

func newNpmSources(h *Home) *npmSources {
	s := &npmSources{open: make(chan struct{}), h: h}
	server := httptest.NewServer(s)
	h.t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *npmSources) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.Contains(r.URL.Path, ".git/") || strings.HasSuffix(r.URL.Path, "url-plugin/-/package.tgz") {
		s.asked.Store(true)
	}
	select {
	case <-s.open:
	case <-s.h.t.Context().Done():
		return
	}
	if strings.HasPrefix(r.URL.Path, "/remotes/") {
		http.FileServer(http.Dir(s.h.Dir)).ServeHTTP(w, r)
		return
	}
	name, isArchive := strings.CutSuffix(r.URL.Path[1:], "/-/package.tgz")
	manifest := npmManifest(name)
	manifest["scripts"] = object{"postinstall": "exit 1"}
	if !isArchive {
		manifest["dist"] = object{"tarball": s.archive(name)}
		_, _ = io.WriteString(w, encode(object{"name": name, "dist-tags": object{"latest": npmVersion}, "versions": object{npmVersion: manifest}}))
		return
	}
	zipped := gzip.NewWriter(w)
	archive := tar.NewWriter(zipped)
	for file, content := range map[string]string{"package.json": encode(manifest), "index.js": npmPackages[name]} {
		_ = archive.WriteHeader(&tar.Header{Name: "package/" + file, Mode: 0o644, Size: int64(len(content))})
		_, _ = io.WriteString(archive, content)
	}
	_, _ = archive.Close(), zipped.Close()
}

func (s *npmSources) archive(name string) string { return s.url + "/" + name + "/-/package.tgz" }

// remote makes a repository of the package, and returns its spec.
func (s *npmSources) remote(name string) string {
	s.h.Write("../remotes/"+name+"/index.js", npmPackages[name])
	dir := filepath.Dir(s.h.Write("../remotes/"+name+"/package.json", encode(npmManifest(name))))
	s.h.run(nil, []string{"sh", "-ec", `cd "$0"; git init -qb main; git add .; git -c user.name=dev -c user.email=dev@example.com commit -qm first
		git clone -q --bare . "$0.git"; git -C "$0.git" update-server-info`, dir})
	return "git+" + s.url + "/remotes/" + name + ".git#main"
}

// launch returns the client with this registry. Without a cache that it can write, opencode's installer would not get as far as git.
func (s *npmSources) launch(c Client) Client {
	return s.launchWithCache(c, filepath.Join(s.h.Dir, ".cache", "npm"))
}

func (s *npmSources) launchWithCache(c Client, cache string) Client {
	return Launched(inShell{packagedToo{c}, []string{"npm_config_offline=", "npm_config_registry=" + s.url, "npm_config_cache=" + cache}})
}

// packagedToo enables the provider of [withProvider], which in version 2 only the user's own config can.
type packagedToo struct{ Client }

func (c packagedToo) Command(h *Home, baseURL, prompt string) (env, argv []string) {
	env, argv = c.Client.Command(h, baseURL, prompt)
	const config = "../.config/opencode/opencode.json"
	h.Write(config, strings.Replace(h.Read(config), `["scripted"]`, `["scripted","packaged"]`, 1))
	return env, argv
}

// askOwnModel runs a session whose own model needs a package that is not there yet, and returns what it printed.
func (s *npmSources) askOwnModel(c OpenCode) string {
	s.h.t.Helper()
	s.h.Write("opencode.json", withProvider("own-provider", object{}))
	closedCache := filepath.Join(s.h.Dir, ".npm") // So opencode's own installer cannot do it.
	output := s.h.run(s.launchWithCache(c.With("--model", "packaged/model"), closedCache).Command(s.h, s.url, "go"))
	if !strings.Contains(output, "needs the npm package own-provider") || !strings.Contains(output, "packaged answer") {
		s.h.t.Errorf("want a notice, and then the answer:\n%s", output)
	}
	return output
}

// checkProvider looks at the result of a subagent whose model needs a package.
func checkProvider(t *testing.T, sent *Transcript, installed bool) {
	t.Helper()
	if strings.Contains(sent.Results["task"], "packaged answer") != installed {
		t.Errorf("with its provider installed: %v, the subagent gave %q\n%s", installed, sent.Results["task"], sent.Output)
	}
}

const (
	importTool = `import { tool } from "@opencode-ai/plugin";`
	echoNpm    = `echo "set=[$npm_config_offline$npm_config_git$BUN_INSPECT_PRELOAD]"`
)

func TestOpencode1StartsWithoutWaitingOnNpm(t *testing.T) {
	t.Parallel()
	h, c := NewHome(t), NewOpenCode(t, 1)
	npm := newNpmSources(h)
	plugins := []string{"npm-plugin", npm.remote("git-plugin"), npm.archive("url-plugin")}
	usersFiles := map[string]string{
		"package.json":                 `{"name": "the-project"}`,
		"opencode.json":                withProvider("provider", object{"plugin": plugins}),
		".opencode/package.json":       "{\r\n\t\"dependencies\": {\"greeting\": \"*\", \"cloned\": \"" + npm.remote("cloned") + "\", \"@opencode-ai/plugin\": \"*\"}}",
		".opencode/package-lock.json":  `{"lockfileVersion": 3, "packages": {"": {}}}`,
		".opencode/plugins/needy.js":   pluginWithTool(`import greeting from "greeting";`, "needy", "greeting"),
		".opencode/plugins/cloning.js": pluginWithTool(`import cloned from "cloned";`, "cloning", "cloned"),
		".opencode/plugins/typed.ts":   pluginWithTool(`import type { Hooks } from "@opencode-ai/plugin";`, "typed", `"from a plugin that needs nothing"`),
		".opencode/tools/plain.js":     "export default " + toolOf(`"from a tool that needs nothing"`),
		".opencode/tools/local.ts":     importTool + "export default tool(" + toolOf(`"from the project's tool"`) + ");",

		"../.config/opencode/tools/global.ts": importTool + "export default tool(" + toolOf(`"from the user's tool"`) + ");",
	}
	for name, content := range usersFiles {
		h.Write(name, content)
	}
	play := func(needy bool) *Transcript {
		t.Helper()
		sent := h.Play(npm.launch(c), Script{Prompt: "go", Steps: []Step{c.Shell("env", echoNpm), c.Task("task", "answer")}})
		checkResult(t, sent, "env", "set=[]")
		checkProvider(t, sent, needy)
		for tool, want := range map[string]bool{
			"from a plugin that needs nothing": true, "from a tool that needs nothing": true,
			"from a dependency": needy, "from a published plugin": needy, "from the project's tool": needy, "from the user's tool": needy,
			"from a dependency in git": needy, "from a plugin in git": needy, "from a plugin at a URL": needy,
		} {
			if sent.Sent(tool) != want {
				t.Errorf("the tool %q was offered: %v\n%s", tool, !want, sent.Output)
			}
		}
		return sent
	}

	// The whole session runs while the registry and git are silent.
	if output := play(false).Output; strings.Count(output, "being installed in the background") != 6 {
		t.Errorf("want a notice for each of two folders, three plugins and a provider:\n%s", output)
	}
	close(npm.open)
	for _, dir := range []string{".opencode", "../.config/opencode"} {
		awaitInstall(t, filepath.Join(h.Project, dir))
	}
	awaitCache(t, filepath.Join(h.Dir, ".cache/opencode/packages"), 4)
	npm.asked.Store(false)
	if output := play(true).Output; strings.Contains(output, "being installed") || npm.asked.Load() {
		t.Errorf("want no notice, and nothing fetched again:\n%s", output)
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

func TestPureOpencode1StartsWithoutWaitingOnNpm(t *testing.T) {
	t.Parallel()
	h, c := NewHome(t), NewOpenCode(t, 1).With("--pure")
	npm := newNpmSources(h)
	h.Write("opencode.json", `{"plugin": ["npm-plugin"]}`)
	h.Write(".opencode/tools/plain.js", "export default "+toolOf(`"from a tool that needs nothing"`))
	h.Write(".opencode/tools/local.ts", importTool+"export default tool("+toolOf(`"from the project's tool"`)+");")

	sent := h.Play(npm.launch(c), Script{Prompt: "go", Steps: []Step{c.Shell("env", echoNpm)}})
	checkResult(t, sent, "env", "set=[]")
	if !sent.Sent("from a tool that needs nothing") || sent.Sent("from the project's tool") || strings.Count(sent.Output, "being installed") != 1 {
		t.Errorf("want one tool of the two, and a notice for the folder alone:\n%s", sent.Output)
	}
	close(npm.open)
	awaitInstall(t, filepath.Join(h.Project, ".opencode"))
	if output := npm.askOwnModel(c); !strings.Contains(output, "from the project's tool") {
		t.Errorf("want the tool offered:\n%s", output)
	}
}

// Version 2 installs nothing into config folders.
func TestOpencode2StartsWithoutWaitingOnNpm(t *testing.T) {
	t.Parallel()
	h, c := NewHome(t), NewOpenCode(t, 2)
	npm := newNpmSources(h)
	plugins := []any{object{"package": "second-npm"}, npm.remote("second-git"), "second-url@" + npm.archive("second-url")}
	h.Write("opencode.json", withProvider("provider", object{"plugins": plugins}))
	script := Script{Prompt: "go", Steps: []Step{c.Task("task", "answer")}}

	sent := h.Play(npm.launch(c), script)
	checkProvider(t, sent, false)
	if strings.Count(sent.Output, "being installed in the background") != 4 {
		t.Errorf("want a notice for each of three plugins and a provider:\n%s", sent.Output)
	}
	cache := filepath.Join(h.Dir, ".cache/opencode/npm")
	if left, _ := doublestar.Glob(os.DirFS(cache), "**/0"); left != nil {
		t.Errorf("the stand-ins %q were left behind", left)
	}
	close(npm.open)
	awaitCache(t, cache, 4)
	checkProvider(t, h.Play(npm.launch(c), script), true)
	for _, id := range []string{"npm", "git", "url"} {
		h.Read("loaded-" + id)
	}
	npm.askOwnModel(c)
}

func awaitInstall(t *testing.T, dir string) {
	t.Helper()
	awaitFiles(t, dir, func() bool {
		installed, _ := os.ReadDir(filepath.Join(dir, "node_modules"))
		return len(installed) > 0 && !strings.HasPrefix(installed[0].Name(), ".nav-pilot")
	})
}

// awaitCache waits until opencode's cache has this many packages in their places.
func awaitCache(t *testing.T, dir string, packages int) {
	t.Helper()
	awaitFiles(t, dir, func() bool {
		installed, _ := doublestar.Glob(os.DirFS(dir), "**/node_modules/*/index.js")
		return len(slices.DeleteFunc(installed, func(path string) bool { return strings.Contains(path, ".installing") })) == packages
	})
}

func awaitFiles(t *testing.T, dir string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience/4 {
			t.Fatalf("the install in %s did not finish", dir)
		}
	}
}
