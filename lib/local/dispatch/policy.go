// Package dispatch has opencode's main agent hand bounded jobs to the local model.
//
// [Policy.Advice] tells the agent when to, [Worker] is the subagent that takes the
// jobs, and [Gate] is the hook that refuses the edits which should have gone there.
package dispatch

import (
	"fmt"
	"slices"
	"strings"
)

// WorkerName is the subagent's name.
const WorkerName = "local-worker"

// The levels of local_dispatch.
const (
	Off          = "off"
	Conservative = "conservative"
	Balanced     = "balanced"
	Aggressive   = "aggressive"
)

// The classes of work that the gate can recognise.
const (
	mechanicalEdits = "edit-multi-mechanical"
	newFiles        = "create-file"
)

var classes = [...]struct{ name, work string }{
	{"read-qa", "questions that reading a few named files will answer"},
	{"edit-single", "a well-defined change to one file"},
	{mechanicalEdits, "the same mechanical change in many places, such as a rename"},
	{newFiles, "a new file that follows an example, such as a test or a DTO"},
	{"debug", "finding the cause of one failing test"},
}

// Policy is how much is delegated.
type Policy struct {
	Level string

	// Trusted holds the classes that the manifest trusts the model with. It is empty for a model that no manifest lists.
	Trusted []string
}

// size is how large a change is.
type size struct{ files, sites int }

// threshold is the size from which a mechanical change is the worker's.
func (p Policy) threshold() size {
	if p.Level == Conservative {
		return size{files: 10, sites: 20}
	}
	return size{files: 5, sites: 10}
}

// refusals is how many edits the gate may refuse in one turn.
func (p Policy) refusals() int {
	switch {
	case !p.gatesEdits() && !p.gatesNewFiles():
		return 0
	case p.Level == Aggressive:
		return 2
	}
	return 1
}

func (p Policy) gatesEdits() bool {
	return (p.Level == Balanced || p.Level == Aggressive) && slices.Contains(p.Trusted, mechanicalEdits)
}

func (p Policy) gatesNewFiles() bool {
	return p.Level == Aggressive && slices.Contains(p.Trusted, newFiles)
}

// Gates reports whether any edit can be refused.
func (p Policy) Gates() bool { return p.refusals() > 0 }

// advises reports whether the main agent is told to delegate a class of work. A model
// that no manifest lists is tried on the two classes whose results are easiest to check.
func (p Policy) advises(class string) bool {
	offered := slices.Contains(p.Trusted, class) || len(p.Trusted) == 0 && (class == mechanicalEdits || class == newFiles)
	return offered && (class != newFiles || p.Level == Aggressive)
}

// Advice returns the main agent's instructions, as Markdown.
func (p Policy) Advice() string {
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	line("# Delegating to %s\n\nThis is for the main agent. A subagent does its job itself.\n", WorkerName)
	line("The subagent `%s` runs on a small model on the user's machine, and costs no credits. Give it:\n", WorkerName)
	for _, class := range classes {
		switch {
		case !p.advises(class.name):
		case class.name == mechanicalEdits:
			line("- %s, from %d files or %d edit sites", class.work, p.threshold().files, p.threshold().sites)
		default:
			line("- %s", class.work)
		}
	}
	line("\nKeep all else to yourself, above all design, security and whatever needs judgement.")
	if len(p.Trusted) == 0 {
		line("Nobody has measured this model, so start with a small job, and stop delegating if it does badly.")
	}
	line("It sees nothing of this conversation: name every file, state the exact change, and give it one job at a time.\n")
	line("When it is done, build the project and run the tests before you accept its change. If it wrote a test, show that the test can fail.")
	line("If the build or the tests fail on a new file, send the error back to it once. If they fail again, fix it yourself.")
	if p.Gates() {
		line("\nnav-pilot may refuse an edit of yours that should have gone to it.")
	}
	return text.String()
}
