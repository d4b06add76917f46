// Package loop spots an agent that goes round in circles.
//
// [NewStep] boils a finished tool call down to a few hashes, [History.Add] judges
// it against the steps before it, and [History.Refuses] says whether a call
// should run at all.
//
// Noise is told from progress twice. Within one result, times and ids are known by
// their form or label, and left out of its hash. Results that still differ, but
// in their values alone, make a series, and are judged by how those values change.
//
// The package reads no clock and no file: package guard keeps a History between
// the runs of a hook.
package loop

import (
	"slices"
	"time"
)

// Limit is the number of identical calls in a row that make a loop whatever they
// return. Every other threshold follows from it. Zero or less means [DefaultLimit].
type Limit int

// The default limit, and the highest that counts.
const (
	DefaultLimit Limit = 8
	MaxLimit     Limit = 1000
)

func (l Limit) anyResult() int {
	if l <= 0 {
		l = DefaultLimit
	}
	return int(min(max(l, 2), MaxLimit))
}

func (l Limit) sameResult() int { return max(2, l.anyResult()/2) }

// memory is how many steps a history keeps: enough for every round of the longest cycle.
func (l Limit) memory() int { return max(64, maxCycle*l.sameResult()) }

const (
	maxCycle = 8 // different calls in one cycle

	// Repeats this far apart are waiting.
	waitingGap = 10 * time.Second
	// A refusal holds for this long.
	refusalSpan = 30 * time.Second
)

// Verdict is what a step turned out to be part of.
type Verdict uint8

// The verdicts. All but Progress deserve a note.
const (
	Progress   Verdict = iota
	Repeat             // one call, one result
	Failure            // one call, one error
	FailedEdit         // edits of one file, one error
	Cycle              // a few calls whose results stand still
	Undo               // a cycle with edits in it
	Waiting            // a repeat or a cycle with pauses in it
	Poll               // one call, changing results
)

// History is the latest steps of one conversation since the user last spoke.
// The zero value is an empty history.
type History struct {
	Steps   []Step
	Refusal Refusal
}

// Refusal is the state of the escalation. Times are in Unix milliseconds.
type Refusal struct {
	Armed   bool  // the last step's call is refused if it comes again at once
	Since   int64 // the first refusal, or 0
	LastTry int64 // when the call last ran or was refused
}

// Add records a step and judges it.
func (h *History) Add(summary Summary, limit Limit) Verdict {
	step := summary.Step
	step.Gist = gistAmong(h.Steps, step)
	if step.Classes.Serials != 0 {
		step.Classes.Serials &^= steady(h.Steps, step.series(), &summary.placed) // It is a count, then.
	}
	h.Steps = append(h.Steps[max(0, len(h.Steps)+1-limit.memory()):], step)
	if step.Shape != 0 {
		settle(h.Steps, limit.sameResult())
	}
	verdict := judge(h.Steps, limit)
	h.Steps[len(h.Steps)-1].Warned = verdict != Progress
	h.Refusal = Refusal{Armed: ignoresWarnings(h.Steps), LastTry: step.Time}
	return verdict
}

// Refuses reports whether a call that is about to run should be refused.
func (h *History) Refuses(call Call) bool {
	refusal, now := &h.Refusal, call.Time.UnixMilli()
	if !refusal.Armed || len(h.Steps) == 0 {
		return false
	}
	if refusal.Since == 0 {
		refusal.Since = now
	}
	if !within(waitingGap, refusal.LastTry, now) || !within(refusalSpan, refusal.Since, now) ||
		identify(call, false).Call != h.Steps[len(h.Steps)-1].Call {
		*refusal = Refusal{}
		return false
	}
	refusal.LastTry = now
	return true
}

// within also holds for times a little out of order, as parallel calls have.
func within(span time.Duration, from, to int64) bool {
	return max(to-from, from-to) < span.Milliseconds()
}

// ignoresWarnings reports whether the last two steps were warned, and were both
// quick repeats of the step before. A success whose numbers wander may be a gauge that is being watched.
func ignoresWarnings(steps []Step) bool {
	const warnings = 2
	if len(steps) <= warnings {
		return false
	}
	for i := len(steps) - warnings; i < len(steps); i++ {
		step, before := &steps[i], &steps[i-1]
		if !step.Warned || step.Kind == Wait || step.Call != before.Call || step.Result != before.Result ||
			step.Settled && step.Outcome == Succeeded || !within(waitingGap, before.Time, step.Time) {
			return false
		}
	}
	return true
}

// gistAmong returns the step's gist, as far as earlier steps shed light on it.
func gistAmong(earlier []Step, step Step) uint64 {
	for _, other := range slices.Backward(earlier) {
		switch {
		case step.Shell != 0 && !step.Starts && other.Starts && other.Shell == step.Shell:
			// A command that is started anew gets a new shell id.
			return mix(step.Topic, other.Gist)
		case other.Topic == step.Topic && other.Result == step.Result && step.Wording.rewords(&other.Wording):
			return other.Gist
		}
	}
	return step.Gist
}
