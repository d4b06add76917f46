package redact

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/scan"
	"nav-pilot/lib/secret"
)

// Bounds on holding back a line whose evidence may come later, or one that has no end yet.
const (
	MaxHeld    = 64 << 10
	MaxSilence = 200 * time.Millisecond
)

const (
	chunkSize = 1 << 20
	lineTail  = 16 << 10 // of an endless line, this much waits for what follows
)

// Stream masks plain text from in to out. A finished line is passed on at once,
// unless it may belong to a block whose evidence comes later. Memory is bounded.
func (r *Redactor) Stream(in io.Reader, out io.Writer) error {
	hook.WidenPipe(out)
	s := r.NewStream(out)
	chunks, stop := readAhead(in)
	defer close(stop)
	for {
		var silence <-chan time.Time
		if s.sent < len(s.buffer) {
			silence = time.After(MaxSilence)
		}
		var err error
		select {
		case <-silence:
			err = s.Flush()
		case c := <-chunks:
			if _, err = s.Write(c.data); errors.Is(c.err, io.EOF) {
				return errors.Join(err, s.Flush())
			} else if c.err != nil {
				return errors.Join(err, s.Flush(), fmt.Errorf("reading the text: %w", c.err))
			}
		}
		if err != nil {
			return err
		}
	}
}

type chunk struct {
	data []byte
	err  error
}

// readAhead reads the next chunk while the last is being masked. A chunk is valid until the next is received.
func readAhead(in io.Reader) (chunks <-chan chunk, stop chan struct{}) {
	ready, stop := make(chan chunk), make(chan struct{})
	go func() {
		var buffers [2][]byte
		for turn, size := 0, 32<<10; ; turn = 1 - turn {
			if len(buffers[turn]) < size {
				buffers[turn] = make([]byte, size)
			}
			n, err := in.Read(buffers[turn])
			if n == size {
				size = min(size*4, chunkSize)
			}
			select {
			case ready <- chunk{buffers[turn][:n], err}:
			case <-stop:
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return ready, stop
}

// Stream is a writer that masks. It has no clock: the caller flushes it.
type Stream struct {
	r   *Redactor
	out io.Writer

	// buffer[:sent] has gone out, and is kept because rules look at the lines above.
	buffer []byte
	sent   int
	resume int // the line that the next search begins at
	masked []byte

	follower follower
}

// NewStream returns a Stream that writes to out.
func (r *Redactor) NewStream(out io.Writer) *Stream { return &Stream{r: r, out: out} }

// Write passes on as much as can be judged.
func (s *Stream) Write(p []byte) (int, error) {
	s.forget()
	s.buffer = append(s.buffer, p...)
	finished := bytes.LastIndexByte(s.buffer, '\n') + 1
	if len(s.buffer)-max(finished, s.sent) > MaxHeld {
		return len(p), s.send(len(s.buffer), len(s.buffer)-lineTail)
	}
	if finished <= s.sent {
		return len(p), nil
	}
	upTo := finished
	if s.r.secrets != nil {
		text := &scan.Text{Raw: s.buffer[:finished]}
		if held := secret.Undecided(text, max(s.sent, finished-2*MaxHeld)); finished-held <= MaxHeld {
			upTo = held
		}
	}
	return len(p), s.send(finished, upTo)
}

// Flush judges what is held as if the input ended here, and passes it on.
func (s *Stream) Flush() error { return s.send(len(s.buffer), len(s.buffer)) }

// send judges buffer[:known], and writes up to upTo.
func (s *Stream) send(known, upTo int) error {
	if upTo <= s.sent {
		return nil
	}
	text := &scan.Text{Raw: s.buffer[:known]}
	found := s.r.findFrom(text, s.resume)
	spans := s.follower.withRepeats(text, found.spans, s.sent, upTo)
	piece := s.buffer[s.sent:upTo]
	if len(spans) > 0 {
		for _, span := range spans {
			if span.Start < upTo {
				upTo = max(upTo, span.End)
			}
		}
		s.masked = s.r.appendMasked(s.masked[:0], text, s.sent, upTo, spans)
		piece = s.masked
	}
	s.sent = upTo
	// While lines are held, a rule that began above may have reached into them.
	if start := text.LineStart(upTo); upTo == known || start < upTo {
		s.resume = min(found.resume, start)
	}
	if _, err := s.out.Write(piece); err != nil {
		return fmt.Errorf("writing the masked text: %w", err)
	}
	return nil
}

// forget drops what has gone out, but for the last MaxHeld bytes. The line that a
// rule is still reading from, such as a table's heading, stays in front of those.
func (s *Stream) forget() {
	if s.sent < 2*MaxHeld {
		return
	}
	cut := s.sent - MaxHeld
	cut += bytes.IndexByte(s.buffer[cut:s.sent], '\n') + 1
	kept := 0
	if s.resume < cut {
		origin := s.buffer[s.resume:min(cut, s.resume+lineTail)]
		kept = copy(s.buffer, origin[:bytes.IndexByte(origin, '\n')+1])
	}
	s.buffer = append(s.buffer[:kept], s.buffer[cut:]...)
	s.sent += kept - cut
	s.follower.shift(cut - kept)
	if s.resume < cut {
		s.resume = 0
	} else {
		s.resume -= cut
	}
}
