package e2e

import (
	"bufio"
	"context"
	_ "embed"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Bridged is a client that runs the filters through the bridge: opencode or pi.
type Bridged interface {
	Client

	// Create and Edit return the client's own calls for writing a file and replacing text in it.
	Create(id, path, content string) Step
	Edit(id, path, old, replacement string) Step

	// WithMCP gives the client an MCP server whose tools have these results, and
	// returns a function that makes the call of one.
	WithMCP(h *Home, results map[string]any) func(id, tool string) Step

	// Attaching returns the client with a file attached to its prompt.
	Attaching(path string) Bridged

	// serving returns the client as its own terminal interface uses it, and the way to drive it then.
	serving() (Client, func(*conversation) User)
}

// User does what a person does in a client's terminal interface.
type User interface {
	// Resume takes up the project's one session, and New starts another.
	Resume()
	New()

	// Say sends a prompt, and Slash a custom command. Neither waits for the answer.
	Say(prompt string)
	Slash(name string)

	// Run runs a command as with "!".
	Run(command string)

	Interrupt()
	Compact()

	// Idle waits until the client has finished its turn.
	Idle()
}

// Node returns the Node.js that make clients installed, which is new enough for pi.
func Node(t testing.TB) string {
	t.Helper()
	return installed(t, "node", "node")
}

func installed(t testing.TB, folder, program string) string {
	t.Helper()
	return Need(t, filepath.Join(toolsDir(t), folder, "node_modules", ".bin", program), "install npm, then run make clients")
}

//go:embed testdata/mcp.mjs
var mcpServer string

// mcpCommand writes an MCP server into the project, where the sandbox shows it.
func (h *Home) mcpCommand(results map[string]any) []string {
	return []string{Node(h.t), h.Write(".mcp/server.mjs", mcpServer), h.Write(".mcp/results.json", encode(results))}
}

// conversation is a client that is running.
type conversation struct {
	h     *Home
	model *model
	stdin io.Writer

	mutex sync.Mutex
	lines []string // of its output
}

// Converse starts a client that stays up, lets act use it, and then stops it.
// wrap may put it in the hands of nav-pilot.
func (h *Home) Converse(client Bridged, wrap func(Client) Client, script Script, act func(User, *Progress)) *Transcript {
	h.t.Helper()
	c := &conversation{h: h, model: newModel(script)}
	server := httptest.NewServer(c.model)
	defer server.Close()
	serving, userOf := client.serving()
	env, argv := wrap(serving).Command(h, server.URL+"/v1", "")

	ctx, cancel := context.WithTimeout(h.t.Context(), patience)
	defer cancel()
	output, sink, err := os.Pipe()
	h.must(err)
	defer func() { _ = output.Close() }()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = h.Project, slices.Concat(h.Env, env), sink, sink
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	c.stdin, err = cmd.StdinPipe()
	h.must(err)
	h.must(cmd.Start())
	_ = sink.Close()
	defer func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	}()
	go c.collect(output)

	act(userOf(c), &Progress{c})
	c.model.mutex.Lock()
	defer c.model.mutex.Unlock()
	seen := c.model.seen
	return &seen
}

func (c *conversation) collect(output io.Reader) {
	lines := bufio.NewScanner(output)
	for lines.Buffer(nil, 64<<20); lines.Scan(); {
		c.mutex.Lock()
		c.lines = append(c.lines, lines.Text())
		c.mutex.Unlock()
	}
}

// printed returns the lines of output that hold the text.
func (c *conversation) printed(text string) []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(c.lines), func(line string) bool { return !strings.Contains(line, text) })
}

func (c *conversation) await(what string, done func() bool) {
	c.h.t.Helper()
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience/2 {
			c.h.t.Fatalf("gave up waiting for %s:\n%s", what, strings.Join(c.printed(""), "\n"))
		}
	}
}

// Progress waits for things to happen in a conversation.
type Progress struct{ c *conversation }

// AwaitFile waits for a file in the project.
func (p *Progress) AwaitFile(name string) {
	p.c.await(name, func() bool {
		_, err := os.Stat(filepath.Join(p.c.h.Project, name))
		return err == nil
	})
}

// AwaitRequest does something, and then waits for a new request that holds the text.
func (p *Progress) AwaitRequest(text string, do func()) {
	requests := func() []string {
		p.c.model.mutex.Lock()
		defer p.c.model.mutex.Unlock()
		return p.c.model.seen.requests
	}
	earlier := len(requests())
	do()
	p.c.await("a request with "+text, func() bool { return strings.Contains(strings.Join(requests()[earlier:], ""), text) })
}
