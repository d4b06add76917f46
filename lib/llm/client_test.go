package llm_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/llm/llmtest"
)

func connect(t *testing.T, url string) *llm.Client {
	t.Helper()
	client, err := llm.New(url, "tiny")
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func start(t *testing.T, script llmtest.Script) (*llm.Client, *llmtest.Server) {
	t.Helper()
	script.Brain = llmtest.Says(map[string]float64{"A": 1})
	server := llmtest.Start(script)
	t.Cleanup(server.Close)
	return connect(t, server.URL), server
}

func replying(t *testing.T, body string) *llm.Client {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }))
	t.Cleanup(server.Close)
	return connect(t, server.URL)
}

func TestServersAreToldByTheirAnswers(t *testing.T) {
	for kind, wantContext := range map[llm.Kind]int{llm.Ollama: 4096, llm.LlamaCpp: 4096,
		llm.VLLM: 4096, llm.LMStudio: 4096, llm.MLX: 0, llm.Other: 0} {
		client, _ := start(t, llmtest.Script{Kind: kind, Context: 4096})
		server, err := client.Identify(t.Context())
		if size := client.Context(t.Context(), kind); err != nil || server.Kind != kind || len(server.Models) != 1 || size != wantContext {
			t.Errorf("%s: got %+v, context %d, %v", kind, server, size, err)
		}
	}
	for _, page := range []string{"<html>", `{"status":"UP"}`} {
		if server, err := replying(t, page).Identify(t.Context()); err == nil {
			t.Errorf("%s passes for %+v", page, server)
		}
	}
}

func TestEachFailureHasItsCauseAndAHint(t *testing.T) {
	words, dense := strings.Repeat("one two ", 1000), strings.Repeat("abcdefghijklmno ", 140)
	for name, c := range map[string]struct {
		script llmtest.Script
		prompt string
		want   error
	}{
		"old Ollama":          {llmtest.Script{Kind: llm.Ollama, NoLogprobs: true}, "hi", llm.ErrNoLogprobs},
		"LM Studio":           {llmtest.Script{Kind: llm.LMStudio}, "hi", llm.ErrNoLogprobs},
		"loading":             {llmtest.Script{Status: 503, Refusal: "Loading model"}, "hi", llm.ErrLoading},
		"busy":                {llmtest.Script{Status: 503, Refusal: "server busy"}, "hi", llm.ErrBusy},
		"unknown model":       {llmtest.Script{Kind: llm.Ollama, Models: []string{"other"}}, "hi", llm.ErrUnknownModel},
		"llama-server full":   {llmtest.Script{Kind: llm.LlamaCpp, Context: 512}, words, llm.ErrTooLong},
		"vLLM full":           {llmtest.Script{Kind: llm.VLLM, Context: 512}, words, llm.ErrTooLong},
		"any server cuts":     {llmtest.Script{Kind: llm.Other, Context: 512}, words, llm.ErrTooLong},
		"Ollama cuts a bit":   {llmtest.Script{Kind: llm.Ollama, Context: 512}, dense, llm.ErrTooLong},
		"Ollama cuts to half": {llmtest.Script{Kind: llm.Ollama, Context: 512, CutsToHalf: true}, dense, llm.ErrTooLong},
		"Ollama nearly full":  {llmtest.Script{Kind: llm.Ollama, Context: 600}, dense, nil},
		"old vLLM":            {llmtest.Script{Kind: llm.VLLM, NoEffort: true}, "hi", nil},
	} {
		client, _ := start(t, c.script)
		if _, err := client.NextToken(t.Context(), c.prompt, llm.SafeTop); !errors.Is(err, c.want) || err != nil && hint.Of(err) == "" {
			t.Errorf("%s: got %v with hint %q, want %v", name, err, hint.Of(err), c.want)
		}
	}
}

func TestACutIsFoundThroughTheChatRouteAlone(t *testing.T) {
	prompt := strings.Repeat("Connection refused while contacting upstream.\n", 400)
	whole := len(prompt) / 4
	for name, c := range map[string]struct {
		fingerprint   string
		context, kept int
	}{
		"to the context":           {"", 4096, 4096},
		"to half":                  {"", 4096, 2050},
		"to an odd size":           {"", 3000, 3000},
		"Ollama behind a proxy":    {"fp_ollama", 4400, 4400},
		"whole":                    {"fp_ollama", 8192, 8192},
		"whole, with little spare": {"fp_ollama", whole + 1, whole / 2},
	} {
		routes := http.NewServeMux()
		routes.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			read := len(gjson.GetBytes(body, "messages.0.content").Str) / 4
			if read > c.context {
				read = c.kept
			}
			fmt.Fprintf(w, `{"choices":[{}],"system_fingerprint":%q,"usage":{"prompt_tokens":%d}}`, c.fingerprint, read)
		})
		server := httptest.NewServer(routes)
		if _, err := connect(t, server.URL).Complete(t.Context(), prompt); errors.Is(err, llm.ErrTooLong) != (whole > c.context) {
			t.Errorf("%s: got %v", name, err)
		}
		server.Close()
	}
}

func TestSlowAndStoppedServers(t *testing.T) {
	client, server := start(t, llmtest.Script{Delay: time.Hour})
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := client.Complete(ctx, "hi"); !errors.Is(err, llm.ErrTimeout) {
		t.Errorf("slow: got %v", err)
	}
	server.Close()
	if _, err := connect(t, server.URL).Complete(t.Context(), "hi"); !errors.Is(err, llm.ErrDown) {
		t.Errorf("stopped: got %v", err)
	}
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	_, target := start(t, llmtest.Script{})
	front := httptest.NewServer(http.RedirectHandler(target.URL+"/v1/chat/completions", http.StatusTemporaryRedirect))
	defer front.Close()
	_, err := connect(t, front.URL).Complete(t.Context(), "hi")
	if err == nil || !strings.Contains(err.Error(), "redirect") || len(target.Requests()) > 0 {
		t.Errorf("got %v and %d requests", err, len(target.Requests()))
	}
}

func TestARefusalThatEchoesThePromptIsNotQuoted(t *testing.T) {
	client, _ := start(t, llmtest.Script{Status: 500, Refusal: "bad input: correct horse"})
	if _, err := client.Complete(t.Context(), "it is correct horse"); err == nil || strings.Contains(err.Error(), "horse") {
		t.Errorf("got %v", err)
	}
	if _, err := client.Complete(t.Context(), "hi"); err == nil || !strings.Contains(err.Error(), "bad input") {
		t.Errorf("got %v", err)
	}
}

func TestAThoughtIsNoAnswer(t *testing.T) {
	for _, logprobs := range []string{"null", `{"content":[{"top_logprobs":[{"token":"A","logprob":0}]}]}`} {
		client := replying(t, `{"choices":[{"message":{"reasoning":"A"},"logprobs":`+logprobs+`}]}`)
		if odds, err := client.NextToken(t.Context(), "hi", 1); err != nil || odds.Candidates[0].Text != "<think>" {
			t.Errorf("got %v, %v", odds, err)
		}
	}
}

func TestStream(t *testing.T) {
	const word = `data: {"choices":[{"delta":{"content":"Hei\u001b"}}]}` + "\r\n\r\n"
	for body, whole := range map[string]bool{
		": ping\n" + word + "data: [DONE]\n":                                 true,
		`{"choices":[{"message":{"content":"Hei"},"finish_reason":"stop"}]}`: true,
		word: false,
		word + `data: {"error":"out of memory"}` + "\ndata: [DONE]\n": false,
	} {
		var out strings.Builder
		if _, err := replying(t, body).Stream(t.Context(), "hi", 0, &out); strings.Replace(out.String(), "\ufffd", "", 1) != "Hei\n" ||
			(err == nil) != whole {
			t.Errorf("%q: got %q, %v", body, out.String(), err)
		}
	}
}
