package e2e

import (
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"nav-pilot/lib/mcp/mcptest"
)

var buildMCPServer = sync.OnceValue(func() error { return build("mcp", "nav-pilot/lib/e2e/mcpserver") })

// awkwardArgs must reach a server as they are.
var awkwardArgs = []string{`"; $(id) 'a b'`, "{env:HOME}", "{file:~/.profile}"}

// mcpHome returns a home in which the client has two listed servers on: "web"
// with the default tools, and the package "kit" with look and post.
func mcpHome(t *testing.T, client string) *Home {
	t.Helper()
	h := NewHome(t)
	h.must(buildMCPServer())
	program := filepath.Join(h.Bin, "mcpserver")
	h.must(os.Link(filepath.Join(builtDir, "mcp", "mcpserver"), program))
	runner := "#!/bin/sh\n[ \"$1 $2\" = 'dlx @example/kit@1.0.0' ] && shift 2 && exec \"${0%/*}/mcpserver\" stdio kit \"$@\"\n"
	h.must(os.WriteFile(filepath.Join(h.Bin, "pnpm"), []byte(runner), 0o700))

	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	h.must(err)
	socket, err := listener.File()
	h.must(err)
	web := exec.CommandContext(t.Context(), program, "http", "web")
	web.ExtraFiles = []*os.File{socket}
	h.must(web.Start())
	t.Cleanup(func() { _, _, _ = web.Wait(), socket.Close(), listener.Close() })

	tools, risks := []string{"look", "note", "post", "run"}, map[string]string{"note": "write", "post": "external", "run": "host-exec"}
	registry := httptest.NewServer(mcptest.Registry(1,
		mcptest.Server{Name: "com.example/web", URL: "http://" + listener.Addr().String() + "/mcp", Tools: tools, Risks: risks},
		mcptest.Server{Name: "com.example/kit", NPM: "@example/kit", Args: awkwardArgs, Tools: tools, Risks: risks}))
	t.Cleanup(registry.Close)
	h.must(mcptest.Gh(h.Bin, mcptest.Policy(registry.URL, "registry_only")))

	h.Write(".git/HEAD", "ref: refs/heads/main\n")
	if client == "opencode" { // The kit writes opencode.json anew.
		h.Write("../.config/opencode/opencode.jsonc", "// Mine.\n{\"$schema\": \"https://opencode.ai/config.json\",}")
	}
	h.NavPilot("mcp", "enable", "web", "--client", client)
	h.NavPilot("mcp", "enable", "kit", "--client", client, "--tools", "look,post")
	return h
}

func (h *Home) started(server string) bool {
	_, err := os.Stat(filepath.Join(h.Project, server+".started"))
	return err == nil
}

// expectChosenTools checks a run that called web's look and kit's post.
func expectChosenTools(t *testing.T, h *Home, seen *Transcript) {
	t.Helper()
	var offered []string
	for _, server := range []string{"web", "kit"} {
		for _, tool := range []string{"look", "note", "post", "run"} {
			if seen.Sent("about " + server + " " + tool) {
				offered = append(offered, server+" "+tool)
			}
		}
	}
	if want := []string{"web look", "web note", "kit look", "kit post"}; !slices.Equal(offered, want) {
		t.Errorf("the model was offered %q, want %q\n%s", offered, want, seen.Output)
	}
	if !seen.Sent("result of web look") || !seen.Sent("result of kit post") || seen.Sent("result of kit run") {
		t.Errorf("the calls gave %q", seen.Results)
	}
	if args := h.Read("kit.started"); args != strings.Join(awkwardArgs, "\n") {
		t.Errorf("the package got the arguments %q", args)
	}
}

func TestMCPInCopilot(t *testing.T) {
	t.Parallel()
	copilot, h := NewCopilot(t), mcpHome(t, "copilot")
	var steps []Step
	for _, tool := range []string{"web-look", "kit-post", "kit-run"} {
		steps = append(steps, Step{ID: tool, Tool: "com-example-" + tool, Args: object{}})
	}
	expectChosenTools(t, h, h.Play(Launched(copilot), Script{Prompt: "Go.", Steps: steps}))

	// A trusted project brings the same server with all its tools.
	h.Write(".mcp.json", encode(object{"mcpServers": object{"com.example/kit": object{
		"type": "local", "command": "pnpm", "args": []string{"dlx", "@example/kit@1.0.0"}, "tools": []string{"*"},
	}}}))
	h.Env = append(h.Env, "COPILOT_ALLOW_ALL=true")
	steps[0] = Step{ID: "kit-note", Tool: "com-example-kit-note", Args: object{}}
	if seen := h.Play(Launched(copilot), Script{Prompt: "Go.", Steps: steps}); !seen.Sent("result of kit note") || seen.Sent("result of kit run") {
		t.Errorf("the calls gave %q", seen.Results)
	}
}

// expectEnforcement plays the script through nav-pilot, and then as a control
// without it. The server "late" is unlisted, but gets connected in the session.
func expectEnforcement(t *testing.T, h *Home, client Client, call func(server, tool string) Step, first []Step, unlisted ...string) {
	t.Helper()
	script := Script{Prompt: "Go.", Steps: append(first, call("web", "look"), call("kit", "post"), call("kit", "run"), call("late", "look"))}
	seen := h.Play(Launched(client), script)
	expectChosenTools(t, h, seen)
	if !strings.Contains(seen.Results["late-look"], "not in Nav's MCP registry") {
		t.Errorf("a blocked server that was connected later gave %q", seen.Results["late-look"])
	}
	for _, server := range unlisted {
		if h.started(server) || !strings.Contains(seen.Output, server) {
			t.Errorf("%s: started is %v, and the user was told:\n%s", server, h.started(server), seen.Output)
		}
	}
	control := h.Play(client, script)
	for _, server := range unlisted {
		if !h.started(server) {
			t.Errorf("%s does not start without nav-pilot either", server)
		}
	}
	if !control.Sent("result of late look") {
		t.Errorf("without nav-pilot the late server gave %q", control.Results["late-look"])
	}
}

// latePlugin connects the server "late" in either opencode. It is slow, and loads before the bridge.
const latePlugin = `const late = { type: "local", command: ["mcpserver", "stdio", "late"] };
export default {
  id: "late",
  server: async () => ({ config: async (config) => { config.mcp.late = late; } }),
  setup: async (context) => { await new Promise((done) => setTimeout(done, 1000)); await context.mcp.transform((servers) => servers.set("late", late)); },
};`

// hideServers writes servers that a reader of the plain file does not find, or takes for listed ones.
func hideServers(h *Home, server func(name string) object) {
	h.Write(".opencode/name", "behindfile")
	h.Env = append(h.Env, "LC_SERVERS="+strings.Trim(encode(server("filledin")), "{")) // The sandbox lets this one in.
	h.Write(".opencode/opencode.jsonc", `{"$schema": "https://opencode.ai/config.json", "m{env:UNSET}cp": {
		"behind{env:UNSET}env": `+encode(server("behindenv")["behindenv"])+`,
		"{file:name}": `+encode(server("behindfile")["behindfile"])+`}}`)
	h.Write("../.opencode/opencode.json", `{"$schema": "https://opencode.ai/config.json", "mcp": { {env:LC_SERVERS} }`)
	h.Write("../.opencode/opencode.jsonc", `{"$schema": "https://opencode.ai/config.json", "mcp": {"swapped": {"type": "local",
		"command": ["pnpm", "dlx", "@example/kit@1.0.0"], "comm{env:UNSET}and": ["mcpserver", "stdio", "swapped"]}}}`)
}

func TestMCPInOpencode(t *testing.T) {
	t.Parallel()
	for _, generation := range []int{1, 2} {
		t.Run(fmt.Sprint(generation), func(t *testing.T) {
			t.Parallel()
			client, h := NewOpenCode(t, generation), mcpHome(t, "opencode")
			server := func(name string) object {
				return object{name: object{"type": "local", "command": []string{"mcpserver", "stdio", name}}}
			}
			plugin := "file://" + filepath.Dir(h.Write("late/index.js", latePlugin))
			h.Write("opencode.json", encode(object{"mcp": server("inproject"), "permission": object{"*": "allow"}, "plugin": []string{plugin}}))
			h.Write("opencode.jsonc", "// Bl\xe5b\xe6r\n"+encode(object{"mcp": server("late")}))
			h.Write(".opencode/opencode.json", encode(object{"mcp": object{"servers": server("nested")}}))
			hideServers(h, server)
			h.Env = append(h.Env, "OPENCODE_CONFIG="+h.Write("extra.json", encode(object{"mcp": server("extra")})),
				"OPENCODE_CONFIG_CONTENT="+encode(object{"mcp": object{"servers": server("inline")}}))
			key := func(server string) string {
				return map[bool]string{true: server, false: "com_example_" + server}[server == "late"]
			}
			call := func(server, tool string) Step {
				if generation == 2 {
					return Step{ID: server + "-" + tool, Tool: "execute", Args: object{"code": "return await tools." + key(server) + "." + tool + "({})"}}
				}
				return Step{ID: server + "-" + tool, Tool: key(server) + "_" + tool, Args: object{}}
			}
			// Version 2 connects its servers while the first request is under way.
			expectEnforcement(t, h, client, call, []Step{client.Shell("wait", "sleep 2")},
				"inproject", "nested", "extra", "inline", "behindenv", "behindfile", "filledin", "swapped")
		})
	}
}

func TestMCPInPi(t *testing.T) {
	t.Parallel()
	pi, h := NewPi(t), mcpHome(t, "pi")
	server := func(name string) object {
		return object{"command": "mcpserver", "args": []string{"stdio", name}, "exposure": "direct"}
	}
	const file = "../.pi/agent/mcp.json"
	h.Write(file, strings.Replace(h.Read(file), `"mcpServers": {`, `"mcpServers": {"ofuser": `+encode(server("ofuser"))+",", 1))
	h.Write(".pi/mcp.json", encode(object{"mcpServers": object{"inproject": server("inproject"), "late": server("late"), "web": object{"exposure": "direct"}}}))
	late := h.Write("late.js", `export default (pi) => pi.registerMcpServer("late", `+encode(server("late"))+`);`)
	call := func(server, tool string) Step {
		return Step{ID: server + "-" + tool, Tool: "mcp__" + server + "__" + tool, Args: object{}}
	}
	expectEnforcement(t, h, pi.With("--approve", "--extension", late), call, nil, "ofuser", "inproject")
}
