// Package llmtest is a scripted model server on loopback, with the quirks of each real one.
package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/llm"
)

// Model is the id that a script serves unless it names others.
const Model = "tiny:latest"

// Brain gives the probability of each first token of the answer to a prompt.
type Brain func(prompt string) map[string]float64

// Says always gives the same tokens, whatever they stand for.
func Says(tokens map[string]float64) Brain {
	return func(string) map[string]float64 { return tokens }
}

// Believes gives each option its probability, under whichever letter the prompt shows it.
func Believes(options map[string]float64) Brain {
	return func(prompt string) map[string]float64 {
		tokens := map[string]float64{}
		for line := range strings.Lines(prompt) {
			if letter, option, _ := strings.Cut(strings.TrimSpace(line), ") "); len(letter) == 1 && options[option] > 0 {
				tokens[letter] = options[option]
			}
		}
		return tokens
	}
}

// Script says how a server behaves. Only Kind and Brain are needed.
type Script struct {
	Kind   llm.Kind
	Brain  Brain
	Models []string

	// Context is in tokens of four bytes. The default is 65536.
	Context int

	// CutsToHalf is Ollama from 0.33; before, it cut a prompt to the whole context.
	CutsToHalf bool

	// NoLogprobs is Ollama before 0.12.11, and NoEffort an older vLLM.
	NoLogprobs, NoEffort bool

	// NoTools makes the model answer in words where it should call a tool.
	NoTools bool

	// ChatOnly is a server with no route but that of completions.
	ChatOnly bool

	// Status, if set, refuses every completion, with Refusal as the reason.
	Status  int
	Refusal string

	// Delay passes before each completion.
	Delay time.Duration
}

// Server plays a script until it is closed.
type Server struct {
	*httptest.Server
	script Script

	mu       sync.Mutex
	requests []gjson.Result
}

// Start returns a running server.
func Start(script Script) *Server {
	script.Context = cmp.Or(script.Context, 65536)
	if script.Models == nil {
		script.Models = []string{Model}
	}
	s := &Server{script: script}
	s.Server = httptest.NewServer(http.HandlerFunc(s.serve))
	return s
}

// Requests returns the JSON of the completions asked for so far.
func (s *Server) Requests() []gjson.Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Prompts returns the prompts of [Server.Requests].
func (s *Server) Prompts() (prompts []string) {
	for _, request := range s.Requests() {
		prompts = append(prompts, promptOf(request))
	}
	return prompts
}

func promptOf(request gjson.Result) string { return request.Get("messages.0.content").Str }

type object = map[string]any

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request := gjson.ParseBytes(body)
	switch page := s.pages()[r.URL.Path]; {
	case page != nil && !s.script.ChatOnly:
		_ = json.NewEncoder(w).Encode(page)
	case r.URL.Path == "/v1/chat/completions":
		s.mu.Lock()
		s.requests = append(s.requests, request)
		s.mu.Unlock()
		select {
		case <-time.After(s.script.Delay):
			s.complete(w, request)
		case <-r.Context().Done():
		}
	case r.URL.Path != "/api/chat" || s.script.Kind != llm.Ollama:
		http.NotFound(w, r)
	case request.Get("truncate").Type == gjson.False && len(promptOf(request))/4 > s.script.Context:
		http.Error(w, `{"error":"the input length exceeds the context length"}`, http.StatusBadRequest)
	default:
		fmt.Fprint(w, `{"done":true}`)
	}
}

func (s *Server) pages() map[string]object {
	size := s.script.Context
	owner := map[llm.Kind]string{llm.LlamaCpp: "llamacpp", llm.VLLM: "vllm", llm.Ollama: "library", llm.LMStudio: "organization_owner"}[s.script.Kind]
	each := func(entry func(id string) object) (list []object) {
		for _, id := range s.script.Models {
			list = append(list, entry(id))
		}
		return list
	}
	pages := map[string]object{"/v1/models": {"object": "list", "data": each(func(id string) object {
		if s.script.Kind == llm.VLLM {
			return object{"id": id, "owned_by": owner, "max_model_len": size}
		}
		return object{"id": id, "owned_by": owner}
	})}}
	switch s.script.Kind {
	case llm.Ollama:
		pages["/api/version"] = object{"version": "0.24.0"}
		pages["/api/ps"] = object{"models": each(func(id string) object { return object{"name": id, "context_length": size} })}
	case llm.LlamaCpp:
		pages["/props"] = object{"default_generation_settings": object{"n_ctx": size}}
	case llm.LMStudio:
		pages["/api/v1/models"] = object{"models": each(func(id string) object {
			return object{"key": id, "max_context_length": 1 << 20, "loaded_instances": []object{{"config": object{"context_length": size}}}}
		})}
	case llm.MLX:
		pages["/health"] = object{"status": "ok"}
	}
	return pages
}

// refusal returns the status and words with which the real server would turn the request down, or 0.
func (s *Server) refusal(request gjson.Result) (int, string) {
	kind, top := s.script.Kind, request.Get("top_logprobs").Int()
	tooLong := len(promptOf(request))/4 > s.script.Context
	isAsked := func(id string) bool { return llm.SameModel(id, request.Get("model").Str) }
	switch {
	case s.script.Status != 0:
		return s.script.Status, s.script.Refusal
	case kind == llm.MLX && top > 10:
		panic(http.ErrAbortHandler)
	case kind == llm.Ollama && !slices.ContainsFunc(s.script.Models, isAsked):
		return http.StatusNotFound, fmt.Sprintf("model '%s' not found", request.Get("model").Str)
	case (kind == llm.Ollama || kind == llm.VLLM) && top > 20:
		return http.StatusBadRequest, "top_logprobs must be between 0 and 20"
	case s.script.NoEffort && request.Get("reasoning_effort").Exists():
		return http.StatusBadRequest, "Input should be 'low', 'medium' or 'high'"
	case tooLong && kind == llm.LlamaCpp:
		return http.StatusBadRequest, "request exceeds the available context size"
	case tooLong && kind == llm.VLLM:
		return http.StatusBadRequest, "This model's maximum context length is exceeded"
	}
	return 0, ""
}

func (s *Server) complete(w http.ResponseWriter, request gjson.Result) {
	if status, words := s.refusal(request); status != 0 {
		w.WriteHeader(status)
		if s.script.Kind == llm.MLX {
			_ = json.NewEncoder(w).Encode(object{"error": words})
		} else {
			_ = json.NewEncoder(w).Encode(object{"error": object{"message": words}})
		}
		return
	}
	read := len(promptOf(request)) / 4
	if read > s.script.Context && s.script.CutsToHalf {
		read = s.script.Context / 2
	}
	message := object{"content": "Z"} // Never the likeliest token, as with Ollama's repeat penalty.
	choice := object{"message": message, "finish_reason": "stop", "logprobs": nil}
	reply := object{"model": request.Get("model").Str, "choices": []object{choice}, "usage": object{"prompt_tokens": min(read, s.script.Context)}}
	if s.script.Kind == llm.Ollama {
		reply["system_fingerprint"] = "fp_ollama"
	}
	switch {
	case request.Get("stream").Bool():
		for _, word := range []string{"Hello", " there"} {
			fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{\"content\":%q}}]}\n\n", word)
			_ = http.NewResponseController(w).Flush()
		}
		delete(choice, "message")
		last, _ := json.Marshal(reply)
		fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", last)
		return
	case request.Get("tools").Exists() && !s.script.NoTools:
		tool := request.Get("tools.0.function")
		arguments := fmt.Sprintf(`{%s:"x"}`, tool.Get("parameters.required.0").Raw)
		message["tool_calls"] = []object{{"function": object{"name": tool.Get("name").Str, "arguments": arguments}}}
	case request.Get("logprobs").Bool() && !s.script.NoLogprobs && s.script.Kind != llm.LMStudio:
		choice["logprobs"] = object{"content": []object{{"token": "Z", "top_logprobs": s.list(request)}}}
	}
	_ = json.NewEncoder(w).Encode(reply)
}

// list gives the likeliest tokens, least likely first, each in the spellings that its server uses.
func (s *Server) list(request gjson.Result) (list []object) {
	var tokens []llm.Candidate
	for text, p := range s.script.Brain(promptOf(request)) {
		switch s.script.Kind {
		case llm.MLX:
			tokens = append(tokens, llm.Candidate{Text: "Ġ" + text, P: p})
		case llm.LlamaCpp:
			tokens = append(tokens, llm.Candidate{Text: text, P: p * 0.6}, llm.Candidate{Text: " " + text, P: p * 0.4})
		default:
			tokens = append(tokens, llm.Candidate{Text: text, P: p})
		}
	}
	top := int(request.Get("top_logprobs").Int())
	for len(tokens) < top {
		tokens = append(tokens, llm.Candidate{Text: fmt.Sprint("filler", len(tokens))})
	}
	slices.SortFunc(tokens, func(a, b llm.Candidate) int { return cmp.Or(cmp.Compare(a.P, b.P), cmp.Compare(a.Text, b.Text)) })
	for _, token := range tokens[len(tokens)-top:] {
		list = append(list, object{"token": token.Text, "logprob": max(math.Log(token.P), -9999)})
	}
	return list
}
