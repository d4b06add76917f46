// Package guard is the loop guard as a hook: it feeds a client's events to
// package loop, and keeps each session's history on disk between them.
package guard

import (
	"bytes"
	"cmp"
	"time"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/loop"
	"nav-pilot/lib/scan"
)

// Guard holds the settings. The zero value has the defaults.
type Guard struct {
	Limit    loop.Limit
	StateDir string // empty means a private folder in the user's cache
}

var notes = [...]hook.Note{
	loop.Repeat:     hook.RepeatNote,
	loop.Failure:    hook.FailureNote,
	loop.FailedEdit: hook.FailedEditNote,
	loop.Cycle:      hook.CycleNote,
	loop.Undo:       hook.UndoNote,
	loop.Waiting:    hook.WaitNote,
	loop.Poll:       hook.PollNote,
}

// Filter is a [hook.Filter]. When it fails, it has neither noted nor refused anything.
func (g Guard) Filter(p *hook.Payload) error {
	state := store{dir: g.StateDir, session: cmp.Or(p.Session(), p.Dir())}
	switch p.Event {
	case hook.PostToolUse, hook.PostToolUseFailure:
		return g.afterCall(p, state)
	case hook.PreToolUse:
		return beforeCall(p, state)
	case hook.UserPromptSubmitted:
		if len(p.Texts) > 0 && isNotification(&p.Texts[0].Body) {
			return nil
		}
		return state.update(false, func(h *loop.History) bool {
			*h = loop.History{}
			return true
		})
	default:
		return nil
	}
}

func (g Guard) afterCall(p *hook.Payload, state store) error {
	if len(p.Texts) == 0 || p.Tool() == "" {
		return nil
	}
	texts := make([]*scan.Text, len(p.Texts))
	for i, text := range p.Texts {
		texts[i] = &text.Body
	}
	step := loop.NewStep(callOf(p), p.Event == hook.PostToolUseFailure, texts...)
	var verdict loop.Verdict
	err := state.update(true, func(h *loop.History) bool {
		verdict = h.Add(step, g.Limit)
		return true
	})
	if err == nil && verdict != loop.Progress {
		p.Texts[0].AddNote(notes[verdict], p.Tool())
	}
	return err
}

func beforeCall(p *hook.Payload, state store) error {
	refused := false
	err := state.update(false, func(h *loop.History) bool {
		if !h.Refusal.Armed {
			return false
		}
		refused = h.Refuses(callOf(p))
		return true
	})
	// A refusal that was not saved would never lapse.
	if err == nil && refused {
		p.Deny(hook.LoopRefusal.With(p.Tool()))
		p.EndTurn()
	}
	return err
}

func callOf(p *hook.Payload) loop.Call {
	at := p.Time()
	if at.IsZero() {
		at = time.Now()
	}
	return loop.Call{Tool: p.Tool(), Args: p.Args(), Time: at, Session: p.Session()}
}

// isNotification reports whether a prompt is the client's own, not the user's.
func isNotification(prompt *scan.Text) bool {
	for line := range prompt.Lines() {
		if text := bytes.TrimSpace(line.Text); len(text) > 0 {
			return bytes.HasPrefix(text, []byte("<system_notification>"))
		}
	}
	return false
}
