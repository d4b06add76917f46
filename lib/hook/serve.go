package hook

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"nav-pilot/lib/scan"
)

// Filter looks at a payload and records its changes there. Its error must not
// quote the payload.
type Filter func(*Payload) error

// Options says how a filter is served.
type Options struct {
	// Event is the event's name, as given to --event. See [Parse] for the default.
	Event string

	// Reason makes the filter fail closed: it turns a failure into the words that
	// the model gets in place of the text. Without it a failure changes nothing.
	Reason func(error) string

	// Timeout, if set, bounds reading and filtering together.
	Timeout time.Duration
}

// Failures that [Serve] adds to those of [Parse] and the filter.
var (
	ErrTimeout = errors.New("the filter ran out of time")
	errPanic   = errors.New("the filter crashed")
)

// Serve reads one payload, runs the filter and writes exactly one JSON object,
// whatever goes wrong. It returns what went wrong, for stderr: the exit code
// should be 0 all the same, or the client ignores the answer.
func Serve(in io.Reader, out io.Writer, options Options, filter Filter) error {
	event, _ := ParseEvent(options.Event)
	buffer, failure := reserve()
	result := outcome{err: failure}
	if failure == nil {
		result = within(options.Timeout, func() outcome { return run(buffer, in, event, filter) })
		// After a timeout the filter may still be reading the buffer.
		if !errors.Is(result.err, ErrTimeout) {
			defer buffer.release()
		}
	}
	if result.err != nil {
		switch {
		case options.Reason == nil:
			result.answer = answerOf(NoChange)
		case result.bridge:
			result.answer = answerOf(bridgeDenial(options.Reason(result.err), false))
		default:
			result.answer = answerOf(Fallback(cmp.Or(result.event, event, PostToolUse), options.Reason(result.err)))
		}
	}
	if result.answer.length() > pipeSize {
		WidenPipe(out)
		out = lender{buffer, out}
	}
	return errors.Join(result.err, result.answer.writeTo(out))
}

// ReadText reads what a person pipes into --explain: a payload, whose text is
// returned, or any other text.
func ReadText(in io.Reader) (*scan.Text, error) {
	data, err := io.ReadAll(io.LimitReader(in, MaxPayload+1))
	if err != nil {
		return nil, fmt.Errorf("reading the text: %w", err)
	} else if len(data) > MaxPayload {
		return nil, fmt.Errorf("%w; explain a part of it, cut with head or tail", ErrPayloadTooLarge)
	}
	if payload, err := Parse(data, ""); err == nil && len(payload.Texts) > 0 {
		return &payload.Texts[0].Body, nil
	}
	return &scan.Text{Raw: data}, nil
}

type outcome struct {
	event  Event
	bridge bool
	answer *answer
	err    error
}

func within(timeout time.Duration, work func() outcome) outcome {
	if timeout <= 0 {
		return work()
	}
	done := make(chan outcome, 1)
	go func() { done <- work() }()
	select {
	case result := <-done:
		return result
	case <-time.After(timeout):
		return outcome{err: ErrTimeout}
	}
}

func run(buffer *buffer, in io.Reader, event Event, filter Filter) (result outcome) {
	defer func() {
		// The panic's value is dropped: it may quote the payload.
		if recover() != nil {
			result.err = errPanic
		}
	}()
	reader := newStringReader()
	data, err := buffer.fill(in, reader.readAhead)
	if err != nil {
		return outcome{err: err}
	}
	payload, err := parse(data, event, reader)
	if err != nil {
		return outcome{err: err, bridge: errors.Is(err, errTexts)}
	}
	result.event, result.bridge = payload.Event, payload.bridge
	if result.err = filter(payload); result.err == nil {
		result.answer, result.err = payload.answer()
	}
	return result
}
