package scan

// Findings collects what detectors find in one pass over a text.
type Findings struct {
	// Spans are in no particular order, and may overlap.
	Spans []Span

	// Allowed, if set, names the values that are not to be reported.
	Allowed func(value []byte, rule *Rule) bool

	// Unfinished is set when a detector wanted a line below the last one. In a
	// stream, the line that it started from must be judged again when more has come.
	Unfinished bool
}

// Report records line.Text[from:to].
func (f *Findings) Report(line *Line, from, to int, rule *Rule) {
	if from < to && (f.Allowed == nil || !f.Allowed(line.Text[from:to], rule)) {
		f.Spans = append(f.Spans, line.Span(from, to, rule))
	}
}

// Below returns the next line, or nil. Detectors use it instead of [Line.Next].
func (f *Findings) Below(line *Line) *Line {
	next := line.Next()
	if next == nil && line.text.outer == nil {
		f.Unfinished = true
	}
	return next
}
