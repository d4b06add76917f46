package redact

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/scan"
)

// Explain lists the line, kind and rule of each finding, and never the value.
// The input is a hook's payload, or any other text.
func (r *Redactor) Explain(in io.Reader, out io.Writer) error {
	input, err := io.ReadAll(io.LimitReader(in, hook.MaxPayload+1))
	if err != nil {
		return fmt.Errorf("reading the text: %w", err)
	} else if len(input) > hook.MaxPayload {
		return fmt.Errorf("%w; explain a part of it, cut with head or tail", hook.ErrPayloadTooLarge)
	}
	text := &scan.Text{Raw: input}
	if p, err := hook.Parse(bytes.Clone(input), ""); err == nil && len(p.Texts) > 0 {
		text = &p.Texts[0].Body
	}
	w := bufio.NewWriter(out)
	spans := r.Find(text)
	line, counted := 1, 0
	for _, span := range spans {
		line, counted = line+text.Newlines(counted, span.Start), span.Start
		fmt.Fprintf(w, "line %d: %s (%s)\n", line, span.Rule.Kind, span.Rule.Name)
	}
	if len(spans) == 0 {
		fmt.Fprintln(w, "nothing to mask")
	}
	return w.Flush()
}
