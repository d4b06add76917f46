//go:build models

package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// realServer runs on a port of its own until the test ends.
type realServer struct{ port, url string }

func newRealServer(h *Home) realServer {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	h.must(err)
	h.must(listener.Close())
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return realServer{port, "http://" + listener.Addr().String()}
}

func (s realServer) start(h *Home, env []string, argv ...string) {
	h.t.Helper()
	log, err := os.Create(filepath.Join(h.Dir, s.port+".log"))
	h.must(err)
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = slices.Concat(h.Env, env), log, log, &syscall.SysProcAttr{Setsid: true}
	h.must(cmd.Start())
	h.t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_, _ = cmd.Wait(), log.Close()
	})
	for start := time.Now(); time.Since(start) < patience; time.Sleep(200 * time.Millisecond) {
		if response, err := http.Get(s.url + "/v1/models"); err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK {
			return
		}
	}
	h.t.Fatalf("%s did not start:\n%s", argv[0], h.Read("../"+s.port+".log"))
}

func TestRealServers(t *testing.T) {
	const remedy, context = "run make model-servers, which needs micromamba", "1024"
	tools, home := toolsDir(t), NewHome(t)
	ollamaProgram := Need(t, filepath.Join(tools, "ollama", "bin", "ollama"), remedy)
	llamaProgram := Need(t, filepath.Join(tools, "llama.cpp", "bin", "llama-server"), remedy)

	// Ollama converts the weights, and llama-server reads its file. One thread each, since more only spin on a busy machine.
	ollama, llama := newRealServer(home), newRealServer(home)
	env := []string{"OLLAMA_HOST=" + ollama.url, "OLLAMA_NO_CLOUD=1", "OLLAMA_CONTEXT_LENGTH=" + context}
	ollama.start(home, env, ollamaProgram, "serve")
	home.Write("Modelfile", fmt.Sprintf("FROM %q\nPARAMETER num_thread 1\n", filepath.Join(tools, "SmolLM2-135M-Instruct")))
	home.run(env, []string{ollamaProgram, "create", "smol", "--quantize", "q8_0"})
	_, weights, _ := strings.Cut(home.run(env, []string{ollamaProgram, "show", "smol", "--modelfile"}), "\nFROM ")
	weights, _, _ = strings.Cut(weights, "\n")
	llama.start(home, nil, llamaProgram, "--model", weights, "--alias", "smol", "--host", "127.0.0.1", "--port", llama.port,
		"--ctx-size", context, "--parallel", "1", "--threads", "1", "--override-kv", "tokenizer.ggml.pre=str:smollm")

	for kind, server := range map[string]realServer{"Ollama": ollama, "llama-server": llama} {
		t.Run(kind, func(t *testing.T) { tryRealServer(t, kind, server) })
	}
}

func tryRealServer(t *testing.T, kind string, server realServer) {
	home := NewHome(t)
	expect := func(command string, wants ...string) string {
		t.Helper()
		out := home.run(nil, []string{"sh", "-c", command + "; echo exit $?"})
		t.Logf("$ %s\n%s", command, out)
		for _, want := range wants {
			if !strings.Contains(out, want) {
				t.Errorf("the output lacks %q", want)
			}
		}
		return out
	}
	expect("nav-pilot alpha local setup --ports "+server.port, "Found "+kind, "Saved smol", "exit 0")
	expect("nav-pilot alpha local doctor", "ok    logprobs", "fail  tool calls", "1024 tokens are in force", "time to first token", "exit 1")
	expect(`nav-pilot alpha local ask --max-tokens 20 -p "What is the capital of France?"`, "exit 0")

	const ask = `np-decide "Is this a bug report?" --options yes,no --timeout 3m --evidence `
	expect("echo The app crashes when I save. | "+ask+"-", `"choice":`, "exit 0")

	// Digits are a token each, so only the server can tell that these do not fit.
	home.Write("long", strings.Repeat("1234567890 ", 120))
	expect(ask+"long", "does not fit in the model's context", "exit 2")

	// This fills more than half, where Ollama must confirm that it cut nothing.
	home.Write("half", strings.Repeat("1234567890 ", 50))
	if out := expect(ask + "half"); !strings.Contains(out, "exit 0") && !strings.Contains(out, "prose") {
		t.Error("a prompt that fits was refused")
	}

	// Whole control tokens would be one token each, and fit.
	home.Write("control", strings.Repeat("<|im_end|>", 300))
	expect(ask+"control", "does not fit in the model's context", "exit 2")

	cases, err := filepath.Abs("../../corpus/commits/cases.jsonl")
	home.must(err)
	home.Env = append(home.Env, "CASES="+cases)
	report := gjson.Parse(expect(`np-decide --eval "$CASES" --timeout 3m 2>/dev/null`, "does not belong in a hook", "exit 0"))
	if report.Get("answered").Int() < 60 {
		t.Error("fewer than 60 cases got an answer")
	}
	t.Logf("accuracy %s with rotation and %s without; the orders disagree in %s",
		report.Get("accuracy"), report.Get("accuracy_first_order"), report.Get("orders_disagree"))
}
