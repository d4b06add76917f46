package hook

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

func TestAnAnswerInAPipeOutlivesTheNextCall(t *testing.T) {
	addNote := func(p *Payload) error { p.Texts[0].AddNote(MaskedNote); return nil }
	serve := func(letter string, out io.Writer) {
		payload := Call{Event: PostToolUse, Text: strings.Repeat(letter, 4*smallPayload)}.Payload()
		if err := Serve(bytes.NewReader(payload), out, Options{}, addNote); err != nil {
			t.Error(err)
		}
	}
	var want bytes.Buffer
	serve("a", &want)

	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		serve("a", writer)
		serve("b", io.Discard)
		_ = writer.Close()
	}()
	// A widened pipe holds the whole answer. A narrow one must be read meanwhile.
	select {
	case <-done:
	case <-time.After(time.Second):
	}
	if got, _ := io.ReadAll(reader); !bytes.Equal(got, want.Bytes()) {
		t.Errorf("got %d bytes, with %d of the next call's", len(got), bytes.Count(got, []byte("bb")))
	}
}
