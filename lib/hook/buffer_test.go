package hook

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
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

func TestALargePayloadIsReadAlikeWhereverItsReadsEnd(t *testing.T) {
	text := strings.Repeat(`a "quoted" \ and `, smallPayload/8)
	payload := append([]byte("\ufeff"), Call{Event: PostToolUse, Text: text}.Payload()...)
	for _, in := range []io.Reader{bytes.NewReader(payload), iotest.OneByteReader(bytes.NewReader(payload))} {
		prepared := make(chan struct{})
		options := Options{Prepare: func() { close(prepared); panic("dropped") }}
		err := Serve(in, io.Discard, options, func(p *Payload) error {
			if <-prepared; string(p.Texts[0].Body.Bytes()) != text {
				t.Error("the text has changed")
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}
