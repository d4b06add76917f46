package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Pi is the real pi, offline.
type Pi struct {
	program, node string
	flags         []string
	server        bool
}

// NewPi returns the client that make clients installed.
func NewPi(t testing.TB) Pi {
	t.Helper()
	return Pi{program: installed(t, "pi", "pi"), node: Node(t)}
}

// Command implements [Client].
func (c Pi) Command(h *Home, baseURL, prompt string) (env, argv []string) {
	h.t.Helper()
	h.Write("../.pi/agent/models.json", encode(object{"providers": object{"scripted": object{
		"baseUrl": baseURL, "api": "openai-completions", "apiKey": "unused",
		"models": []object{{"id": "model", "input": []string{"text", "image"}, "contextWindow": 200000, "reasoning": true}},
	}}}))
	h.Write("../.pi/agent/settings.json", encode(object{
		"defaultProvider": "scripted", "defaultModel": "model", "compaction": object{"keepRecentTokens": 10},
	}))
	path := strings.Join([]string{h.Bin, filepath.Dir(c.node), os.Getenv("PATH")}, string(filepath.ListSeparator))
	env = []string{"PI_OFFLINE=1", "PI_TELEMETRY=0", "PATH=" + path}
	if c.server {
		return env, []string{c.program, "--mode", "rpc", "--continue"}
	}
	return env, slices.Concat([]string{c.program}, c.flags, []string{"-p", prompt})
}

// With returns the client with more arguments before its prompt.
func (c Pi) With(flags ...string) Pi {
	c.flags = slices.Concat(c.flags, flags)
	return c
}

// Attaching implements [Bridged].
func (c Pi) Attaching(path string) Bridged { return c.With("@" + path) }

// Shell implements [Client].
func (Pi) Shell(id, command string) Step {
	return Step{ID: id, Tool: "bash", Args: object{"command": command}}
}

// View implements [Client].
func (Pi) View(id, path string) Step { return Step{ID: id, Tool: "read", Args: object{"path": path}} }

// Create implements [Bridged].
func (Pi) Create(id, path, content string) Step {
	return Step{ID: id, Tool: "write", Args: object{"path": path, "content": content}}
}

// Edit implements [Bridged].
func (Pi) Edit(id, path, old, replacement string) Step {
	return Step{ID: id, Tool: "edit", Args: object{"path": path, "edits": []object{{"oldText": old, "newText": replacement}}}}
}

// WithMCP implements [Bridged]. Programs reach the same tools in the server "scripted".
func (Pi) WithMCP(h *Home, results map[string]any) func(id, tool string) Step {
	argv := h.mcpCommand(results)
	h.Write("../.pi/agent/mcp.json", encode(object{"mcpServers": object{
		"fixture":  object{"command": argv[0], "args": argv[1:], "exposure": "direct"},
		"scripted": object{"command": argv[0], "args": argv[1:]},
	}}))
	return func(id, tool string) Step { return Step{ID: id, Tool: "mcp__fixture__" + tool, Args: object{}} }
}

func (c Pi) serving() (Client, func(*conversation) User) {
	c.server = true
	return c, func(talk *conversation) User { return &piUser{conversation: talk} }
}

// piUser speaks pi's RPC, whose commands are those of the terminal interface.
type piUser struct {
	*conversation
	asked int
}

func (u *piUser) ask(kind string, command object) string {
	u.h.t.Helper()
	u.asked++
	command["type"], command["id"] = kind, fmt.Sprint(u.asked)
	_, err := fmt.Fprintln(u.stdin, encode(command))
	u.h.must(err)
	mark := fmt.Sprintf(`"id":"%d","type":"response"`, u.asked)
	u.await("the answer to "+kind, func() bool { return len(u.printed(mark)) > 0 })
	answer := u.printed(mark)[0]
	if !strings.Contains(answer, `"success":true`) {
		u.h.t.Fatalf("%s: %s", kind, answer)
	}
	return answer
}

func (u *piUser) Resume()            {} // It starts with --continue.
func (u *piUser) New()               { u.ask("new_session", object{}) }
func (u *piUser) Say(prompt string)  { u.ask("prompt", object{"message": prompt}) }
func (u *piUser) Slash(name string)  { u.Say("/" + name) }
func (u *piUser) Run(command string) { u.ask("bash", object{"command": command}) }
func (u *piUser) Interrupt()         { u.ask("abort", object{}) }
func (u *piUser) Compact()           { u.ask("compact", object{}) }

func (u *piUser) Idle() {
	u.await("the turn to end", func() bool { return strings.Contains(u.ask("get_state", object{}), `"isStreaming":false`) })
}
