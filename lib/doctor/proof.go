package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/repo"
	"nav-pilot/lib/shell"
	"nav-pilot/lib/wire"
)

const (
	nothingToMask = "the settings switch the masking of secrets and identity numbers off"
	reinstall     = "install all the binaries again (make install), then run: nav-pilot hooks install"
)

// route is one way for a text to the model.
type route struct {
	carries string
	travel  func(ctx context.Context, text string) arrival
}

// arrival is what the model would be sent, and what went wrong with each filter that failed on the way.
type arrival struct {
	text   string
	faults map[string]error
}

// prove sends a sample along each route at once, and judges what arrives.
func (m *Machine) prove(ctx context.Context, through, solution string, routes ...route) (found []Finding) {
	sample := newSample(m.Hooks)
	if sample.values == nil {
		return skipped(nothingToMask)
	}
	arrivals := make([]arrival, len(routes))
	var all sync.WaitGroup
	for i, r := range routes {
		all.Go(func() { arrivals[i] = r.travel(ctx, sample.text) })
	}
	all.Wait()

	// Routes that fare alike share a line.
	var verdicts []string
	carried := map[string][]string{}
	for i, a := range arrivals {
		verdict := a.verdict(sample)
		if carried[verdict] == nil && verdict != "" {
			verdicts = append(verdicts, verdict)
		}
		carried[verdict] = append(carried[verdict], routes[i].carries)
	}
	for _, verdict := range verdicts {
		found = append(found, failed(solution, "%s: %s", strings.Join(carried[verdict], ", "), verdict)...)
	}
	for _, filter := range []string{wire.Inject, wire.LoopGuard} {
		if i := slices.IndexFunc(arrivals, func(a arrival) bool { return a.faults[filter] != nil }); i >= 0 && ctx.Err() == nil {
			found = append(found, warned(solution, "the model gets no notes from %s: %v", filter, arrivals[i].faults[filter])...)
		}
	}
	return orPassed(found, "%s masked %v in %s", through, sample, strings.Join(carried[""], ", "))
}

// verdict returns what is wrong, or "" if the values are masked and the rest came through.
func (a arrival) verdict(s sample) string {
	fault := a.faults[wire.Redact]
	switch leaked := s.leaked(a.text); {
	case errors.Is(fault, errHung) && leaked != "":
		return "nothing is proved, since " + wire.Redact + " hangs"
	case leaked != "" && fault != nil:
		return fmt.Sprintf("%s would reach the model UNMASKED, since %s failed: %v", leaked, wire.Redact, fault)
	case leaked != "":
		return leaked + " would reach the model UNMASKED"
	case !strings.Contains(a.text, control):
		return "everything is withheld from the model, since " + wire.Redact + " is missing, crashes or hangs"
	}
	return ""
}

var errJunk = errors.New("its answer is not one that the client understands")

// hookRoute runs the hooks in turn, each on what the one before it left, as both kinds of client do.
func hookRoute(carries string, call hook.Call, hooks []wire.InstalledHook, template process) route {
	return route{carries, func(ctx context.Context, text string) arrival {
		call.Text = text
		faults := map[string]error{}
		for _, h := range hooks {
			if matches, _ := regexp.MatchString("^(?:"+h.Tools+")$", "bash"); h.Tools != "" && !matches {
				continue
			}
			p := template
			p.argv, p.env, p.input = h.Argv, slices.Concat(p.env, h.Env), call.Payload()
			ctx, cancel := context.WithTimeout(ctx, time.Duration(h.Deadline)*time.Millisecond)
			answer, err := p.run(ctx)
			cancel()
			if err == nil {
				if understood, withheld := call.Apply(answer); withheld {
					break
				} else if !understood {
					err = errJunk
				}
			}
			if faults[h.Filter] = err; err != nil && h.Fallback != "" {
				return arrival{h.Fallback, faults}
			}
		}
		return arrival{call.Text, faults}
	}}
}

// proveHooks runs our entries from the hook file. Other people's are not started: they may do anything.
func (m *Machine) proveHooks(ctx context.Context) []Finding {
	status := wire.Inspect(m.HooksDir, m.Hooks)
	if !status.Installed {
		return skipped("there are no hooks to try")
	}
	if client.HooksDisabled(m.Project, nil) != nil {
		return skipped("Copilot CLI runs no hooks in this repo")
	}
	solution := reinstall
	if len(status.Problems) > 0 {
		solution = hint.Of(status.Problems[0])
	}
	root := m.Project
	if dirs, inRepo := repo.Descent(m.Project); inRepo {
		root = dirs[0]
	}
	template := process{dir: root, env: m.environ("COPILOT_CLI=1", "COPILOT_PROJECT_DIR="+root, "COPILOT_HOOK_DIR="+m.HooksDir)}
	at := func(event hook.Event, carries string) route {
		return hookRoute(carries, hook.Call{Event: event, Dir: m.Project}, wire.InstalledHooks(m.HooksDir, event), template)
	}
	return m.prove(ctx, "Copilot CLI's hooks", solution,
		at(hook.PostToolUse, "tool results"), at(hook.UserPromptSubmitted, "prompts"), at(hook.SubagentStop, "subagents' answers"))
}

// shellPatience is as long as the hooks wait for the redactor. The client itself would wait for ever.
const shellPatience = 10 * time.Second

// proveShell writes the start-up files that a launch would, but in the scratch folder.
func (m *Machine) proveShell(ctx context.Context) []Finding {
	if !m.usesCopilot() {
		return skipped("only Copilot CLI needs the shell filter, and it is not installed")
	}
	if !m.Hooks.Runs(wire.Redact) {
		return skipped(nothingToMask)
	}
	filter, err := wire.InstallShell(m.scratch, m.Hooks, m.Getenv)
	if found := problems(Failed, err, m.checkBashEnv()); found != nil {
		return found
	}
	env := m.environ("COPILOT_CLI=1", "COPILOT_HOOK_DIR=")
	for name, value := range filter.Env {
		env = append(env, name+"="+value)
	}
	through := func(carries string, command func(script string) []string) route {
		return route{carries, func(ctx context.Context, text string) arrival {
			ctx, cancel := context.WithTimeout(ctx, shellPatience)
			defer cancel()
			out, _ := process{argv: command(`printf '%s\n' ` + shell.Quote(text)), env: env, dir: m.Project}.run(ctx)
			return arrival{text: out}
		}}
	}
	routes := []route{through("bash's output", wire.BashCommand)}
	if filter.Env["ZDOTDIR"] != "" {
		routes = append(routes, through("zsh's output", func(script string) []string { return []string{m.Getenv("SHELL"), "-c", script} }))
	}
	return m.prove(ctx, "the shell filter", reinstall, routes...)
}

// checkBashEnv makes a launch's change to Copilot CLI's settings, on a copy.
func (m *Machine) checkBashEnv() error {
	const name = "settings.json"
	own, copied := filepath.Join(filepath.Dir(m.HooksDir), name), filepath.Join(m.scratch, name)
	content, err := os.ReadFile(own)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return hint.With(err, "make it a file that you can read")
	}
	if err := cmp.Or(os.WriteFile(copied, content, 0o600), wire.EnableBashEnv(m.scratch)); err != nil {
		return hint.With(errors.New(strings.Replace(err.Error(), copied, own, 1)), hint.Of(err))
	}
	return nil
}

// proveBridge runs the commands that a launch would hand to the bridge. They are the same for opencode and pi.
func (m *Machine) proveBridge(ctx context.Context) []Finding {
	bridge := wire.NewBridge(wire.OpenCode1, m.Hooks, m.scratch)
	at := func(event hook.Event, carries string) route {
		var hooks []wire.InstalledHook
		for _, command := range bridge.Commands[event] {
			hooks = append(hooks, wire.InstalledHook{Filter: filepath.Base(command.Argv[0]), Command: command})
		}
		call := hook.Call{Bridge: string(wire.OpenCode1), Event: event, Dir: m.Project}
		return hookRoute(carries, call, hooks, process{dir: m.Project, env: m.environ()})
	}
	return m.prove(ctx, "the commands for opencode and pi", reinstall,
		at(hook.PostToolUse, "tool results"), at(hook.PostToolUseFailure, "errors"),
		at(hook.UserPromptSubmitted, "prompts"), at(hook.History, "history"))
}
