// Package probe finds the user's own model server, and checks what it can do.
package probe

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"nav-pilot/lib/llm"
	"nav-pilot/lib/local/mlx"
)

const identifyTimeout = 3 * time.Second

// Found is a server that answered.
type Found struct {
	Root string
	llm.Server
}

// At says what answers at one endpoint. Its models are those that can chat, the most promising first.
func At(ctx context.Context, endpoint string) (Found, error) {
	client, err := llm.New(endpoint, "")
	if err != nil {
		return Found{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, identifyTimeout)
	defer cancel()
	server, err := client.Identify(ctx)
	server.Models = rank(server.Models)
	if server.Kind == llm.MLX && len(server.Models) > 1 {
		// It lists all that is downloaded, and would load any of those in place of the one that it runs.
		server.Models = slices.Insert(server.Models, 0, mlx.DefaultModel)
	}
	return Found{client.Root, server}, err
}

// Find tries these loopback ports at once, and returns the servers in their order.
func Find(ctx context.Context, ports []uint16) []Found {
	found := make([]Found, len(ports))
	var group sync.WaitGroup
	for i, port := range ports {
		group.Go(func() {
			for _, host := range []string{"127.0.0.1", "[::1]"} {
				if server, err := At(ctx, host+":"+strconv.Itoa(int(port))); err == nil {
					found[i] = server
					return
				}
			}
		})
	}
	group.Wait()
	return slices.DeleteFunc(found, func(server Found) bool { return server.Root == "" })
}

// rank drops what cannot answer a question on this machine: Ollama lists its
// cloud models too, and passes their prompts on. Qwen, for which the questions
// are worded, comes first, and larger before smaller.
func rank(models []string) []string {
	models = slices.DeleteFunc(models, func(id string) bool {
		return llm.IsCloudModel(id) || mentions(id, "embed", "rerank", "minilm", "bge-", "whisper")
	})
	merit := func(id string) float64 {
		if mentions(id, "qwen") {
			return 1e6 + billions(id)
		}
		return billions(id)
	}
	slices.SortStableFunc(models, func(a, b string) int { return cmp.Compare(merit(b), merit(a)) })
	return models
}

func mentions(id string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(id), word) })
}

// billions reads the number of parameters from an id such as qwen3.6:35b-a3b, or returns 0.
func billions(id string) float64 {
	for word := range strings.FieldsFuncSeq(strings.ToLower(id), func(r rune) bool { return strings.ContainsRune(":-_/", r) }) {
		if number, ok := strings.CutSuffix(strings.TrimSuffix(word, ".gguf"), "b"); ok {
			if size, err := strconv.ParseFloat(number, 64); err == nil {
				return size
			}
		}
	}
	return 0
}
