package e2e

import (
	"net/http/httptest"
	"strings"
)

// Script is a user's prompt and the model's replies, in order. When they run
// out, the model says "done".
type Script struct {
	Prompt string
	Steps  []Step

	// Subagents holds the replies for conversations whose first prompt has the key.
	Subagents map[string][]Step
}

// Step is one reply from the model: a tool call, or else text.
type Step struct {
	// ID is the call's id, by which [Transcript.Results] has its result.
	ID   string
	Tool string
	Args map[string]any
	Text string

	// Input takes the place of Args for a free-form tool such as apply_patch.
	Input string

	// From, if set, makes the step from the results that the model has seen so far.
	From func(results map[string]string) Step
}

// Transcript is what the model was sent during a run.
type Transcript struct {
	// Results holds the text of each tool result, by its step's ID.
	Results map[string]string

	// Prompts holds each message in the user's name, once, in order.
	Prompts []string

	// Output is what the client printed.
	Output string

	requests []string
}

// Sent reports whether the text was anywhere in any request.
func (t *Transcript) Sent(text string) bool {
	return strings.Contains(strings.Join(t.requests, "\x00"), text)
}

// Client is a coding agent that can be pointed at a scripted model.
type Client interface {
	// Command readies the home, and returns the environment and command line that
	// run one prompt without a terminal against the OpenAI-compatible API at baseURL.
	Command(h *Home, baseURL, prompt string) (env, argv []string)

	// Shell and View return the client's own tool calls for running a command and reading a file.
	Shell(id, command string) Step
	View(id, path string) Step
}

// Play runs the client until it exits. The client must ask for every step.
func (h *Home) Play(client Client, script Script) *Transcript {
	h.t.Helper()
	model := newModel(script)
	server := httptest.NewServer(model)
	defer server.Close()
	output := h.run(client.Command(h, server.URL+"/v1", script.Prompt))

	model.mutex.Lock()
	defer model.mutex.Unlock()
	if left := model.stepsLeft(); left > 0 || len(model.seen.requests) == 0 {
		h.t.Fatalf("the client stopped after %d requests, with %d steps left:\n%s", len(model.seen.requests), left, output)
	}
	model.seen.Output = output
	return &model.seen
}
