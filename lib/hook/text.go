package hook

import (
	"slices"

	"nav-pilot/lib/scan"
)

// Text is one text on its way to the model.
type Text struct {
	// Body is the text below the header of notes that earlier filters wrote.
	Body scan.Text

	// Typed says that the user wrote the text.
	Typed bool

	bare    bool     // a program reads it, so it takes no note
	notes   []string // the header's lines
	earlier int      // how many of them came with the payload

	replaced    []scan.Span
	replacement func(answer []byte, span scan.Span) []byte
}

func newText(escaped []byte) *Text {
	t := &Text{Body: scan.Text{Raw: escaped, Encoding: scan.JSON}}
	t.notes = cutHeader(&t.Body)
	t.earlier = len(t.notes)
	return t
}

// Replace swaps spans of the Body, which are in order and do not overlap, for
// what with appends. That must be text that JSON needs no escapes for.
func (t *Text) Replace(spans []scan.Span, with func([]byte, scan.Span) []byte) {
	t.replaced, t.replacement = spans, with
}

// AddNote puts a note in the header, unless it is there already. The arguments
// fill the note's slots; see [Note].
func (t *Text) AddNote(note Note, args ...any) {
	if line := note.With(args...); !t.bare && !slices.Contains(t.notes, line) {
		t.notes = append(t.notes, line)
	}
}

func (t *Text) changed() bool { return len(t.replaced) > 0 || len(t.notes) > t.earlier }
