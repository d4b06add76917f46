package llm

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
)

// checkWhole fails if the server answered after cutting the prompt, as Ollama does without a word.
func (c *Client) checkWhole(ctx context.Context, prompt string, reply gjson.Result) error {
	read := int(reply.Get("usage.prompt_tokens").Int())
	cut, err := c.wasCut(ctx, prompt, read, reply.Get("system_fingerprint").Str == "fp_ollama")
	if cut {
		return hint.With(fmt.Errorf("%w: the server cut it, and read only %d tokens", ErrTooLong, read), contextHint)
	}
	if errors.Is(err, ErrTimeout) {
		return err
	}
	return nil
}

// wasCut tries the cheapest proof first. It fails if it had a doubt that the server did not settle.
func (c *Client) wasCut(ctx context.Context, prompt string, read int, ollama bool) (bool, error) {
	if read > 0 && read < fewestTokens(prompt) {
		return true, nil
	}
	if ollama {
		if cut, err := c.ollamaCut(ctx, prompt, read); err == nil || errors.Is(err, ErrTimeout) {
			return cut, err
		}
	}
	// Contexts come in steps, and a cut keeps all of one or half, give or take a few tokens.
	const step, slack, bytesPerToken = 256, 4, 6
	doubtful := ollama || (read+slack)%step <= 2*slack || len(prompt) > bytesPerToken*read
	if c.Managed || read < step-slack || !doubtful {
		return false, nil
	}
	// A server that has cut a prompt reads no more of a longer one.
	reply, err := c.complete(ctx, prompt+strings.Repeat("\nOne more line.", 4), object{"max_tokens": 1})
	return int(reply.Get("usage.prompt_tokens").Int()) == read, err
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
	if errors.Is(err, ErrTooLong) {
		return true, nil
	}
	return false, err
}
