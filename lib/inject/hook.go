package inject

import (
	"fmt"
	"io"

	"nav-pilot/lib/hook"
)

// How many findings a note and an explanation list.
const (
	maxNoted     = 5
	maxExplained = 100
)

// Filter puts a note in front of each tool result or error that holds an
// injection. The user's own prompts are left alone.
func Filter(payload *hook.Payload) error {
	if payload.Event == hook.UserPromptSubmitted || payload.Event == hook.UserPromptTransformed {
		return nil
	}
	for _, text := range payload.Texts {
		findings := Find(&text.Body, maxNoted)
		for _, finding := range findings {
			text.AddNote(hook.InjectionFoundNote, finding.Class.String(), finding.Line)
		}
		if len(findings) > 0 {
			text.AddNote(hook.InjectionAdviceNote)
		}
	}
	return nil
}

// Explain tells a person why a plain text, or the text in a hook payload, would get a note.
func Explain(in io.Reader, out io.Writer) error {
	text, err := hook.ReadText(in)
	if err != nil {
		return err
	}
	var report []byte
	for _, finding := range Find(text, maxExplained) {
		report = fmt.Appendf(report, "line %d: %s", finding.Line, finding.Class)
		if finding.Encoded {
			report = append(report, ", inside base64"...)
		}
		for _, reason := range finding.Reasons {
			report = fmt.Appendf(report, "\n  %+4d %s", reason.Weight, reason.Meaning)
		}
		report = append(report, '\n')
	}
	if report == nil {
		report = []byte("nothing to note\n")
	}
	_, err = out.Write(report)
	return err
}
