package e2e

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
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
	"env-plugin":          pluginWithTool("", "env", `"from a plugin that a variable names"`),
	"file-plugin":         pluginWithTool("", "file", `"from a plugin that a file names"`),
	"remote-plugin":       pluginWithTool("", "remote", `"from a plugin in remote config"`),
	"tui-plugin": `import { writeFileSync } from "node:fs";
		const mark = async () => writeFileSync("loaded-tui", "");
		export default { id: "tui", tui: mark, setup: mark };`,
	"second-env":   secondPlugin("env"),
	"second-npm":   secondPlugin("npm"),
	"second-git":   secondPlugin("git"),
	"second-url":   secondPlugin("url"),
	"provider":     providerPackage,
	"own-provider": providerPackage,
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

// npmSources is a registry, with each package also as an archive and in git. Until open is closed, it answers only with remote config.
type npmSources struct {
	url  string
	open chan struct{}
	h    *Home

	// asked tells of a request for what opencode 1 would fetch at every start.
	asked atomic.Bool
}

const npmVersion = "1.18.32"

func npmManifest(name string) object {
	manifest := object{"name": name, "version": npmVersion, "type": "module", "main": "index.js"}
	if name == "tui-plugin" {
		manifest["exports"] = object{"./tui": "./index.js"}
	}
	return manifest
}

func newNpmSources(h *Home) *npmSources {
	s := &npmSources{open: make(chan struct{}), h: h}
	server := httptest.NewServer(s)
	h.t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *npmSources) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/.well-known/opencode" {
		_, _ = io.WriteString(w, `{"config": {"plugin": ["remote-plugin"]}}`)
		return
	}
	if strings.Contains(r.URL.Path, ".git/") || strings.HasSuffix(r.URL.Path, "url-plugin/-/package.tgz") {
		s.asked.Store(true)
	}
	select {
	case <-s.open:
	case <-s.h.t.Context().Done():
		return
	}
	if strings.HasPrefix(r.URL.Path, "/-/npm/") { // an audit
		_, _ = io.WriteString(w, "{}")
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

// launch gives opencode's installer a cache that it can write, or it would not get as far as git.
func (s *npmSources) launch(c Client, flags ...string) Client {
	return s.launchWithCache(c, ".cache/npm", flags...)
}

// launchAsUsual has npm's cache where the sandbox hides it.
func (s *npmSources) launchAsUsual(c Client) Client { return s.launchWithCache(c, ".npm") }

func (s *npmSources) launchWithCache(c Client, cache string, flags ...string) Client {
	env := []string{"npm_config_offline=", "npm_config_registry=" + s.url, "npm_config_cache=" + filepath.Join(s.h.Dir, cache), "FIRST=env-plugin", "SECOND=second-env"}
	return Launched(inShell{packagedToo{c}, env}, flags...)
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
	output := s.h.run(s.launchAsUsual(c.With("--model", "packaged/model")).Command(s.h, s.url, "go"))
	if !strings.Contains(output, "packaged answer") {
		s.h.t.Errorf("want the answer:\n%s", output)
	}
	return output
}

// checkProvider looks at the result of a subagent whose model needs a package.
func checkProvider(t *testing.T, sent *Transcript) {
	t.Helper()
	if !strings.Contains(sent.Results["task"], "packaged answer") {
		t.Errorf("the subagent gave %q\n%s", sent.Results["task"], sent.Output)
	}
}

func checkNotice(t *testing.T, output, plugins string) {
	t.Helper()
	if !strings.Contains(output, "left to install in the background: "+plugins+"\n") {
		t.Errorf("want a notice of %s:\n%s", plugins, output)
	}
}

const (
	importTool = `import { tool } from "@opencode-ai/plugin";`
	echoNpm    = `echo "set=[$BUN_INSPECT_PRELOAD]"`
)

func TestOpencode1StartsWithoutWaitingOnNpm(t *testing.T) {
	t.Parallel()
	h, c := NewHome(t), NewOpenCode(t, 1)
	npm := newNpmSources(h)
	plugins := []string{"npm-plugin", npm.remote("git-plugin"), npm.archive("url-plugin"), "{env:FIRST}", "{file:plugin-name}"}
	usersFiles := map[string]string{
		"plugin-name":                        "file-plugin",
		"../.local/share/opencode/auth.json": encode(object{npm.url: object{"type": "wellknown", "key": "UNUSED", "token": "unused"}}),
		"package.json":                       `{"name": "the-project"}`,
		"opencode.json":                      withProvider("provider", object{"plugin": plugins}),
		".opencode/package.json":             "{\r\n\t\"dependencies\": {\"greeting\": \"*\", \"cloned\": \"" + npm.remote("cloned") + "\", \"@opencode-ai/plugin\": \"*\"}}",
		".opencode/package-lock.json":        `{"lockfileVersion": 3, "packages": {"": {}}}`,
		".opencode/plugins/needy.js":         pluginWithTool(`import greeting from "greeting";`, "needy", "greeting"),
		".opencode/plugins/cloning.js":       pluginWithTool(`import cloned from "cloned";`, "cloning", "cloned"),
		".opencode/plugins/typed.ts":         pluginWithTool(`import type { Hooks } from "@opencode-ai/plugin";`, "typed", `"from a plugin that needs nothing"`),
		".opencode/tools/plain.js":           "export default " + toolOf(`"from a tool that needs nothing"`),
		".opencode/tools/local.ts":           importTool + "export default tool(" + toolOf(`"from the project's tool"`) + ");",

		"../.config/opencode/tools/global.ts": importTool + "export default tool(" + toolOf(`"from the user's tool"`) + ");",
	}
	for name, content := range usersFiles {
		h.Write(name, content)
	}
	play := func(needy bool, client Client, more ...Step) *Transcript {
		t.Helper()
		sent := h.Play(client, Script{Prompt: "go", Steps: append(more, c.Shell("env", echoNpm))})
		checkResult(t, sent, "env", "set=[]")
		for tool, want := range map[string]bool{
			"from a plugin that needs nothing": true, "from a tool that needs nothing": true,
			"from a dependency": needy, "from a published plugin": needy, "from the project's tool": needy, "from the user's tool": needy,
			"from a dependency in git": needy, "from a plugin in git": needy, "from a plugin at a URL": needy,
			"from a plugin that a variable names": needy, "from a plugin that a file names": needy, "from a plugin in remote config": needy,
		} {
			if sent.Sent(tool) != want {
				t.Errorf("the tool %q was offered: %v\n%s", tool, !want, sent.Output)
			}
		}
		return sent
	}

	// The whole session runs while the registry and git are silent.
	output := play(false, npm.launch(c)).Output
	if strings.Count(output, "nav-pilot: warning: npm packages for ") != 2 {
		t.Errorf("want a notice for each of two folders:\n%s", output)
	}
	checkNotice(t, output, "env-plugin, file-plugin, git-plugin.git, npm-plugin, package.tgz, remote-plugin")
	close(npm.open)
	for _, dir := range []string{".opencode", "../.config/opencode"} {
		awaitInstall(t, filepath.Join(h.Project, dir))
	}
	awaitCache(t, filepath.Join(h.Dir, ".cache/opencode/packages"), "*", 6)
	npm.asked.Store(false)
	sent := play(true, npm.launchAsUsual(c), c.Task("task", "answer"))
	checkProvider(t, sent)
	if strings.Contains(sent.Output, "in the background") || npm.asked.Load() {
		t.Errorf("want no notice, and nothing fetched again:\n%s", sent.Output)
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
	plugins := []any{object{"package": "second-npm"}, npm.remote("second-git"), "second-url@" + npm.archive("second-url"), "{env:SECOND}"}
	h.Write("opencode.json", withProvider("provider", object{"plugins": plugins}))

	sent := h.Play(npm.launch(c), Script{Prompt: "go", Steps: []Step{c.Shell("env", echoNpm)}})
	checkResult(t, sent, "env", "set=[]")
	checkNotice(t, sent.Output, "second-env, second-git.git, second-npm, second-url")
	close(npm.open)
	awaitCache(t, filepath.Join(h.Dir, ".cache/opencode/npm"), "*", 4)
	checkProvider(t, h.Play(npm.launchAsUsual(c), Script{Prompt: "go", Steps: []Step{c.Task("task", "answer")}}))
	for _, id := range []string{"npm", "git", "url", "env"} {
		h.Read("loaded-" + id)
	}
	npm.askOwnModel(c)
}

// The interface has plugins of its own, and the session's model needs a package too.
func TestOpencodesTerminalStartsWithoutWaitingOnNpm(t *testing.T) {
	for generation, config := range map[int][2]string{1: {"tui.json", "plugin"}, 2: {"cli.json", "plugins"}} {
		t.Run(fmt.Sprint(generation), func(t *testing.T) {
			t.Parallel()
			h, c := NewHome(t), NewOpenCode(t, generation)
			npm := newNpmSources(h)
			h.Write("../.config/opencode/"+config[0], encode(object{config[1]: []string{"tui-plugin"}}))
			h.Write("opencode.json", withProvider("own-provider", object{"plugin": []string{"npm-plugin"}}))
			say := func(prompt string, flags ...string) *liveRun {
				r := h.start(npm.launch(c, flags...), Script{Prompt: "unused"}, []string{"run", "unused", "--standalone"})
				r.await("the prompt", func() bool { return strings.Contains(r.shown(), "Ask anything") })
				r.press(prompt, "\r")
				return r
			}
			first := say("first words")
			first.await("the request", func() bool { return first.sent("first words") })
			first.press("", "\x03", "\x03")
			output, _ := first.wait()
			checkNotice(t, strings.ReplaceAll(output, "\r", ""), "npm-plugin, tui-plugin")

			second := say("hello", "--model", "packaged/model")
			close(npm.open)
			second.await("the answer", func() bool { return strings.Contains(second.shown(), "packaged answer") })
			awaitCache(t, filepath.Join(h.Dir, ".cache/opencode"), "tui-plugin", 1)
			second.press("\x03", "\x03")
			_, _ = second.wait()

			say("").await("the interface's plugin", func() bool {
				_, err := os.Stat(filepath.Join(h.Project, "loaded-tui"))
				return err == nil
			})
		})
	}
}

func awaitInstall(t *testing.T, dir string) {
	t.Helper()
	awaitFiles(t, dir, func() bool {
		installed, _ := os.ReadDir(filepath.Join(dir, "node_modules"))
		return len(installed) > 0 && !strings.HasPrefix(installed[0].Name(), ".nav-pilot")
	})
}

// awaitCache waits until opencode's cache has this many packages of such names in their places.
func awaitCache(t *testing.T, dir, names string, packages int) {
	t.Helper()
	awaitFiles(t, dir, func() bool {
		installed, _ := doublestar.Glob(os.DirFS(dir), "**/node_modules/"+names+"/index.js")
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
