package e2e

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"nav-pilot/corpus/fake"
)

// inShell is a client started from a shell with more variables.
type inShell struct {
	Client
	env []string
}

func (c inShell) Command(h *Home, baseURL, prompt string) (env, argv []string) {
	env, argv = c.Client.Command(h, baseURL, prompt)
	return append(env, c.env...), argv
}

// counter is a loopback server that only counts its requests.
func counter(t *testing.T) (url string, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(http.StatusNotFound)
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

// sentValue reports whether a request had a field with just that value.
func sentValue(sent *Transcript, value string) bool { return sent.Sent("\x00" + value + "\x00") }

func eachOpencode(t *testing.T, test func(t *testing.T, h *Home, c OpenCode)) {
	t.Parallel()
	for generation, name := range []string{"1", "2"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, NewHome(t), NewOpenCode(t, generation+1))
		})
	}
}

func TestLaunchOfOpencode(t *testing.T) {
	eachOpencode(t, func(t *testing.T, h *Home, c OpenCode) {
		registry, installs := counter(t)
		collector, exports := counter(t)
		secret := fake.AWSKeyID()
		h.Write(".opencode/commands/hello.md", "Say hello")
		h.Write("rules.md", "The user's own instructions.")
		own := h.Write("../.config/opencode/skills/own/notes.md", "in the config folder\n")
		shell := inShell{c, []string{
			"npm_config_offline=false", "npm_config_registry=" + registry, "OTEL_EXPORTER_OTLP_ENDPOINT=" + collector,
			`OPENCODE_CONFIG_CONTENT={"instructions": ["rules.md"], /* mine */ "agent": {"build": {"prompt": "The user's own prompt."}},}`,
		}}
		sent := h.Play(Launched(shell, "--model", "scripted/model", "--effort", "high", "--log-level", "error"), Script{Prompt: "go", Steps: []Step{
			c.Shell("shell", "cat "+filepath.Base(h.Write("id", secret))),
			c.View("read", own),
			c.Edit("edit", own, "config", "changed"),
		}})

		checkResult(t, sent, "shell", "[REDACTED:")
		checkResult(t, sent, "read", "in the config folder")
		if result := strings.ToLower(sent.Results["edit"]); !strings.Contains(result, "rule") && !strings.Contains(result, "permission") ||
			strings.Contains(result, "read-only") {
			t.Errorf("the edit was not refused by opencode's own rules: %s", result)
		}
		if sent.Sent(secret) || !sentValue(sent, "high") || !sent.Sent("The user's own prompt.") {
			t.Errorf("sent the secret: %v, the effort: %v, the user's prompt: %v", sent.Sent(secret),
				sentValue(sent, "high"), sent.Sent("The user's own prompt."))
		}
		if installs.Load()+exports.Load() > 0 {
			t.Errorf("%d requests went to npm's registry, and %d to the collector", installs.Load(), exports.Load())
		}
		if !strings.Contains(sent.Output, "nav-pilot: 1 value masked") || strings.Contains(sent.Output, "nav-pilot: warning: the client") {
			t.Errorf("want the line of counts, and no warning:\n%s", sent.Output)
		}
	})
}

func TestLaunchOfOpencodeHeldBack(t *testing.T) {
	eachOpencode(t, func(t *testing.T, h *Home, c OpenCode) {
		h.NavPilot("config", "set", "autonomy", "conservative")
		h.Write("opencode.json", `{"permission": {"external_directory": "deny"}}`)
		sent := h.Play(Launched(c, "--mode", "plan"), Script{Prompt: "go", Steps: []Step{
			c.View("read", h.Write("../.config/opencode/notes.md", "in the config folder\n")),
			c.Shell("shell", "touch ran"),
		}})
		if sent.Sent("in the config folder") || !sent.Sent("Plan mode") {
			t.Errorf("sent the denied file: %v, plan mode: %v", sent.Sent("in the config folder"), sent.Sent("Plan mode"))
		}
		if ran, _ := filepath.Glob(filepath.Join(h.Project, "ran")); ran != nil {
			t.Error("a command ran without a yes")
		}
	})
}

func TestLaunchOfPi(t *testing.T) {
	t.Parallel()
	c, h, secret := NewPi(t), NewHome(t), fake.AWSKeyID()
	sent := h.Play(Launched(c, "--model", "scripted/model", "--effort", "low", "--mode", "plan"),
		Script{Prompt: "go", Steps: []Step{c.View("read", h.Write("id", secret))}})
	if sent.Sent(secret) || !sentValue(sent, "low") {
		t.Errorf("sent the secret: %v, the effort: %v", sent.Sent(secret), sentValue(sent, "low"))
	}
	for _, line := range []string{"mode = plan has no effect in pi", "nav-pilot: 1 value masked"} {
		if !strings.Contains(sent.Output, line) {
			t.Errorf("the output lacks %q:\n%s", line, sent.Output)
		}
	}
}

func TestOpencodeOffersNoModelBeforeASignIn(t *testing.T) {
	eachOpencode(t, func(t *testing.T, h *Home, c OpenCode) {
		env, argv := Launched(c).Command(h, "http://127.0.0.1:1", "")
		argv = append(argv[:slices.Index(argv, "--")+1], "models")
		if c.second {
			argv = append(argv, "--standalone")
		}
		for config, wantZen := range map[string]bool{`{}`: false, `{"model": "opencode/any"}`: true} {
			h.Write("../.config/opencode/opencode.json", config)
			if listed := h.run(env, argv); strings.Contains("\n"+listed, "\nopencode/") != wantZen {
				t.Errorf("with %s, opencode lists:\n%s", config, listed)
			}
		}
	})
}

// withFlags is a client with more arguments.
type withFlags struct {
	Client
	flags []string
}

func (c withFlags) Command(h *Home, baseURL, prompt string) (env, argv []string) {
	env, argv = c.Client.Command(h, baseURL, prompt)
	return env, append(argv, c.flags...)
}

// The client would save these flags in a file that the sandbox keeps read-only, and exit.
func TestLaunchOfCopilotWithFlagsThatItSaves(t *testing.T) {
	t.Parallel()
	h := NewHome(t)
	const settings = "../.copilot/settings.json"
	h.Write(settings, "// mine\n{}\n")
	h.Play(Launched(withFlags{NewCopilot(t), []string{"--experimental", "--mouse", "off", "--bash-env"}}), Script{Prompt: "go"})
	for _, want := range []string{"// mine", `"experimental": true`, `"mouse": false`, `"bashEnv": true`} {
		if saved := h.Read(settings); !strings.Contains(saved, want) {
			t.Errorf("want %s in %s", want, saved)
		}
	}
}
