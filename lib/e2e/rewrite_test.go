package e2e

import (
	"strings"
	"testing"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/redact"
)

// patching is Copilot CLI with a model that gets apply_patch in place of edit and create.
type patching struct{ Copilot }

func (c patching) Command(h *Home, baseURL, prompt string) (env, argv []string) {
	env, argv = c.Copilot.Command(h, baseURL, prompt)
	return append(env, "COPILOT_MODEL=gpt-6-sol"), argv
}

func TestCopilotCannotDestroyAMaskedValue(t *testing.T) {
	h, c := guardedCopilot(t)
	password := fake.Password()
	before := "PORT=80\nDB_PASSWORD=" + password + "\n"
	path := h.Write(".env", before)
	masked, _ := redact.New(redact.Options{KeyFile: h.Dir + "/.local/share/nav-pilot/key/tag.key"}).Mask([]byte(before))
	line := strings.Split(string(masked), "\n")[1]

	sent := h.Play(c, Script{Prompt: "go", Steps: []Step{
		c.View("read", path),
		c.Create("create", path, string(masked)),
		c.Edit("edit", path, "PORT=80", "PORT=80\n"+line),
		c.Shell("heredoc", "cat > .env <<'EOF'\n"+string(masked)+"EOF"),
		c.Shell("stars", "echo 'DB_PASSWORD=******' > .env"),
		c.Edit("small", path, "PORT=80", "PORT=81"),
		c.Shell("append", "echo DEBUG=1 >> .env"),
	}})

	checkResult(t, sent, "read", line)
	for _, id := range []string{"create", "edit", "heredoc", "stars"} {
		checkResult(t, sent, id, "nav-pilot refused this call", "small edit")
	}
	patch := func(id, body string) Step {
		return Step{ID: id, Tool: "apply_patch", Input: "*** Begin Patch\n" + body + "\n*** End Patch\n"}
	}
	patched := h.Play(patching{c}, Script{Prompt: "go", Steps: []Step{
		patch("copy", "*** Update File: .env\n@@\n PORT=81\n+"+line),
		patch("replace", "*** Delete File: .env\n*** Add File: .env\n+PORT=82"),
		patch("small", "*** Update File: .env\n@@\n-PORT=81\n+PORT=82"),
	}})
	checkResult(t, patched, "copy", "nav-pilot refused this call")
	checkResult(t, patched, "replace", "nav-pilot refused this call")

	if got, want := h.Read(".env"), "PORT=82\nDB_PASSWORD="+password+"\nDEBUG=1\n"; got != want || sent.Sent(password) {
		t.Errorf("the file is now %q, and the value was sent: %v", got, sent.Sent(password))
	}
}
