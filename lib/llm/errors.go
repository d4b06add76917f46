package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/printable"
)

// The causes that callers tell apart, with [errors.Is].
var (
	ErrDown         = errors.New("the model server is down")
	ErrDropped      = errors.New("the model server closed the connection without a whole answer")
	ErrLoading      = errors.New("the model server is still loading its model")
	ErrBusy         = errors.New("the model server is busy")
	ErrTimeout      = errors.New("timed out waiting for the model server")
	ErrUnknownModel = errors.New("the model server does not have that model")
	ErrTooLong      = errors.New("the prompt does not fit in the model's context")
	ErrNoList       = errors.New("there is no list of models")
	ErrNoLogprobs   = errors.New("the model server returned no logprobs")
)

// StatusError is a server's refusal.
type StatusError struct {
	Code int

	cause error  // one of the errors above, or nil
	said  string // the server's own words, where they are safe to show
}

func (e *StatusError) Unwrap() error { return e.cause }

func (e *StatusError) Error() string {
	what := "the model server refused the request"
	if e.cause != nil {
		what = e.cause.Error()
	} else if e.Code == http.StatusOK {
		return strings.TrimSuffix("the model server failed while it answered: "+e.said, ": ")
	}
	if e.said == "" {
		return fmt.Sprintf("%s (HTTP %d)", what, e.Code)
	}
	return fmt.Sprintf("%s (HTTP %d: %s)", what, e.Code, e.said)
}

const (
	retryHint   = "wait a moment and try again"
	setupHint   = "run: nav-pilot alpha local setup"
	contextHint = "send less text, or give the server a larger context: " +
		"OLLAMA_CONTEXT_LENGTH=32768 ollama serve, llama-server -c 32768, vllm serve --max-model-len 32768"
)

// advice picks the hint for the user's own server or for the managed one.
func (c *Client) advice(own, managedCommand string) string {
	if c.Managed {
		return "run: nav-pilot alpha local " + managedCommand
	}
	return own
}

// unreachable names the cause of a failure to connect, send or read.
func (c *Client) unreachable(ctx context.Context, err error) error {
	failure, _ := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, ErrNotPrivate):
		return err
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return hint.With(fmt.Errorf("%w at %s", ErrTimeout, c.Root),
			"it may be busy or loading the model: "+c.advice("try again, or allow more time with --timeout", "status"))
	case ctx.Err() != nil:
		return ctx.Err()
	case failure != nil && failure.Op == "dial":
		return hint.With(fmt.Errorf("%w: nothing is running at %s", ErrDown, c.Root),
			c.advice("start it (ollama serve, llama-server -m FILE), or "+setupHint, "start"))
	case strings.Contains(err.Error(), "tls: "):
		return hint.With(fmt.Errorf("no secure connection to %s: %w", c.Root, err),
			"use http://, or trust the server's certificate with SSL_CERT_FILE")
	}
	return hint.With(ErrDropped, c.advice("see the server's log, and restart it", "restart"))
}

func (c *Client) notAModelServer() error {
	return hint.With(fmt.Errorf("the reply from %s is not the JSON of an OpenAI-compatible server", c.Root), "check the port, or "+setupHint)
}

// refused names the cause of an error reply. Servers agree on neither status nor shape, so it reads their words.
func (c *Client) refused(code int, reply gjson.Result, private string) error {
	said := cmp.Or(reply.Get("error.message").Str, reply.Get("error").Str, reply.Get("message").Str, reply.Get("detail").Str)
	// The gateway's account of a server that broke off holds none of the prompt, and ends with the fix.
	cause, command, ours := strings.Cut(printable.Text(said), "; run: ")
	if ours && c.Managed && (code == http.StatusOK || code == http.StatusBadGateway) {
		return hint.With(errors.New(cause), "run: "+command)
	}
	words := strings.ToLower(said + " " + reply.Get("error.type").Str)
	has := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(words, mark) })
	}
	refusal := &StatusError{Code: code, said: quotable(said, private)}
	advice := c.advice("see the server's log, or run: nav-pilot alpha local doctor", "status")
	switch {
	case code/100 == 3:
		refusal.said, advice = "a redirect, which is never followed", "give the server's own address as the endpoint"
	case has("exceed_context", "context length", "context size", "context window", "prompt is too long", "prompt too long"):
		refusal.cause, advice = ErrTooLong, contextHint
	case code == http.StatusServiceUnavailable && has("loading", "starting"):
		refusal.cause, advice = ErrLoading, retryHint
	case code == http.StatusServiceUnavailable || code == http.StatusTooManyRequests:
		refusal.cause, advice = ErrBusy, retryHint
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		refusal.said, advice = "it wants an API key", "nav-pilot sends no key: run the server on loopback without one"
	case has("model") && has("not found", "not exist", "required"):
		refusal.cause, advice = ErrUnknownModel, c.advice("name one of its models with --model, or "+setupHint, "status")
	case code == http.StatusNotFound && said == "":
		advice = "the endpoint must be an OpenAI-compatible server: check it, or " + setupHint
	}
	return hint.With(refusal, advice)
}

// quotable returns a server's words on one short line, or nothing if they repeat any of the private text.
func quotable(said, private string) string {
	const longest, window = 200, 8
	said = strings.ToValidUTF8(said[:min(len(said), longest)], "")
	for i := 0; i+window <= len(said); i++ {
		if strings.Contains(private, said[i:i+window]) {
			return ""
		}
	}
	return printable.Text(strings.Join(strings.Fields(said), " "))
}
