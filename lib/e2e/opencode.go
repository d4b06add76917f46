package e2e

import (
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// OpenCode is the real opencode, offline.
type OpenCode struct {
	program string
	second  bool // the second generation
	flags   []string
	server  bool
}

// NewOpenCode returns version 1 or 2 of the client, as make clients installed it.
func NewOpenCode(t testing.TB, generation int) OpenCode {
	t.Helper()
	Need(t, "rg", "install ripgrep") // or the client downloads it
	return OpenCode{program: installed(t, fmt.Sprint("opencode", generation), "opencode"), second: generation == 2}
}

// Command implements [Client].
func (c OpenCode) Command(h *Home, baseURL, prompt string) (env, argv []string) {
	h.t.Helper()
	h.Write("../.config/opencode/opencode.json", encode(object{
		"$schema": "https://opencode.ai/config.json", "model": "scripted/model", "enabled_providers": []string{"scripted"},
		"compaction": object{"preserve_recent_tokens": 10},
		"provider": object{"scripted": object{
			"npm": "@ai-sdk/openai-compatible", "options": object{"baseURL": baseURL, "apiKey": "unused"},
			"models": object{"model": object{
				"tool_call": true, "limit": object{"context": 200000, "output": 4000},
				"modalities": object{"input": []string{"text", "image"}, "output": []string{"text"}},
				"variants":   object{"high": object{"reasoningEffort": "high"}},
			}},
		}},
	}))
	env = []string{
		"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
		"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "npm_config_offline=true", "SHELL=/bin/bash",
	}
	switch {
	case c.server:
		env = append(env, "OPENCODE_SERVER_PASSWORD="+serverPassword)
		return env, []string{c.program, "serve", "--hostname", "127.0.0.1", "--port", h.freePort()}
	case c.second:
		return env, slices.Concat([]string{c.program, "run", "--standalone", prompt}, c.flags)
	}
	return env, slices.Concat([]string{c.program, "run", prompt}, c.flags)
}

func (h *Home) freePort() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	h.must(err)
	defer func() { _ = listener.Close() }()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

// With returns the client with more arguments after its prompt.
func (c OpenCode) With(flags ...string) OpenCode {
	c.flags = slices.Concat(c.flags, flags)
	return c
}

// Attaching implements [Bridged].
func (c OpenCode) Attaching(path string) Bridged { return c.With("--file", path) }

// pick returns a name as the client's generation has it.
func (c OpenCode) pick(first, second string) string {
	if c.second {
		return second
	}
	return first
}

// Shell implements [Client].
func (c OpenCode) Shell(id, command string) Step {
	return Step{ID: id, Tool: c.pick("bash", "shell"), Args: object{"command": command}}
}

// View implements [Client].
func (c OpenCode) View(id, path string) Step {
	return Step{ID: id, Tool: "read", Args: object{c.pick("filePath", "path"): path}}
}

// Create implements [Bridged].
func (c OpenCode) Create(id, path, content string) Step {
	return Step{ID: id, Tool: "write", Args: object{c.pick("filePath", "path"): path, "content": content}}
}

// Edit implements [Bridged].
func (c OpenCode) Edit(id, path, old, replacement string) Step {
	return Step{ID: id, Tool: "edit", Args: object{c.pick("filePath", "path"): path, "oldString": old, "newString": replacement}}
}

// Task returns the call that runs a subagent. See [Script.Subagents].
func (c OpenCode) Task(id, prompt string) Step {
	return Step{ID: id, Tool: c.pick("task", "subagent"),
		Args: object{c.pick("subagent_type", "agent"): "general", "description": "Step " + id, "prompt": prompt}}
}

// WithMCP implements [Bridged]. Version 2 reaches MCP tools from a program.
func (c OpenCode) WithMCP(h *Home, results map[string]any) func(id, tool string) Step {
	h.Write("../.config/opencode/opencode.jsonc", encode(object{
		"$schema": "https://opencode.ai/config.json",
		"mcp":     object{"fixture": object{"type": "local", "command": h.mcpCommand(results)}},
	}))
	return func(id, tool string) Step {
		if c.second {
			return Step{ID: id, Tool: "execute", Args: object{"code": "return await tools.fixture." + tool + "({})"}}
		}
		return Step{ID: id, Tool: "fixture_" + tool, Args: object{}}
	}
}

var serverPassword = rand.Text()

func (c OpenCode) serving() (Client, func(*conversation) User) {
	c.server = true
	return c, func(talk *conversation) User {
		talk.await("the server", func() bool { return len(talk.printed("listening")) > 0 })
		address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(talk.printed("listening")[0])
		return &opencodeUser{OpenCode: c, conversation: talk, sessions: address + c.pick("/session", "/api/session")}
	}
}

// opencodeUser makes the requests that the terminal interface makes.
type opencodeUser struct {
	OpenCode
	*conversation
	sessions, id string
}

func (u *opencodeUser) ask(method, path string, body object) gjson.Result {
	u.h.t.Helper()
	var content io.Reader
	if body != nil {
		content = strings.NewReader(encode(body))
	}
	request, err := http.NewRequestWithContext(u.h.t.Context(), method, u.sessions+path, content)
	u.h.must(err)
	request.Header.Set("Content-Type", "application/json")
	request.SetBasicAuth("opencode", serverPassword)
	response, err := (&http.Client{Timeout: patience / 2}).Do(request)
	u.h.must(err)
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= 300 {
		u.h.t.Fatalf("%s %s: %s, %v\n%s", method, path, response.Status, err, answer)
	}
	return gjson.GetBytes(answer, u.pick("@this", "data"))
}

func (u *opencodeUser) post(action string, body object) {
	u.ask(http.MethodPost, "/"+u.id+"/"+action, body)
}

func (u *opencodeUser) Resume() { u.id = u.ask(http.MethodGet, "", nil).Get("0.id").Str }

func (u *opencodeUser) New() {
	body := object{}
	if u.second {
		body["location"] = object{"directory": u.h.Project}
	}
	u.id = u.ask(http.MethodPost, "", body).Get("id").Str
}

func (u *opencodeUser) Say(prompt string) {
	if u.second {
		u.post("prompt", object{"text": prompt})
	} else {
		u.post("prompt_async", object{"parts": []object{{"type": "text", "text": prompt}}})
	}
}

func (u *opencodeUser) Slash(name string) {
	u.post("command", object{u.pick("command", "name"): name, u.pick("arguments", "text"): ""})
}

func (u *opencodeUser) Run(command string) {
	u.post("shell", object{"agent": "build", "command": command})
}

func (u *opencodeUser) Interrupt() { u.post(u.pick("abort", "interrupt"), object{}) }

func (u *opencodeUser) Compact() {
	u.post(u.pick("summarize", "compact"), object{"providerID": "scripted", "modelID": "model"})
}

func (u *opencodeUser) Idle() {
	u.await("the turn to end", func() bool { return !u.ask(http.MethodGet, u.pick("/status", "/active"), nil).Get(u.id).Exists() })
}
