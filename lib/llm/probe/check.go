package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/decide"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/printable"
)

// Status is how a check went.
type Status string

// A warning leaves everything working, if less well.
const (
	OK      Status = "ok"
	Warning Status = "warn"
	Failed  Status = "fail"
)

// The checks' names, in running order.
const (
	Server     = "server"
	Model      = "model"
	ToolCalls  = "tool calls"
	Logprobs   = "logprobs"
	Context    = "context"
	FirstToken = "time to first token"
)

// Result is one check. Fix is set unless it went well.
type Result struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

func (r Result) String() string {
	line := fmt.Sprintf("%-4s  %-19s  %s", r.Status, r.Name, r.Detail)
	if r.Fix != "" {
		line += "\n      Solution: " + r.Fix
	}
	return printable.Text(line)
}

const (
	wantedContext = 32768 // an agent's first request alone takes about half
	slowStart     = 2 * time.Second
)

type checker struct {
	client *llm.Client
	kind   llm.Kind
}

// Check runs the checks one at a time, each within the timeout. It stops if the
// server or the model does not answer, since the rest would only say so again.
func Check(ctx context.Context, client *llm.Client, timeout time.Duration) iter.Seq[Result] {
	c := &checker{client: client}
	return func(yield func(Result) bool) {
		for _, check := range []struct {
			name string
			run  func(context.Context) Result
		}{{Server, c.server}, {Model, c.model}, {ToolCalls, c.tools}, {Logprobs, c.logprobs}, {Context, c.context}, {FirstToken, c.firstToken}} {
			ctx, cancel := context.WithTimeout(ctx, timeout)
			result := check.run(ctx)
			cancel()
			result.Name = check.name
			if !yield(result) || result.Status == Failed && (check.name == Server || check.name == Model) {
				return
			}
		}
	}
}

// Usable reports whether the model can do at least one job: answer np-decide, or work as an agent.
func Usable(results []Result) bool {
	return slices.ContainsFunc(results, func(r Result) bool { return r.Status != Failed && (r.Name == ToolCalls || r.Name == Logprobs) })
}

func passed(format string, args ...any) Result {
	return Result{Status: OK, Detail: fmt.Sprintf(format, args...)}
}

func failed(err error) Result { return Result{Status: Failed, Detail: err.Error(), Fix: hint.Of(err)} }

func (c *checker) server(ctx context.Context) Result {
	server, err := c.client.Identify(ctx)
	if err != nil && !errors.Is(err, llm.ErrNoList) { // Whether it is a model server shows in the next check.
		return failed(err)
	}
	if c.kind = server.Kind; err != nil {
		return passed("%s answers, but lists no models", c.client.Root)
	}
	return passed("%s at %s", c.kind, c.client.Root)
}

// model also loads the model, so that the later checks find it warm.
func (c *checker) model(ctx context.Context) Result {
	_, err := c.client.Complete(ctx, "Say hi.")
	if err == nil {
		return passed("%s answers", cmp.Or(c.client.Model, "the model"))
	}
	result := failed(err)
	if errors.Is(err, llm.ErrUnknownModel) && c.kind == llm.Ollama && c.client.Model != "" {
		result.Fix = "run: ollama pull " + c.client.Model
	}
	return result
}

func (c *checker) tools(ctx context.Context) Result {
	called, err := c.client.CallsTool(ctx, "Call the tool read_file on the path README.md.", "read_file", "path")
	if called {
		return passed("the model called a test tool")
	}
	detail := "the model did not call a test tool, so it cannot work as an agent"
	if refusal, refused := errors.AsType[*llm.StatusError](err); refused && refusal.Unwrap() == nil {
		detail = "the server refuses tools for this model, so it cannot work as an agent"
	} else if err != nil {
		return failed(err)
	}
	return Result{Status: Failed, Detail: detail, Fix: "use a model that is trained for tools, such as Qwen3.6" + map[llm.Kind]string{
		llm.Ollama:   "; ollama show MODEL must list tools",
		llm.LlamaCpp: ", and start llama-server with --jinja",
		llm.VLLM:     ", and start vLLM with --enable-auto-tool-choice and --tool-call-parser",
	}[c.kind]}
}

func (c *checker) logprobs(ctx context.Context) Result {
	question := decide.Question{Text: "Is the evidence about the weather?", Options: []string{"yes", "no"}, Evidence: "It will rain tomorrow."}
	_, err := decide.Ask(ctx, c.client, question)
	if err == nil {
		return passed("np-decide can read the model's answers")
	}
	result := failed(err)
	if errors.Is(err, decide.ErrProse) {
		result.Status = Warning // The logprobs are there, and another question may fare better.
	}
	return result
}

func (c *checker) context(ctx context.Context) Result {
	fix := cmp.Or(map[llm.Kind]string{
		llm.Ollama:   "restart Ollama with: OLLAMA_CONTEXT_LENGTH=%d ollama serve",
		llm.LlamaCpp: "restart llama-server with: -c %d",
		llm.VLLM:     "restart vLLM with: --max-model-len %d",
	}[c.kind], "load the model with a context of %d tokens")
	tooSmall := func(detail string) Result {
		return Result{Status: Failed, Detail: fmt.Sprintf("%s, and an agent needs %d", detail, wantedContext),
			Fix: fmt.Sprintf(fix, wantedContext) + " (the model must allow that many)"}
	}
	switch size := c.client.Context(ctx, c.kind); {
	case size >= wantedContext:
		return passed("%d tokens are in force", size)
	case size > 0:
		return tooSmall(fmt.Sprintf("%d tokens are in force", size))
	case c.kind == llm.MLX: // A long prompt can hang it.
		return passed("mlx-lm has no limit but memory")
	}
	// The server does not say, so it is sent a prompt that nearly fills what is wanted.
	const words = wantedContext * 9 / 10
	switch read, err := c.client.Complete(ctx, strings.Repeat("one two ", words/2)); {
	case errors.Is(err, llm.ErrTooLong):
		return tooSmall(fmt.Sprintf("a prompt of %d tokens did not fit", words))
	case err != nil:
		return failed(err)
	case read == 0:
		return Result{Status: Warning, Detail: "the server does not say how much of a prompt it reads", Fix: fmt.Sprintf(fix, wantedContext)}
	default:
		return passed("a prompt of %d tokens was read whole", read)
	}
}

// firstToken times a prompt of a commit message's size, which starts with the time so that no cache holds it.
func (c *checker) firstToken(ctx context.Context) Result {
	start := time.Now()
	_, err := c.client.Complete(ctx, start.Format("05.000000 ")+strings.Repeat("Count these words. ", 64))
	took := time.Since(start).Round(time.Millisecond)
	switch {
	case err != nil:
		return failed(err)
	case took > slowStart:
		return Result{Status: Warning, Detail: fmt.Sprintf("%v, too slow for a commit hook", took),
			Fix: "use a smaller model, or one that fits in the GPU's memory"}
	}
	return passed("%v", took)
}
