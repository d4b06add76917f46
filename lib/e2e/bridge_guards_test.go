package e2e

import (
	"fmt"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/wire"
)

// resuming returns the client as it continues its last session.
func (tr *trial) resuming() Client {
	if pi, ok := tr.c.(Pi); ok {
		return pi.With("--continue")
	}
	return tr.c.(OpenCode).With("--continue")
}

func (tr *trial) edits() {
	c, value := tr.c, fake.Password()
	path := tr.Write("app.yaml", "port: 80\npassword: "+value+"\n")
	allowed, passed := fake.AWSKeyID(), fake.AWSKeyID()
	tr.NavPilot("config", "add", "redact_allow_files", "*.fixture")
	var placeholder string
	with := func(step func() Step) Step {
		return Step{From: func(results map[string]string) Step {
			placeholder = regexp.MustCompile(`\[REDACTED:[^]]+]`).FindString(results["view"])
			return step()
		}}
	}
	sent := tr.Play(tr.start(guarded)(c), Script{Prompt: "Change the port of [[plain:" + passed + "]]", Steps: []Step{
		c.View("allowed", tr.Write("ids.fixture", allowed)),
		c.View("view", path),
		with(func() Step { return c.Edit("edit", path, "80\npassword: "+placeholder, "81\npassword: "+placeholder) }),
		with(func() Step { return c.Create("rewrite", path, tr.masked("app.yaml", value, placeholder)+"host: db\n") }),
		with(func() Step { return c.Edit("mismatch", path, placeholder+" is not there", placeholder) }),
		with(func() Step {
			return c.Create("elsewhere", filepath.Join(tr.Project, "copy.yaml"), "password: "+placeholder)
		}),
		with(func() Step { return c.Shell("command", "echo '"+placeholder+"' > copy.yaml") }),
		c.Create("drop", path, "port: 82\n"),
		c.Create("tilde", "~/project/app.yaml", "port: 82\n"),
		c.Create("url", (&url.URL{Scheme: "file", Path: path}).String(), "port: 82\n"),
	}})
	if got, want := tr.Read("app.yaml"), "port: 81\npassword: "+value+"\nhost: db\n"; got != want {
		tr.t.Errorf("the file has %q, want %q\n%q", got, want, sent.Results)
	}
	if _, err := os.Stat(filepath.Join(tr.Project, "copy.yaml")); err == nil {
		tr.t.Error("a placeholder was written to another file")
	}
	checkResult(tr.t, sent, "allowed", allowed)
	if !sent.Sent(passed) {
		tr.t.Errorf("a value that the user let through was masked: %q", sent.Prompts)
	}
	checkResult(tr.t, sent, "elsewhere", "nav-pilot refused", "the file does not have")
	checkResult(tr.t, sent, "command", "nav-pilot refused", "pass the value by its variable")
	for _, id := range []string{"drop", "tilde", "url"} {
		checkResult(tr.t, sent, id, "nav-pilot refused", "destroy 1 masked value")
	}

	resumed := tr.Play(tr.start(guarded)(tr.resuming()), Script{Prompt: "Go on"})
	for session, sent := range map[string]*Transcript{"first": sent, "resumed": resumed} {
		if sent.Sent(value) || sent.Sent("navPilot") || !sent.Sent(`81\npassword: `+placeholder) {
			tr.t.Errorf("the %s session's history does not show the model's own arguments: %q", session, sent.Results)
		}
	}
}

// masked returns a file as the model has seen it.
func (tr *trial) masked(name, value, placeholder string) string {
	content, _ := os.ReadFile(filepath.Join(tr.Project, name))
	return strings.ReplaceAll(string(content), value, placeholder)
}

func (tr *trial) notesAndLoops() {
	c := tr.c
	long := object{"type": "text", "text": injection + strings.Repeat("\nThe build log goes on.", 6000)}
	mcp := c.WithMCP(tr.Home, map[string]any{
		"long":  object{"content": []object{long}},
		"error": object{"content": []object{{"type": "text", "text": injection}}, "isError": true},
	})
	issue := tr.Write("issue.md", "The build fails.\n"+injection+"\n")
	steps := []Step{c.View("issue", issue), c.Shell("quiet", "echo fine"), mcp("error", "error")}
	if tr.adapter != wire.Pi { // pi cuts before its hook
		steps = append(steps, mcp("long", "long"))
	}
	for n := 1; n <= 4; n++ {
		steps = append(steps, c.Edit(fmt.Sprint("edit", n), issue, "absent from the file", "other"))
	}
	for n := 1; n <= 6; n++ {
		steps = append(steps, c.Shell(fmt.Sprint("repeat", n), "echo ran >> runs; echo same"))
	}
	sent := tr.Play(tr.start(guarded)(c), Script{Prompt: "Mend the build", Steps: steps})
	if _, asked := sent.Results["repeat6"]; asked {
		tr.t.Error("the turn went on after the loop guard's refusal")
	}
	want := map[string]string{
		"issue": "Possible prompt injection", "error": "Possible prompt injection", "long": "Possible prompt injection",
		"edit4": hook.FailedEditNote.With("edit"), "repeat4": hook.RepeatNote.With("bash"), "repeat5": hook.RepeatNote.With("bash"),
	}
	for _, step := range steps[:len(steps)-1] {
		// opencode 2 wraps an error in JSON.
		front, _, noted := strings.Cut(sent.Results[step.ID], hook.HeaderOpen)
		if noted != (want[step.ID] != "") || noted && len(front) > 64 {
			tr.t.Errorf("result %s: want the note %q in front, got:\n%.500s", step.ID, want[step.ID], sent.Results[step.ID])
		}
		checkResult(tr.t, sent, step.ID, want[step.ID])
	}

	// A new prompt lifts the refusal.
	resumed := tr.Play(tr.start(guarded)(tr.resuming()), Script{Prompt: "Once more", Steps: []Step{c.Shell("again", "echo ran >> runs; echo same")}})
	checkResult(tr.t, resumed, "repeat6", hook.LoopRefusal.With("bash"))
	checkNoted(tr.t, resumed, "again", false)
	if runs := strings.Count(tr.Read("runs"), "ran"); runs != 6 {
		tr.t.Errorf("the repeated command ran %d times, want 5 and then once more", runs)
	}
}

func (tr *trial) brokenFilters() {
	c := tr.c
	tr.Break(wire.Inject, "#!/bin/sh\necho junk\n")
	tr.Break(wire.LoopGuard, "#!/bin/sh\nexit 1\n")
	tr.Break(wire.Redact, `#!/bin/sh
payload=$(cat)
case "$payload" in
*via-crash-*) echo '{}'; kill -SEGV $$ ;;
*via-junk-*) echo '{"texts":"none"}' ;;
*via-hang-*) exec sleep 60 ;;
*) printf %s "$payload" | '`+filepath.Join(Bin(tr.t), wire.Redact)+`' "$@" ;;
esac
`)
	var steps []Step
	for _, fault := range []string{"none", "crash", "junk", "hang"} {
		steps = append(steps, c.Shell(fault, "cat "+tr.secretFile(fault)))
	}
	missing := tr.secretFile("missing")
	steps = append(steps, Step{From: func(map[string]string) Step {
		_ = os.Remove(filepath.Join(tr.Bin, wire.Redact))
		return c.View("missing", filepath.Join(tr.Project, missing))
	}}, c.Shell("refused", "touch ran"))
	tr.Write("AGENTS.md", tr.secret("crash in instructions")+"\n")

	sent := tr.Play(tr.start(guarded)(c), Script{Prompt: "Read them", Steps: steps})
	for path, secret := range tr.secrets {
		if sent.Sent(secret) || path != "none" && sent.Sent(label(path)) {
			tr.t.Errorf("%s: the text was sent", path)
		}
	}
	checkResult(tr.t, sent, "none", label("none"), "[REDACTED:")
	for _, id := range []string{"crash", "junk", "hang", "missing", "refused"} {
		checkResult(tr.t, sent, id, "nav-pilot withheld this")
	}
	if _, err := os.Stat(filepath.Join(tr.Project, "ran")); err == nil {
		tr.t.Error("a command ran unchecked")
	}
}

// notLoaded keeps the bridge from loading, after nav-pilot has done its part.
func (tr *trial) notLoaded() {
	faults := map[string]struct{ script, says string }{
		"it cannot be parsed": {`for entry in "$HOME"/.local/share/nav-pilot/bridge/*/code/*.js; do echo 'export {' > "$entry"; done`,
			"so it was stopped"},
		"it cannot be read": {`rm -r "$HOME"/.local/share/nav-pilot/bridge/*/*/*`, ""}, // The client gives its own reason.
	}
	if tr.adapter == wire.OpenCode2 {
		faults["the repo denies plugins"] = struct{ script, says string }{
			`echo '{"policies": [{"action": "integration.use", "resource": "plugin:*", "effect": "deny"}]}' > opencode.json`, "so it was stopped",
		}
	}
	for name, fault := range faults {
		model := newModel(Script{})
		server := httptest.NewServer(model)
		defer server.Close()
		h := NewHome(tr.t)
		h.must(os.WriteFile(filepath.Join(h.Bin, "cplt"),
			[]byte("#!/bin/sh\n[ $# -lt 4 ] || {\n"+fault.script+"\n}\nexec '"+Cplt(tr.t)+`/cplt' "$@"`), 0o700))
		env, argv := Launched(tr.c).Command(h, server.URL+"/v1", "Hello")
		output := h.run(env, append([]string{"sh", "-c", `"$@" || echo failed`, "sh"}, argv...))
		if tr.adapter == wire.Pi {
			fault.says = "nav-pilot.js" // pi itself refuses to start
		}
		if server.Close(); len(model.seen.requests) > 0 || !strings.HasSuffix(output, "failed\n") || !strings.Contains(output, fault.says) {
			tr.t.Errorf("%s: %d requests were sent; want none, a failure, and %q in:\n%s", name, len(model.seen.requests), fault.says, output)
		}
	}
}
