package hook

import (
	"slices"

	"nav-pilot/lib/scan"
)

// Text is one text on its way to the model.
type Text struct {
	// Body is the text below the header of notes that earlier filters wrote.
	Body scan.Text

	notes   []string // the header's lines
	earlier int      // how many of them came with the payload
	edits   []Edit
}

// Edit replaces Body.Raw[Start:End] with plain text.
type Edit struct {
	Start, End int
	With       string
}

func newText(escaped []byte) *Text {
	t := &Text{Body: scan.Text{Raw: escaped, Encoding: scan.JSON}}
	t.notes = cutHeader(&t.Body)
	t.earlier = len(t.notes)
	return t
}

// Replace records edits. They are in order and do not overlap.
func (t *Text) Replace(edits []Edit) { t.edits = edits }

// AddNote puts a note in the header, unless it is there already. The arguments
// fill the note's slots; see [Note].
func (t *Text) AddNote(note Note, args ...any) {
	if line := note.With(args...); !slices.Contains(t.notes, line) {
		t.notes = append(t.notes, line)
	}
}

func (t *Text) changed() bool { return len(t.edits) > 0 || len(t.notes) > t.earlier }
