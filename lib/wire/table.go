// Package wire puts the filters into a client.
//
// One table says which filter runs at which event, and what happens when it
// fails. [Install], [Uninstall] and [Inspect] keep Copilot CLI's hook file true to it.
package wire

import (
	"path/filepath"
	"slices"
	"strconv"

	"nav-pilot/lib/hook"
)

// The filters, by the names of their binaries.
const (
	Redact    = "np-hook-redact"
	Inject    = "np-hook-inject"
	LoopGuard = "np-hook-loopguard"
)

// ActionCheck is no binary of its own, but nav-pilot hook action-check.
const ActionCheck = "nav-pilot-action-check"

var filters = [...]string{Redact, Inject, LoopGuard}

// Settings is all that the hooks are told. They get it as arguments, since the
// sandbox hides the user's configuration from them.
type Settings struct {
	// BinDir is the absolute path of the folder with the filters. See [BinDir].
	BinDir string

	// KeyFile is the absolute path of the key for the placeholders' tags.
	KeyFile string

	// What the user has switched off. The zero value runs everything.
	NoSecrets, NoFnr, NoInject, NoLoopGuard bool

	// LoopLimit is the loop guard's limit, or 0 for its default.
	LoopLimit int

	// The redactor's extra patterns, and its allow list.
	Patterns, AllowValues, AllowFiles, AllowKinds []string

	// ActionCheck holds the action check's key=value words. Without any it is not wired.
	ActionCheck []string
}

// Runs reports whether the settings leave a filter anything to do.
func (s Settings) Runs(filter string) bool {
	switch filter {
	case Redact:
		return !s.NoSecrets || !s.NoFnr || len(s.Patterns) > 0
	case Inject:
		return !s.NoInject
	case ActionCheck:
		return len(s.ActionCheck) > 0
	}
	return !s.NoLoopGuard
}

// RunsAny reports whether any filter runs.
func (s Settings) RunsAny() bool { return len(s.wirings()) > 0 }

// Programs returns the paths of the filters. It fails if one is missing.
func (s Settings) Programs() (paths []string, err error) {
	for _, name := range filters {
		paths = append(paths, filepath.Join(s.BinDir, name))
	}
	return paths, checkFilters(s.BinDir)
}

// wirings returns the rows of the table whose filters run.
func (s Settings) wirings() []wiring {
	return slices.DeleteFunc(slices.Clone(table[:]), func(w wiring) bool { return !s.Runs(w.filter) })
}

func (s Settings) argv(w wiring) []string {
	argv := []string{filepath.Join(s.BinDir, w.filter), "--event", string(w.event)}
	each := func(flag string, values []string) {
		for _, value := range values {
			argv = append(argv, flag+"="+value)
		}
	}
	switch w.filter {
	case ActionCheck:
		return append([]string{filepath.Join(s.BinDir, "nav-pilot"), "hook", "action-check"}, s.ActionCheck...)
	case Redact:
		argv = append(argv, "--key-file", s.KeyFile)
		if s.NoSecrets {
			argv = append(argv, "--no-secrets")
		}
		if s.NoFnr {
			argv = append(argv, "--no-fnr")
		}
		each("--pattern", s.Patterns)
		each("--allow-value", s.AllowValues)
		each("--allow-file", s.AllowFiles)
		each("--allow-kind", s.AllowKinds)
	case LoopGuard:
		if s.LoopLimit > 0 {
			argv = append(argv, "--limit", strconv.Itoa(s.LoopLimit))
		}
	}
	return argv
}

// fallback is what stands in for the answer of a filter that fails.
type fallback int

const (
	// withhold keeps the text from the model, or refuses the call, and says why.
	withhold fallback = iota

	// carryOn changes nothing, at an event where the client would hold a failure
	// against the call or show it to the model.
	carryOn

	// ignored is what the client does by itself, so no wrapper is paid for.
	ignored
)

type wiring struct {
	event    hook.Event
	filter   string
	fallback fallback

	// tools is a pattern for the whole name of the tool. Empty means every tool.
	tools string
}

const writingTools = "bash|write_bash|powershell|write_powershell|create|edit|apply_patch|str_replace|str_replace_editor"

// table is in running order. The redactor is first, so the others see masked text.
var table = [...]wiring{
	{hook.PostToolUse, Redact, withhold, ""},
	{hook.PostToolUse, Inject, ignored, ""},
	{hook.PostToolUse, LoopGuard, ignored, ""},
	{hook.PostToolUseFailure, Inject, carryOn, ""},
	{hook.PostToolUseFailure, LoopGuard, carryOn, ""},
	{hook.PreToolUse, Redact, withhold, writingTools},
	{hook.PreToolUse, LoopGuard, carryOn, ""},
	{hook.PreToolUse, ActionCheck, carryOn, "bash|powershell"},
	{hook.UserPromptSubmitted, Redact, withhold, ""},
	{hook.UserPromptSubmitted, LoopGuard, ignored, ""},
	{hook.SubagentStop, Redact, withhold, ""},
}
