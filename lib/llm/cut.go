package llm

import (
	"context"
	"errors"
	"fmt"
	"unicode"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
)

// checkWhole fails if the server answered after cutting the prompt, as Ollama does without a word.
func (c *Client) checkWhole(ctx context.Context, prompt string, reply gjson.Result) error {
	read := int(reply.Get("usage.prompt_tokens").Int())
	cut := read > 0 && read < fewestTokens(prompt)
	if !cut && reply.Get("system_fingerprint").Str == "fp_ollama" {
		var err error
		if cut, err = c.ollamaCut(ctx, prompt, read); err != nil {
			return err
		}
	}
	if cut {
		return hint.With(fmt.Errorf("%w: the server cut it, and read only %d tokens", ErrTooLong, read), contextHint)
	}
	return nil
}

// fewestTokens is a count that no tokenizer goes under. None joins two words, or
// has words of more than 32 letters; the margin is for contractions and the like.
func fewestTokens(text string) int {
	const longestToken, margin = 32, 64
	count, run := 0, 0
	for _, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			run = 0
			continue
		}
		if run%longestToken == 0 {
			count++
		}
		run++
	}
	return count*9/10 - margin
}

// ollamaCut asks Ollama itself. By version it cuts to the whole context or to half,
// so a count in between proves nothing; but its own API can be told to refuse instead.
func (c *Client) ollamaCut(ctx context.Context, prompt string, read int) (bool, error) {
	if size := c.ollamaContext(ctx); size > 0 && (read >= size || read < size*2/5) {
		return read >= size, nil
	}
	_, err := c.fetch(ctx, "/api/chat", object{
		"model": c.Model, "messages": userMessage(prompt), "stream": false,
		"think": false, "truncate": false, "options": object{"num_predict": 1},
	})
	if errors.Is(err, ErrTimeout) {
		return false, err
	}
	return errors.Is(err, ErrTooLong), nil
}
