//go:build models

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const smolManifest = `{"schema_version": 1, "models": [{
	"key": "smol", "model": "HuggingFaceTB/SmolLM2-135M-Instruct", "backend": "mlx-lm", "default": true, "weights_gb": 0.3, "min_ram_gb": 2,
	"params": {"MLX_OPENCODE_CONTEXT": "512", "MLX_OPENCODE_OUTPUT": "12", "MLX_NAV_PILOT_TEMPERATURE": "0"}}]}`

// TestRealMLX has init install uv and mlx-lm from PyPI, and download the weights.
func TestRealMLX(t *testing.T) {
	python := Need(t, filepath.Join(toolsDir(t), "python", "bin", "python3"), "run make model-servers, which needs micromamba")
	h := NewHome(t)
	h.UseTrialBuild()
	manifest := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, smolManifest) }))
	defer manifest.Close()
	h.Env = append(h.Env, "NAV_PILOT_LOCAL_MANIFEST_URL="+manifest.URL, "PATH="+h.Bin+":"+filepath.Dir(python)+":/usr/bin:/bin")
	for name := range strings.FieldsSeq("SSL_CERT_FILE SSL_CERT_DIR PIP_CERT PIP_INDEX_URL UV_DEFAULT_INDEX HF_ENDPOINT HTTPS_PROXY") {
		if value := os.Getenv(name); value != "" {
			h.Env = append(h.Env, name+"="+value)
		}
	}
	local := func(want string, args ...string) string {
		t.Helper()
		out := h.NavPilot(append([]string{"alpha", "local"}, args...)...)
		if t.Logf("%v:\n%s", args, out); !strings.Contains(out, want) {
			t.Fatalf("want %q", want)
		}
		return out
	}

	local("is ready at", "init", "--yes")
	local("is stopped", "stop")
	local("is ready at", "start")
	local("one token took", "status", "--timeout", "2m")
	local("Paris", "ask", "-p", "What is the capital of France?")
	local("limit of tokens", "ask", "-p", "Write a long story about a fox.")
	decision := h.run(nil, []string{filepath.Join(h.Bin, "np-decide"), "Is the sky blue?", "--options", "yes,no", "--timeout", "3m"})
	if p := gjson.Get(decision, "p"); p.Get("yes").Float()+p.Get("no").Float() < 0.99 {
		t.Errorf("np-decide said: %s", decision)
	}

	_, baseURL, _ := strings.Cut(strings.TrimSpace(local("is ready at http://127.0.0.1:", "restart")), "is ready at ")
	for request, want := range map[string]string{
		`{"messages":[{"role":"user","content":"` + strings.Repeat("word ", 600) + `"}]}`:                "maximum context length is 512",
		`{"messages":[{"role":"user","content":"Hi"}],"model":"distilbert/distilgpt2"}`:                  "model not found",
		`{"messages":[{"role":"user","content":"Hi"}],"max_tokens":1,"logprobs":true,"top_logprobs":20}`: "top_logprobs",
	} {
		response, err := http.Post(baseURL+"/chat/completions", "application/json", strings.NewReader(request))
		h.must(err)
		answer, _ := io.ReadAll(response.Body)
		if h.must(response.Body.Close()); !strings.Contains(string(answer), want) {
			t.Errorf("want %q in: %s", want, answer)
		}
	}

	local("is stopped", "stop")
	local("Nothing was deleted", "purge")
	local("Deleted.", "purge", "--yes")
	if left, err := os.ReadDir(filepath.Join(h.Dir, ".nav-pilot", "local")); err == nil {
		t.Errorf("purge left %v", left)
	}
}
