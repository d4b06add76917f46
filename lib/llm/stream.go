package llm

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/printable"
)

// Stream writes the answer to a prompt as it comes, and ends its last line. It reports
// whether the answer met a limit of length, which a maxTokens of 0 leaves to the server.
func (c *Client) Stream(ctx context.Context, prompt string, maxTokens int, out io.Writer) (clipped bool, err error) {
	request := object{"stream": true, "stream_options": object{"include_usage": true}}
	if maxTokens > 0 {
		request["max_tokens"] = maxTokens
	}
	response, err := c.chat(ctx, prompt, request)
	if err != nil {
		return false, err
	}
	defer func() { _ = response.Body.Close() }()

	finished, last := false, "\n"
	defer func() {
		if !strings.HasSuffix(last, "\n") {
			_, _ = io.WriteString(out, "\n")
		}
	}()
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, maxReply)
	for lines.Scan() {
		// A server that does not stream sends its one object without the prefix.
		data := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "data:"))
		if data == "[DONE]" {
			return clipped, nil
		}
		if !json.Valid([]byte(data)) {
			continue
		}
		event := gjson.Parse(data)
		if event.Get("error").Type != gjson.Null {
			return false, c.refused(http.StatusOK, event, prompt)
		}
		choice := event.Get("choices.0")
		if text := choice.Get("delta.content").Str + choice.Get("message.content").Str; text != "" {
			last = printable.Text(text)
			if _, err := io.WriteString(out, last); err != nil {
				return false, err
			}
		}
		if reason := choice.Get("finish_reason").Str; reason != "" {
			finished, clipped = true, reason == "length"
		}
		if event.Get("usage.prompt_tokens").Int() > 0 {
			if err := c.checkWhole(ctx, prompt, event); err != nil {
				return false, err
			}
		}
	}
	if !finished {
		return false, c.unreachable(ctx, io.ErrUnexpectedEOF)
	}
	return clipped, nil
}
