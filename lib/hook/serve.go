package hook

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	_ "nav-pilot/lib/hook/stack" // for a quick start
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

	// Late is called when the answer for a timeout is out. The filter is still
	// at work and the client waits for the process, so Late should end it.
	Late func(error)

	// Prepare, if set, runs on another goroutine while a large payload arrives. Its panic is dropped.
	Prepare func()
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
	var answered sync.Once
	var failure error
	if options.Timeout > 0 {
		// The filter stays on this goroutine: handing it to another would cost a twentieth of a call.
		deadline := time.AfterFunc(options.Timeout, func() {
			answered.Do(func() {
				failure = options.reply(out, outcome{event: event, err: ErrTimeout})
				options.Late(failure)
			})
		})
		defer deadline.Stop()
	}
	buffer, err := reserve()
	result := outcome{event: event, err: err}
	if err == nil {
		defer buffer.release()
		result = options.run(buffer, in, event, filter)
	}
	answered.Do(func() {
		if result.err == nil && result.answer.length() > pipeSize {
			WidenPipe(out)
			failure = result.answer.writeTo(lender{buffer, out})
		} else {
			failure = options.reply(out, result)
		}
	})
	return failure
}

func (o Options) reply(out io.Writer, result outcome) error {
	switch {
	case result.err == nil:
	case o.Reason == nil:
		result.answer = answerOf(NoChange)
	case result.bridge:
		result.answer = answerOf(bridgeDenial(o.Reason(result.err), false))
	default:
		result.answer = answerOf(Fallback(cmp.Or(result.event, PostToolUse), o.Reason(result.err)))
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

func (o Options) run(buffer *buffer, in io.Reader, event Event, filter Filter) (result outcome) {
	defer func() {
		// The panic's value is dropped: it may quote the payload.
		if recover() != nil {
			result.err = errPanic
		}
	}()
	result.event = event
	var begun outliner
	data, err := buffer.fill(in, func(soFar []byte) {
		if begun.at == 0 && o.Prepare != nil {
			go func() {
				defer func() { _ = recover() }()
				o.Prepare()
			}()
		}
		begun.advance(withoutMark(soFar))
	})
	if err != nil {
		return outcome{event: event, err: err}
	}
	payload, err := parse(&begun, data, event)
	if err != nil {
		return outcome{event: event, err: err, bridge: errors.Is(err, errTexts)}
	}
	result.event, result.bridge = payload.Event, payload.bridge
	if result.err = filter(payload); result.err == nil {
		result.answer, result.err = payload.answer()
	}
	return result
}
