// Package llm talks to a model server on this machine or its private network,
// through the OpenAI chat API.
//
// Start at [New]. [Client.NextToken] returns the odds of an answer's first token,
// [Client.Stream] a whole answer, and [Client.Identify] what kind of server it is.
// Every call ends with its context, and every error has a hint.
package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
)

const (
	chatPath = "/v1/chat/completions"
	maxReply = 8 << 20
)

// Client asks one model on one server. It is not safe for concurrent use.
type Client struct {
	// Root is the server's address, without /v1.
	Root string

	// Model is the id that requests name. If empty they name none, which suits a server with one model.
	Model string

	// Managed says that nav-pilot runs the server, so hints name nav-pilot's commands.
	Managed bool

	transport http.RoundTripper
	noEffort  bool // the server has refused reasoning_effort
}

// New returns a client, if the endpoint passes [ParseEndpoint]. It contacts nothing.
func New(endpoint, model string) (*Client, error) {
	root, err := ParseEndpoint(endpoint)
	if err != nil {
		return nil, err
	}
	if IsCloudModel(model) {
		return nil, hint.With(errors.New("that is one of Ollama's cloud models, so the prompt would leave this machine"),
			"use a model that you have pulled; see: ollama list")
	}
	return &Client{Root: root.String(), Model: model, transport: NewTransport()}, nil
}

// IsCloudModel reports whether Ollama would pass a prompt for this model on to its cloud.
func IsCloudModel(id string) bool {
	_, tag, _ := strings.Cut(strings.ToLower(id), ":")
	return tag == "cloud" || strings.HasSuffix(tag, "-cloud")
}

// object is a request's JSON.
type object = map[string]any

func userMessage(prompt string) []object { return []object{{"role": "user", "content": prompt}} }

// chat posts a prompt with thinking switched off, in both of the ways that servers know.
func (c *Client) chat(ctx context.Context, prompt string, request object) (*http.Response, error) {
	request["messages"] = userMessage(prompt)
	request["chat_template_kwargs"] = object{"enable_thinking": false}
	if c.Model != "" {
		request["model"] = c.Model
	}
	if !c.noEffort && !c.Managed {
		request["reasoning_effort"] = "none"
		response, err := c.send(ctx, chatPath, request, prompt)
		if refusal, ok := errors.AsType[*StatusError](err); !ok || refusal.Code != http.StatusBadRequest || refusal.cause != nil {
			return response, err
		}
		delete(request, "reasoning_effort") // Older vLLM knows only low, medium and high.
	}
	response, err := c.send(ctx, chatPath, request, prompt)
	c.noEffort = c.noEffort || err == nil
	return response, err
}

// send posts the request, or gets the path if there is none, and returns a reply
// with status 200. Its error quotes nothing of private. It goes straight to the
// transport, which follows no redirect.
func (c *Client) send(ctx context.Context, path string, request object, private string) (*http.Response, error) {
	method, body := http.MethodGet, new(bytes.Buffer)
	if request != nil {
		method = http.MethodPost
		encoder := json.NewEncoder(body)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(request); err != nil {
			return nil, err
		}
	}
	call, err := http.NewRequestWithContext(ctx, method, c.Root+path, body)
	if err != nil {
		return nil, err
	}
	call.Header.Set("Content-Type", "application/json")
	response, err := c.transport.RoundTrip(call)
	if err != nil {
		return nil, c.unreachable(ctx, err)
	}
	if response.StatusCode != http.StatusOK {
		reply, _ := c.read(ctx, response)
		return nil, c.refused(response.StatusCode, reply, private)
	}
	return response, nil
}

// read returns a reply's JSON and closes it.
func (c *Client) read(ctx context.Context, response *http.Response) (gjson.Result, error) {
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil {
		return gjson.Result{}, c.unreachable(ctx, err)
	}
	if !json.Valid(body) {
		return gjson.Result{}, c.notAModelServer()
	}
	return gjson.ParseBytes(body), nil
}

// fetch is send and read, for what holds no prompt.
func (c *Client) fetch(ctx context.Context, path string, request object) (gjson.Result, error) {
	response, err := c.send(ctx, path, request, "") //nolint:bodyclose // read closes it.
	if err != nil {
		return gjson.Result{}, err
	}
	return c.read(ctx, response)
}

// complete returns the whole reply to a prompt.
func (c *Client) complete(ctx context.Context, prompt string, request object) (gjson.Result, error) {
	request["temperature"], request["stream"] = 0, false
	response, err := c.chat(ctx, prompt, request) //nolint:bodyclose // read closes it.
	if err != nil {
		return gjson.Result{}, err
	}
	reply, err := c.read(ctx, response)
	switch {
	case err != nil:
		return reply, err
	case reply.Get("choices.0").Exists():
		return reply, nil
	case reply.Get("error").Exists():
		return reply, c.refused(http.StatusOK, reply, prompt)
	}
	return reply, c.notAModelServer()
}

// Complete asks for one token, which is the only sure sign that a server can generate.
// It fails with [ErrTooLong] if the server does not read the whole prompt, and else
// returns how many tokens it read, or 0 if it does not say.
func (c *Client) Complete(ctx context.Context, prompt string) (promptTokens int, err error) {
	reply, err := c.complete(ctx, prompt, object{"max_tokens": 1})
	if err != nil {
		return 0, err
	}
	return int(reply.Get("usage.prompt_tokens").Int()), c.checkWhole(ctx, prompt, reply)
}

// CallsTool offers the model a tool with one string parameter, and reports whether it calls it properly.
func (c *Client) CallsTool(ctx context.Context, prompt, tool, parameter string) (bool, error) {
	schema := object{"type": "object", "properties": object{parameter: object{"type": "string"}}, "required": []string{parameter}}
	tools := []object{{"type": "function", "function": object{"name": tool, "description": tool, "parameters": schema}}}
	reply, err := c.complete(ctx, prompt, object{"max_tokens": 128, "tools": tools})
	call := reply.Get("choices.0.message.tool_calls.0.function")
	return call.Get("name").Str == tool && gjson.Get(call.Get("arguments").String(), parameter).Exists(), err
}
