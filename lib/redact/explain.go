package redact

import (
	"bufio"
	"fmt"
	"io"

	"nav-pilot/lib/hook"
)

// Explain lists the line, kind and rule of each finding, and never the value.
// The input is a hook's payload, or any other text.
func (r *Redactor) Explain(in io.Reader, out io.Writer) error {
	text, err := hook.ReadText(in)
	if err != nil {
		return err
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
