package llm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/printable"
)

// Kind is a make of server.
type Kind string

// The servers that [Client.Identify] tells apart.
const (
	Ollama   Kind = "Ollama"
	LlamaCpp Kind = "llama-server"
	VLLM     Kind = "vLLM"
	LMStudio Kind = "LM Studio"
	MLX      Kind = "mlx-lm"
	Other    Kind = "OpenAI-compatible server"
)

// Server is what a server says of itself.
type Server struct {
	Kind   Kind
	Models []string
}

// Lists reports whether the model is among those that the server names.
func (s Server) Lists(model string) bool {
	return slices.ContainsFunc(s.Models, func(id string) bool { return SameModel(id, model) })
}

// Identify tells the server by how it answers. Its port proves nothing.
// After [ErrNoList] the server may still answer a prompt.
func (c *Client) Identify(ctx context.Context) (Server, error) {
	list, err := c.fetch(ctx, "/v1/models", nil)
	noSuchRoute := []int{http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented}
	if refusal, ok := errors.AsType[*StatusError](err); ok && slices.Contains(noSuchRoute, refusal.Code) {
		return Server{Kind: Other}, hint.With(fmt.Errorf("%w at %s/v1/models", ErrNoList, c.Root),
			"check the endpoint, and name the model with --model")
	} else if err != nil {
		return Server{}, err
	}
	if !list.Get("data").IsArray() && list.Get("object").Str != "list" { // Ollama without models has null.
		return Server{}, c.notAModelServer()
	}
	server := Server{Kind: Other}
	for _, id := range list.Get("data.#.id").Array() {
		if id.Str != "" && id.Str == printable.Text(id.Str) {
			server.Models = append(server.Models, id.Str)
		}
	}
	switch owner := list.Get("data.0.owned_by").Str; {
	case owner == "llamacpp":
		server.Kind = LlamaCpp
	case owner == "vllm":
		server.Kind = VLLM
	case c.field(ctx, "/api/version", "version").Exists():
		server.Kind = Ollama
	case c.field(ctx, "/api/v1/models", "models").IsArray() || c.field(ctx, "/api/v0/models", "data").IsArray():
		server.Kind = LMStudio
	case owner == "" && c.field(ctx, "/health", "status").Exists():
		server.Kind = MLX
	}
	return server, nil
}

// field returns one value from a page that the server may well lack.
func (c *Client) field(ctx context.Context, path, field string) gjson.Result {
	page, _ := c.fetch(ctx, path, nil)
	return page.Get(field)
}

// Context returns the context in force, in tokens, which is often far below the
// model's maximum. It is 0 if the server does not say, as Ollama does not until the model is loaded.
func (c *Client) Context(ctx context.Context, kind Kind) int {
	switch kind {
	case Ollama:
		return c.ollamaContext(ctx)
	case LlamaCpp:
		return int(c.field(ctx, "/props", "default_generation_settings.n_ctx").Int())
	case VLLM:
		return c.ofModel(c.field(ctx, "/v1/models", "data"), "id", "max_model_len")
	case LMStudio:
		if size := c.ofModel(c.field(ctx, "/api/v1/models", "models"), "key", "loaded_instances.0.config.context_length"); size > 0 {
			return size
		}
		return c.ofModel(c.field(ctx, "/api/v0/models", "data"), "id", "loaded_context_length")
	}
	return 0
}

func (c *Client) ollamaContext(ctx context.Context) int {
	return c.ofModel(c.field(ctx, "/api/ps", "models"), "name", "context_length")
}

// ofModel returns a number from the list's entry for the client's model.
func (c *Client) ofModel(list gjson.Result, nameField, numberField string) int {
	for _, entry := range list.Array() {
		if SameModel(entry.Get(nameField).Str, c.Model) {
			return int(entry.Get(numberField).Int())
		}
	}
	return 0
}

// SameModel compares two ids as Ollama does, where the tag "latest" may be left out.
func SameModel(a, b string) bool {
	return strings.EqualFold(strings.TrimSuffix(a, ":latest"), strings.TrimSuffix(b, ":latest"))
}
