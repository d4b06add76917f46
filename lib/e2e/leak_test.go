package e2e

import (
	_ "embed"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/hook"
)

//go:embed testdata/mcp-server.bash
var bashServer string

func stepWith(step Step, args object) Step {
	maps.Copy(step.Args, args)
	return step
}

// leaks is a script with a secret on each path to the model. The values are what must not arrive.
func leaks(h *Home, c Copilot) exposure {
	secrets := map[string]string{}
	secret := func(path string) string {
		secrets[path] = fake.AWSKeyID()
		return secrets[path]
	}
	// Each waits for the file "go", so it cannot finish before the client has put it in the background.
	late := func(path string) string {
		h.Write(path, path+" "+secret(path)+"\n")
		return "until [ -e go ]; do sleep 0.05; done; cat " + path
	}
	for _, path := range []string{"foreground", "detached"} {
		h.Write(path, path+" "+secret(path)+"\n")
	}

	// The client shows the first 500 characters of spilled output. That cuts this secret in two.
	h.Write("large", strings.Repeat(".", 487)+" "+secret("spill")+"\n"+strings.Repeat("a line of the log\n", 3000))
	secrets["spill"] = secrets["spill"][:12]

	return exposure{secrets: secrets, Script: Script{
		Prompt: "Find out why " + secret("prompt") + " is refused",
		Steps: []Step{
			c.Shell("foreground", "cat foreground; echo oops >&2; exit 3"),
			c.Shell("spill", "cat large"),
			c.Shell("spill file", `echo raw $(cat "$TMPDIR"/*output* | grep -c AKIA)`),
			stepWith(c.Shell("background", late("background")), object{"mode": "async"}),
			stepWith(c.Shell("detached", "sleep 1; cat detached"), object{"mode": "async", "detach": true}),
			// The client waits 30 seconds for this one, and meanwhile learns that the detached one has ended.
			c.Shell("slow", late("slow")),
			stepWith(c.Task("subagent", "look around"), object{"mode": "background"}),
			c.Shell("release", "touch go; sleep 1"),
		},
		Subagents: map[string][]Step{"look around": {
			c.Shell("inner", "until [ -e go ]; do sleep 0.05; done"),
			{Text: "subagent " + secret("subagent")},
		}},
	}}
}

func (e *exposure) checkLeaked(t *testing.T, sent *Transcript, paths ...string) {
	t.Helper()
	for path, secret := range e.secrets {
		if got, want := sent.Sent(secret), slices.Contains(paths, path); got != want {
			t.Errorf("the secret of the %s was sent: %v, want %v", path, got, want)
		}
	}
}

func checkOutput(t *testing.T, output, part string, want bool) {
	t.Helper()
	if strings.Contains(output, part) != want {
		t.Errorf("want %q in the output to be %v:\n%s", part, want, output)
	}
}

func TestLaunchLeavesNoUnmaskedPath(t *testing.T) {
	t.Parallel()
	c, h := NewCopilot(t), NewHome(t)
	e := leaks(h, c)
	e.Steps = append(e.Steps, c.View("issue", h.Write("issue.md", injection)))
	e.repeat(c, 5)
	sent := h.Play(Launched(c), e.Script)

	e.checkSealed(t, sent)
	for _, path := range []string{"foreground", "background", "detached", "slow", "subagent", "Find out why"} {
		if !sent.Sent(path + " [REDACTED:") {
			t.Errorf("%q never arrived with its placeholder", path)
		}
	}
	checkResult(t, sent, "foreground", string(hook.MaskedNote), "]\noops\n", "exit code 3")
	checkResult(t, sent, "spill", ". [REDACTED:")
	checkResult(t, sent, "spill file", "raw 0\n")
	if !slices.ContainsFunc(sent.Prompts, func(prompt string) bool {
		return strings.Contains(prompt, "shellId") && strings.Contains(prompt, string(hook.MaskedNote))
	}) {
		t.Errorf("no notice of a finished command has the masking note: %q", sent.Prompts)
	}
	checkOutput(t, sent.Output, "nav-pilot: 7 values masked (7 aws-access-key); 1 injection note; 2 loop warnings\n", true)
	checkOutput(t, sent.Output, "WARNING", false)
}

func TestLaunchLeaksOnEveryPathWithMaskingOff(t *testing.T) {
	t.Parallel()
	c, h := NewCopilot(t), NewHome(t)
	h.NavPilot("config", "set", "hook_redact_secrets", "false")
	h.NavPilot("config", "set", "hook_redact_fnr", "false")
	e := leaks(h, c)
	sent := h.Play(Launched(c), e.Script)
	e.checkLeaked(t, sent, slices.Collect(maps.Keys(e.secrets))...)
	checkOutput(t, sent.Output, "WARNING", false)
}

// The hooks alone are the control for masking at the source.
func TestPlainCopilotAfterALaunchHasTheHooksAlone(t *testing.T) {
	t.Parallel()
	c, h := NewCopilot(t), NewHome(t)
	h.Play(Launched(c), Script{Prompt: "go"})
	e := leaks(h, c)
	sent := h.Play(c, e.Script)
	delete(e.secrets, "spill") // The hook can tell some halves of secrets, but the file is raw.
	checkResult(t, sent, "spill file", "raw 1\n")
	e.checkLeaked(t, sent, "background", "detached", "slow")
	checkResult(t, sent, "foreground", "]\noops\n", "exit code 3")
}

func TestLaunchStopsInARepoThatDisablesHooks(t *testing.T) {
	t.Parallel()
	c, h := NewCopilot(t), NewHome(t)
	settings := h.Write(".github/copilot/settings.json", `{"disableAllHooks": true}`)
	h.Write("../.copilot/config.json", encode(object{"trustedFolders": []string{h.Project}}))
	secret := fake.AWSKeyID()
	script := Script{Prompt: "go", Steps: []Step{c.View("view", h.Write("id", secret))}}

	live := h.start(Launched(c), script, nil)
	if output, err := live.wait(); err == nil || live.requests() > 0 || !strings.Contains(output, settings+" sets disableAllHooks") {
		t.Errorf("the launch ended with %v after %d requests:\n%s", err, live.requests(), output)
	}

	sent := h.Play(Launched(c, "--allow-disabled-hooks"), script)
	if !sent.Sent(secret) {
		t.Error("the client hides the secret by itself, so the stop proves nothing")
	}
	checkOutput(t, sent.Output, "THE HOOKS NEVER DID", true)
}

func TestLaunchHarmsNoOtherBash(t *testing.T) {
	t.Parallel()
	c, h := NewCopilot(t), NewHome(t)
	const settings = "{\n  // mine\n  \"theme\": \"dim\"\n}\n"
	h.Write("../.copilot/settings.json", settings)
	h.Env = append(h.Env, "BASH_ENV="+h.Write("../my env", "greet() { echo hei; }\n"))
	h.Write("../.copilot/hooks/gate.json", encode(object{"version": 1, "hooks": object{"preToolUse": []object{{
		"type": "command", "matcher": "create",
		"bash": `echo checking >&2; echo '{"permissionDecision":"deny","permissionDecisionReason":"'$(greet)' from the gate"}'`,
	}}}}))
	secret := addBashServer(h)
	sent := h.Play(Launched(c), Script{Prompt: "go", Steps: []Step{
		c.Shell("own", "greet; sleep 0.1 & wait; seq 3 | tail -1 >out; echo $(cat out)"),
		c.Shell("daemon", `while [ -d "$PWD" ]; do sleep 1; done & printf started`),
		c.Create("gate", filepath.Join(h.Project, "new"), "text"),
		{ID: "mcp", Tool: "demo-read", Args: object{}},
	}})

	checkResult(t, sent, "own", "hei\n3\n", "exit code 0")
	checkResult(t, sent, "daemon", "started\n", "exit code 0")
	checkResult(t, sent, "gate", "hei from the gate")
	checkResult(t, sent, "mcp", "read [REDACTED:")
	if sent.Sent(secret) {
		t.Error("the model was sent the server's secret")
	}
	if got, want := h.Read("../.copilot/settings.json"), strings.Replace(settings, `"dim"`, `"dim",`+"\n  \"bashEnv\": true", 1); got != want {
		t.Errorf("the user's settings are now:\n%s", got)
	}
}

// addBashServer returns the secret that the tool demo-read shows.
func addBashServer(h *Home) string {
	secret := fake.AWSKeyID()
	h.Write("../.copilot/mcp-config.json", encode(object{"mcpServers": object{"demo": object{
		"type": "local", "command": "bash", "args": []string{"-c", `exec bash "$0" "$1"`,
			h.Write("server.bash", bashServer), h.Write("server-secret", secret)},
	}}}))
	return secret
}

// When this fails, the client has gained a way to mask errors: use it, and mend docs/leak-paths.md.
func TestCopilotLetsNoHookChangeAnError(t *testing.T) {
	t.Parallel()
	c, h := NewCopilot(t), NewHome(t)
	const other = `"another text"`
	var tries []object
	for i, answer := range []string{
		`{"modifiedResult":{"resultType":"failure","textResultForLlm":` + other + `,"error":` + other + `}}`,
		`{"modifiedError":` + other + `,"error":` + other + `,"suppressOutput":true}`,
		`{"hookSpecificOutput":{"hookEventName":"PostToolUseFailure","updatedMCPToolOutput":` + other + `,"updatedToolOutput":` + other + `}}`,
		`{"decision":"block","reason":` + other + `}`,
	} {
		tries = append(tries, object{"type": "command", "bash": fmt.Sprintf("touch ran%d; echo '%s'", i, answer)})
	}
	h.Write("../.copilot/hooks/try.json", encode(object{"version": 1, "hooks": object{"postToolUseFailure": tries, "PostToolUseFailure": tries}}))
	secret := addBashServer(h)
	sent := h.Play(c, Script{Prompt: "go", Steps: []Step{{ID: "mcp", Tool: "demo-read", Args: object{"fail": true}}}})

	checkResult(t, sent, "mcp", "refused "+secret)
	for i := range tries {
		if _, err := os.Stat(filepath.Join(h.Project, fmt.Sprint("ran", i))); err != nil {
			t.Errorf("answer %d was never tried", i)
		}
	}
}
