package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// Copilot is the real Copilot CLI, offline.
type Copilot struct{ program, cache string }

// NewCopilot returns the client that make clients installed.
func NewCopilot(t testing.TB) Copilot {
	t.Helper()
	dir := filepath.Join(toolsDir(t), "copilot")
	Need(t, "node", "install Node.js")
	program := Need(t, filepath.Join(dir, "node_modules", ".bin", "copilot"), "install npm, then run make clients")
	return Copilot{program, filepath.Join(dir, "cache", "pkg")}
}

// Command implements [Client].
func (c Copilot) Command(h *Home, baseURL, prompt string) (env, argv []string) {
	h.t.Helper()
	// The client unpacks itself into its cache, which takes longer than a test.
	// Only those files are shared: beside them it remembers each MCP server's tools.
	link := filepath.Join(h.Dir, ".cache", "copilot", "pkg")
	h.must(os.MkdirAll(c.cache, 0o700))
	h.must(os.MkdirAll(filepath.Dir(link), 0o700))
	if err := os.Symlink(c.cache, link); !os.IsExist(err) {
		h.must(err)
	}
	return []string{"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=scripted", "COPILOT_PROVIDER_BASE_URL=" + baseURL},
		[]string{c.program, "--allow-all-tools", "-p", prompt}
}

// Shell implements [Client].
func (Copilot) Shell(id, command string) Step {
	return Step{ID: id, Tool: "bash", Args: object{"command": command, "description": "Step " + id}}
}

// View implements [Client].
func (Copilot) View(id, path string) Step {
	return Step{ID: id, Tool: "view", Args: object{"path": path}}
}

// Create returns the call that writes a new file.
func (Copilot) Create(id, path, content string) Step {
	return Step{ID: id, Tool: "create", Args: object{"path": path, "file_text": content}}
}

// Edit returns the call that replaces text in a file.
func (Copilot) Edit(id, path, old, replacement string) Step {
	return Step{ID: id, Tool: "edit", Args: object{"path": path, "old_str": old, "new_str": replacement}}
}

// Task returns the call that runs a subagent. See [Script.Subagents].
func (Copilot) Task(id, prompt string) Step {
	return Step{ID: id, Tool: "task", Args: object{"agent_type": "general-purpose", "name": id, "description": "Step " + id, "prompt": prompt}}
}
