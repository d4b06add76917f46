package llm

import (
	"context"
	"math"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
)

// SafeTop is the most candidates that every server will list.
const SafeTop = 10

// Candidate is a token that the model might write, without the space around it.
// The same text may stand in several candidates.
type Candidate struct {
	Text string
	P    float64
}

// Odds is what a model would write first.
type Odds struct {
	// Candidates are the likeliest tokens, in no order.
	Candidates []Candidate

	// Model is the name that the server gives its model.
	Model string
}

// NextToken returns the top likeliest first tokens of the answer to a prompt.
// It fails if the server lists none, or did not read the whole prompt.
func (c *Client) NextToken(ctx context.Context, prompt string, top int) (Odds, error) {
	reply, err := c.complete(ctx, prompt, object{"max_tokens": 1, "logprobs": true, "top_logprobs": top})
	if err != nil {
		return Odds{}, err
	}
	if err := c.checkWhole(ctx, prompt, reply); err != nil {
		return Odds{}, err
	}
	odds := Odds{Candidates: candidates(reply), Model: reply.Get("model").Str}
	// A server that parses the thinking out of an answer lists nothing, or the first word of a thought.
	if message := reply.Get("choices.0.message"); message.Get("reasoning").Str != "" || message.Get("reasoning_content").Str != "" {
		odds.Candidates = []Candidate{{"<think>", 1}}
	}
	if len(odds.Candidates) > 0 {
		return odds, nil
	}
	return Odds{}, hint.With(ErrNoLogprobs, "use Ollama 0.12.11 or later, llama-server, vLLM or mlx-lm 0.30.6 or later; LM Studio has none")
}

// candidates reads the list, never the written token: samplers and mlx-lm's partial sort make that one unreliable.
func candidates(reply gjson.Result) (list []Candidate) {
	for _, entry := range reply.Get("choices.0.logprobs.content.0.top_logprobs").Array() {
		token, logprob := entry.Get("token"), entry.Get("logprob")
		if token.Type == gjson.String && logprob.Type == gjson.Number {
			// Ġ and ▁ are a space as vocabularies spell it.
			list = append(list, Candidate{strings.Trim(token.Str, " \t\r\nĠ▁"), math.Exp(min(logprob.Num, 0))})
		}
	}
	return list
}
