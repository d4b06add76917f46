package dispatch

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/edits"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/tally"
)

// The tools that the gate needs to hear of, before they run and after.
const (
	ToolsBefore = "bash|edit|create|apply_patch|task"
	ToolsAfter  = "task"
)

// Gate refuses the main agent's edits where the policy says that they are the
// worker's, and asks it to check the worker's reports.
type Gate struct {
	Policy
	StateDir string

	// WorkerUp reports whether the worker's model can be reached. While it cannot, nothing is refused.
	WorkerUp func() bool

	// Counter gets each refusal.
	Counter *tally.Counter
}

// Filter is a [hook.Filter]. When it fails, it has refused nothing.
func (g Gate) Filter(p *hook.Payload) error {
	if p.Event == hook.PostToolUse && isJob(p.Tool(), p.Args()) && len(p.Texts) > 0 {
		p.Texts[0].AddNote(hook.WorkerNote)
	}
	if !g.Gates() {
		return nil
	}
	var reason string
	err := update(g.StateDir, func(l *ledger) {
		switch isTask := p.Tool() == "task"; {
		case p.Event == hook.UserPromptSubmitted:
			l.prompted(p.Session(), p.Texts)
		case p.Event == hook.PreToolUse && isTask:
			l.taskStarts(p.Session(), p.Args().Get("prompt").Str, isJob(p.Tool(), p.Args()))
		case p.Event == hook.PreToolUse:
			if main := l.Mains[p.Session()]; main != nil {
				reason = g.judge(main, p.Tool(), p.Args(), p.Dir())
			}
		case isTask:
			l.Tasks = max(0, l.Tasks-1)
		}
	})
	// A refusal that was not saved would come again and again.
	if err == nil && reason != "" {
		p.Deny(reason)
		g.Counter.Add(tally.Dispatch)
	}
	return err
}

func isJob(tool string, args gjson.Result) bool {
	return tool == "task" && cmp.Or(args.Get("subagent_type").Str, args.Get("agent").Str) == WorkerName
}

// judge returns the reason for refusing a call, or else counts its edits.
func (g Gate) judge(main *mainAgent, tool string, args gjson.Result, project string) (reason string) {
	call := edits.Of(tool, args, project, nil)
	sites, creates := maps.Clone(main.Sites), false
	grows := false
	for _, write := range call.Writes {
		if relative, err := filepath.Rel(project, write.Path); err != nil || !filepath.IsLocal(relative) || main.Named[nameOf(write.Path)] {
			continue
		}
		if _, err := os.Lstat(write.Path); err != nil {
			creates = true
		} else {
			sites[digest(write.Path)] += sitesIn(write, args)
			grows = true
		}
	}
	switch {
	case g.gatesEdits() && isScriptedEdit(call.Command):
		reason = "it is a scripted edit of many files"
	case g.gatesEdits() && grows && g.reached(sites):
		reason = "it makes this turn's edits a large change"
	case g.gatesNewFiles() && creates:
		reason = "it creates a file"
	}
	if reason == "" || main.Refused >= g.refusals() || !g.WorkerUp() {
		main.Sites = sites
		return ""
	}
	main.Refused++
	otherwise := "If the work needs your own judgement, make the same call again, and it will run."
	if main.Refused < g.refusals() {
		otherwise = "A file is yours to edit again once a job has named it. If the work needs your own judgement, say so and try again."
	}
	return fmt.Sprintf("nav-pilot did not run this call: %s, and such work goes to the subagent %s (local_dispatch is %s). "+
		"Give it the job, with every file and the exact change, then build and test. %s", reason, WorkerName, g.Level, otherwise)
}

func (p Policy) reached(sitesByFile map[string]int) bool {
	sites := 0
	for _, count := range sitesByFile {
		sites += count
	}
	return len(sitesByFile) >= p.threshold().files || len(sitesByFile) >= 2 && sites >= p.threshold().sites
}

// sitesIn counts the places that a write changes: a patch's hunks, or all that an edit replaces.
func sitesIn(write edits.Write, args gjson.Result) int {
	const largest = 8 << 20
	if info, err := os.Stat(write.Path); args.Get("replaceAll").Bool() && err == nil && info.Mode().IsRegular() && info.Size() < largest {
		content, _ := os.ReadFile(write.Path)
		if old := args.Get("oldString").Str; old != "" {
			return max(1, strings.Count(string(content), old))
		}
	}
	return max(1, strings.Count("\n"+write.Text, "\n@@"))
}
