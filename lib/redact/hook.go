package redact

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"nav-pilot/lib/edits"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/scan"
)

// DefaultTimeout is the redactor's own deadline. It is inside the five seconds
// that the original's hook files allow: a client that times out sends the raw text.
const DefaultTimeout = 4 * time.Second

// Serve answers one hook payload. It fails closed: whatever goes wrong, the
// answer withholds the text. The error is for stderr, and quotes no payload.
func Serve(in io.Reader, out io.Writer, serving hook.Options, options Options) error {
	var problems []error
	builtIn := sync.OnceValue(func() rules { return newRules(options.NoSecrets, options.NoFnr) })
	serving.Reason, serving.Prepare = reason, func() { builtIn() }
	err := hook.Serve(in, out, serving, func(p *hook.Payload) error {
		options.Dir = cmp.Or(p.Dir(), options.Dir)
		if p.Event == hook.PreToolUse {
			options.Masked = nil // The guard masks only its own message.
			guardWrites(p, options.Dir, options.Environ, sync.OnceValue(func() *Redactor { return builtIn().redactor(options) }))
			return nil
		}
		r := builtIn().redactor(options)
		problems = r.Problems
		err := r.filter(p)
		options.alsoNote(p)
		return err
	})
	return errors.Join(append(problems, err)...)
}

func (o Options) alsoNote(p *hook.Payload) {
	if o.AlsoNote != nil {
		defer func() { _ = recover() }()
		_ = o.AlsoNote(p)
	}
}

var errNoText = errors.New("the payload has something to mask, but not where this version of nav-pilot expects the text")

func reason(err error) string {
	advice := "Try once more. If it happens again, ask the user to run `nav-pilot hooks install` with the latest nav-pilot."
	if errors.Is(err, hook.ErrAnswerTooLarge) || errors.Is(err, hook.ErrPayloadTooLarge) || errors.Is(err, hook.ErrTimeout) {
		advice = "Ask for less at a time, for example with head, grep or a line range."
	}
	return fmt.Sprintf("nav-pilot withheld this because it could not be checked for secrets: %v. %s", err, advice)
}

func (r *Redactor) filter(p *hook.Payload) error {
	if !p.Rewritable() {
		return nil
	}
	if len(p.Texts) == 0 && len(r.Find(p.Whole())) > 0 {
		return errNoText
	}
	if len(r.options.AllowFiles) > 0 && p.Event == hook.PostToolUse && p.Tool() == "view" && r.allowsFile(edits.Path(p.Args())) {
		return nil
	}
	r.expectRestored(p)
	for _, text := range p.Texts {
		found := r.findAll(&text.Body)
		spans := found.spans
		if len(spans) > 0 && text.Typed {
			spans = withoutMarked(spans, marked(text.Body.Raw))
		}
		if len(spans) > hook.MaxAnswer/len(opening+"fnr:12345678]") {
			return hook.ErrAnswerTooLarge
		} else if len(spans) > 0 {
			text.Replace(spans, func(out []byte, span scan.Span) []byte { return r.appendPlaceholder(out, &text.Body, span) })
		}
		// The shell's output may have been masked at its source.
		if len(spans) > 0 || found.hasPlaceholder && p.Event == hook.PostToolUse && strings.HasSuffix(p.Tool(), "bash") {
			text.AddNote(hook.MaskedNote)
		}
	}
	return nil
}

func withoutMarked(spans []scan.Span, marks []stretch) []scan.Span {
	return slices.DeleteFunc(spans, func(span scan.Span) bool {
		for len(marks) > 0 && marks[0].end <= span.Start {
			marks = marks[1:]
		}
		return len(marks) > 0 && marks[0].start <= span.Start && span.End <= marks[0].end+1
	})
}
