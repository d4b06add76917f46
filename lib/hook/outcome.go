package hook

import (
	"bytes"
	"slices"
)

// Objected reports whether the filter has added a note, or refused the call.
func (p *Payload) Objected() bool {
	return p.denial != "" || slices.ContainsFunc(p.Texts, func(t *Text) bool { return len(t.notes) > t.earlier })
}

// IsShellNotice reports whether the payload is Copilot CLI's notice that a command
// has finished in the background. Its output follows, and passes no hook.
func (p *Payload) IsShellNotice() bool {
	if p.Event != UserPromptSubmitted || len(p.Texts) == 0 {
		return false
	}
	text := p.Texts[0].Body.Raw
	return bytes.Contains(text[:min(len(text), 64)], []byte("system_notification")) && bytes.Contains(text, []byte("shellId"))
}
