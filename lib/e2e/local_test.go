package e2e

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"nav-pilot/corpus/fake"
)

// localModel serves a script. Its function returns what the model has been sent.
func localModel(t *testing.T, script Script) (server *httptest.Server, sent func() *Transcript) {
	model := newModel(script)
	server = httptest.NewServer(model)
	t.Cleanup(server.Close)
	return server, func() *Transcript {
		model.mutex.Lock()
		defer model.mutex.Unlock()
		return &model.seen
	}
}

func (h *Home) useOwnServer(server *httptest.Server) {
	h.Write("../.nav-pilot/config.toml",
		fmt.Sprintf("version = 1\nlocal_enabled = true\nlocal_endpoint = %q\nlocal_endpoint_model = \"qwen3.6:35b\"\n", server.URL))
}

// useAsManaged leaves the traces of a managed server that runs the built-in manifest's default.
func (h *Home) useAsManaged(server *httptest.Server) {
	h.Write("../.nav-pilot/config.toml", "version = 1\nlocal_enabled = true\n")
	h.Write("../.nav-pilot/local/server.json", fmt.Sprintf(`{"pid":%d,"port":%s,"state":"ready","model":"mlx-community/Qwen3.6-35B-A3B-OptiQ-4bit"}`,
		os.Getpid(), strings.TrimPrefix(server.URL, "http://127.0.0.1:")))
	lock, err := os.Open(h.Write("../.nav-pilot/local/server.lock", ""))
	h.must(err)
	h.must(syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
	h.t.Cleanup(func() { _ = lock.Close() })
}

// withLocalProvider is a client whose own list of providers, if it has one, includes the local model's.
type withLocalProvider struct{ Client }

func (c withLocalProvider) Command(h *Home, baseURL, prompt string) (env, argv []string) {
	env, argv = c.Client.Command(h, baseURL, prompt)
	if _, listed := c.Client.(OpenCode); listed {
		const config = "../.config/opencode/opencode.json"
		h.Write(config, strings.Replace(h.Read(config), `"enabled_providers":[`, `"enabled_providers":["mlx",`, 1))
	}
	return env, argv
}

func launchedLocally(client Client, flags ...string) Client {
	return Launched(withLocalProvider{client}, flags...)
}

func TestWholeSessionOnALocalModel(t *testing.T) {
	t.Parallel()
	for name, client := range map[string]func(testing.TB) Client{
		"copilot":   func(t testing.TB) Client { return NewCopilot(t) },
		"pi":        func(t testing.TB) Client { return NewPi(t) },
		"opencode1": func(t testing.TB) Client { return NewOpenCode(t, 1) },
		"opencode2": func(t testing.TB) Client { return NewOpenCode(t, 2) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h, c, secret := NewHome(t), client(t), fake.AWSKeyID()
			steps := []Step{c.Shell("secret", "cat "+filepath.Base(h.Write("id", secret)))}
			for i := range 10 {
				steps = append(steps, c.Shell(fmt.Sprint("loop", i), "echo once >>runs; echo the same"))
			}
			server, sent := localModel(t, Script{Steps: steps})
			h.useOwnServer(server)
			cloud, cloudRequests := counter(t)
			output := h.run(launchedLocally(c, "--model", "local").Command(h, cloud+"/v1", "go"))

			if runs := strings.Count(h.Read("runs"), "once"); runs != 4 || !strings.Contains(output, "nav-pilot ended this turn") {
				t.Errorf("the looping call ran %d times:\n%s", runs, output)
			}
			checkResult(t, sent(), "secret", "[REDACTED:")
			if sent().Sent(secret) || !sent().Sent("qwen3.6:35b") || cloudRequests.Load() > 0 {
				t.Errorf("sent the secret: %v; %d requests went to the cloud", sent().Sent(secret), cloudRequests.Load())
			}
		})
	}
}

func (c OpenCode) job(id, prompt string) Step {
	step := c.Task(id, prompt)
	step.Args[c.pick("subagent_type", "agent")] = "local-worker"
	return step
}

// editsOf returns a small edit of each of so many files, with the ids prefix1, prefix2 and so on.
func editsOf(h *Home, c OpenCode, prefix string, files int) (steps []Step) {
	for i := 1; i <= files; i++ {
		id := fmt.Sprint(prefix, i)
		steps = append(steps, c.Edit(id, h.Write(id+".txt", "old\n"), "old", "new"))
	}
	return steps
}

func again(step Step, id string) Step {
	step.ID = id
	return step
}

func checkRefused(t *testing.T, sent *Transcript, want ...string) {
	t.Helper()
	var refused []string
	for id, result := range sent.Results {
		if strings.Contains(result, "such work goes to the subagent local-worker") {
			refused = append(refused, id)
		}
	}
	if slices.Sort(refused); !slices.Equal(refused, want) {
		t.Errorf("refused %v, want %v: %q", refused, want, sent.Results)
	}
}

func TestDelegationWhenAggressive(t *testing.T) {
	eachOpencode(t, func(t *testing.T, h *Home, c OpenCode) {
		secret := fake.AWSKeyID()
		server, worker := localModel(t, Script{Steps: []Step{
			c.View("secret", h.Write("id", secret)),
			c.Create("own", filepath.Join(h.Project, "worker.txt"), "by the worker"),
			{Text: "The worker's answer."},
		}})
		h.useAsManaged(server)
		create := func(id, name string) Step { return c.Create(id, filepath.Join(h.Project, name), "by the main agent") }
		main := h.Play(launchedLocally(c), Script{Prompt: "go, with " + secret, Steps: []Step{
			create("a", "named.txt"),
			c.job("job", "Write worker.txt, and leave `named.txt`. The key is in id."),
			create("b", "named.txt"), create("c", "other.txt"), create("d", "third.txt"),
		}})

		checkRefused(t, main, "a", "c")
		checkRefused(t, worker())
		checkResult(t, main, "job", "The worker's answer.")
		checkResult(t, main, "job", "build the project and run the tests")
		checkResult(t, worker(), "secret", "[REDACTED:")
		if h.Read("worker.txt") != "by the worker" || h.Read("named.txt") != "by the main agent" {
			t.Error("a file has the wrong author")
		}
		if main.Sent(secret) || worker().Sent(secret) || worker().Sent("go, with") || main.Sent("You are local-worker") {
			t.Error("a model got the secret, or the other's conversation")
		}
		if !main.Sent("a new file that follows an example") || !sentValue(worker(), "0.6") {
			t.Error("the advice or the manifest's temperature was not sent")
		}
	})
}

func TestDelegationWhenBalanced(t *testing.T) {
	eachOpencode(t, func(t *testing.T, h *Home, c OpenCode) {
		server, _ := localModel(t, Script{})
		h.useAsManaged(server)
		steps := editsOf(h, c, "edit", 5)
		main := h.Play(launchedLocally(c, "--local-dispatch", "balanced"), Script{Prompt: "go", Steps: slices.Concat(
			[]Step{c.Create("create", filepath.Join(h.Project, "new.txt"), "new")}, steps, []Step{again(steps[4], "retry")})})
		checkRefused(t, main, "edit5")
		if h.Read("edit5.txt") != "new\n" {
			t.Errorf("the retry did not run: %s", main.Results["retry"])
		}
	})
}

func TestDelegationWithoutAGate(t *testing.T) {
	eachOpencode(t, func(t *testing.T, h *Home, c OpenCode) {
		server, _ := localModel(t, Script{Steps: []Step{{Text: "The worker's answer."}}})
		h.useAsManaged(server)
		play := func(level string, steps ...Step) *Transcript {
			sent := h.Play(launchedLocally(c, "--local-dispatch", level), Script{Prompt: "go", Steps: steps})
			checkRefused(t, sent)
			return sent
		}
		if play("off").Sent("local-worker") {
			t.Error("a worker is offered when the level is off")
		}
		if !play("conservative", editsOf(h, c, "edit", 5)...).Sent("from 10 files or 20 edit sites") {
			t.Error("no advice when the level is conservative")
		}
		h.useOwnServer(server)
		sent := play("aggressive", c.Create("create", filepath.Join(h.Project, "new.txt"), "new"), c.job("job", "Say something."))
		checkResult(t, sent, "job", "The worker's answer.")
		if !sent.Sent("Nobody has measured this model") {
			t.Error("no advice on the user's own model")
		}
	})
}
