package hook

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

// MaxAnswer is the largest answer that is written. Copilot CLI drops one over
// 10 MiB and sends the raw result instead.
const MaxAnswer = 10<<20 - 1

// NoChange is the answer of a filter with nothing to say.
const NoChange = "{}"

// ErrAnswerTooLarge means that the edited text does not fit in an answer.
var ErrAnswerTooLarge = errors.New("the masked text would pass the client's limit of 10 MiB")

// Fallback returns the answer that keeps the event's text from the model, or
// refuses its call, and gives the model the reason instead. For an event where
// the client allows neither, it is [NoChange].
func Fallback(event Event, reason string) string {
	quoted := quote(reason)
	switch {
	case event == PostToolUse:
		return `{"decision":"block","reason":` + quoted + `}`
	case event == PreToolUse:
		// The inner copy is the one that VS Code reads.
		denial := `"permissionDecision":"deny","permissionDecisionReason":` + quoted
		return `{` + denial + `,"hookSpecificOutput":{"hookEventName":"PreToolUse",` + denial + `}}`
	case event.rewritable():
		// Blocking a prompt would hang a client that runs without a terminal.
		return `{"` + event.shape().rewrite + `":` + quoted + `}`
	}
	return NoChange
}

func quote(s string) string { return string(gjson.AppendJSONString(nil, s)) }

// answer is a JSON document in pieces. The large ones point into the payload,
// and the small ones are gathered in between.
type answer struct {
	pieces [][]byte
	small  []byte // the piece after those
	size   int    // of pieces

	hasText bool // from the payload, whose spelling nobody has checked
}

const smallPiece = 4 << 10

func answerOf(document string) *answer { return &answer{small: []byte(document)} }

func (a *answer) add(piece []byte) {
	if len(piece) < smallPiece && len(a.small) < pipeSize {
		a.small = append(a.small, piece...)
		return
	}
	a.pieces, a.size, a.small = append(a.pieces, a.small, piece), a.length()+len(piece), nil
}

func (a *answer) length() int { return a.size + len(a.small) }

// addText adds the text as a JSON string, with its header and replacements.
func (a *answer) addText(t *Text) {
	a.add([]byte(strings.TrimSuffix(quote(Header(t.notes)), `"`)))
	a.hasText = true
	kept := 0
	for _, span := range t.replaced {
		a.add(t.Body.Raw[kept:span.Start])
		a.small, kept = t.replacement(a.small, span), span.End
	}
	a.add(t.Body.Raw[kept:])
	a.add([]byte(`"`))
}

// writeTo writes the answer. Each part of its texts is mended while the client reads the one before.
func (a *answer) writeTo(out io.Writer) error {
	next := func(piece []byte) (part, rest []byte) { return piece, nil }
	if a.hasText {
		m := &mender{room: MaxAnswer - a.length()}
		m.sieve.build()
		next = m.next
	}
	for _, piece := range append(a.pieces, a.small) {
		for len(piece) > 0 {
			var part []byte
			part, piece = next(piece)
			if _, err := out.Write(part); err != nil {
				return fmt.Errorf("writing the answer: %w", err)
			}
		}
	}
	return nil
}

// answer returns what the filter recorded, as the client wants to hear it.
func (p *Payload) answer() (*answer, error) {
	if p.bridge {
		return p.bridgeAnswer(), nil
	}
	if p.denial != "" {
		return answerOf(Fallback(p.Event, p.denial)), nil
	}
	if len(p.Texts) == 0 || !p.Texts[0].changed() {
		return answerOf(NoChange), nil
	}
	text := p.Texts[0]
	if p.Rewritable() {
		opening, closing := `{"`+p.Event.shape().rewrite+`":`, `}`
		if p.Event == PostToolUse {
			opening, closing = opening+`{"resultType":`+quote(p.resultType())+`,"textResultForLlm":`, `}}`
		}
		a := answerOf(opening)
		a.addText(text)
		if a.add([]byte(closing)); a.length() <= MaxAnswer {
			return a, nil
		} else if len(text.replaced) > 0 {
			return nil, ErrAnswerTooLarge
		}
	}
	return answerOf(`{"additionalContext":` + quote(strings.TrimSpace(Header(text.notes[text.earlier:]))) + `}`), nil
}

func (p *Payload) resultType() string {
	switch kind := p.field("toolResult.resultType", "tool_result.result_type"); kind {
	case "failure", "denied", "rejected":
		return kind
	}
	return "success"
}
