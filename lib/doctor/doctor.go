// Package doctor examines a machine, changes nothing on it, and gives each
// problem a solution.
//
// [Machine.Examine] runs the checks. Most ask the package that owns the subject.
// The proofs run the installed commands on a made-up secret.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"nav-pilot/lib/client"
	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/mcp"
	"nav-pilot/lib/wire"
)

// Status is how a check went.
type Status string

// The statuses. Only a warning and a failure have a solution.
const (
	OK      Status = "ok"
	Skipped Status = "skip"
	Warning Status = "warn"
	Failed  Status = "fail"
)

// Finding is one thing that a check saw. A check has at least one.
type Finding struct {
	Check    string `json:"check"`
	Status   Status `json:"status"`
	Detail   string `json:"detail"`
	Solution string `json:"solution,omitempty"`
}

// Machine is what the checks look at.
type Machine struct {
	client.Host

	// Settings are complete even if Mistakes, the error of loading them, is set.
	Settings config.Settings
	Mistakes []error

	// Hooks is what a launch would tell the filters, and HooksDir has Copilot CLI's hook files.
	Hooks    wire.Settings
	HooksDir string

	MCP mcp.Setup

	// scratch stands in for the home folder of every program that is started.
	scratch string

	// versions holds, for cplt and each client, a function that asks it once.
	versions map[string]func() (string, error)
}

type check struct {
	name string
	run  func(context.Context) []Finding
}

func (m *Machine) checks() []check {
	return []check{
		{"config", m.checkConfig},
		{"installation", m.checkInstallation},
		{"package", m.checkPackage},
		{"hooks", m.checkHooks},
		{"hook masking", m.proveHooks},
		{"shell masking", m.proveShell},
		{"bridge masking", m.proveBridge},
		m.clientCheck(client.Copilot), m.clientCheck(client.Opencode), m.clientCheck(client.Pi),
		{"cplt", m.checkCplt},
		{"git", m.checkGit},
		{"mcp", m.checkMCP},
		{"local model", m.checkLocalModel},
	}
}

// Examine runs all checks side by side, and gives each so long.
func (m *Machine) Examine(ctx context.Context, limit time.Duration) Report {
	var err error
	if m.scratch, err = os.MkdirTemp("", "nav-pilot-doctor"); err != nil {
		return CannotStart(hint.With(err, "point TMPDIR at a folder that you can write to"))
	}
	defer func() { _ = os.RemoveAll(m.scratch) }()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	m.askVersions(ctx)
	return runAll(ctx, m.checks(), limit)
}

// CannotStart returns the report of a machine that cannot be examined.
func CannotStart(err error) Report {
	finding := problem(Failed, err)
	finding.Check = "doctor"
	return Report{finding}
}

// grace is the time that a check gets, past the limit, to stop its programs and say what it waited for.
const grace = time.Second

func runAll(ctx context.Context, checks []check, limit time.Duration) Report {
	found := make([][]Finding, len(checks))
	var all sync.WaitGroup
	for i, c := range checks {
		done := make(chan []Finding, 1)
		go func() { done <- c.guarded(ctx) }()
		all.Go(func() {
			select {
			case found[i] = <-done:
			case <-time.After(limit + grace):
				found[i] = failed(longerHint(limit), "the check did not finish in %v", limit)
			}
			for j := range found[i] {
				found[i][j].Check = c.name
			}
		})
	}
	all.Wait()
	return slices.Concat(found...)
}

func longerHint(limit time.Duration) string {
	return fmt.Sprintf("give it more time: nav-pilot doctor --timeout %.0fs", max(5*limit, time.Minute).Seconds())
}

// guarded keeps one check's crash from taking the others' findings with it.
func (c check) guarded(ctx context.Context) (found []Finding) {
	defer func() {
		if recover() != nil { // The value may quote what the check was reading.
			found = failed("this is a fault in nav-pilot; install the latest version", "the check crashed")
		}
	}()
	return c.run(ctx)
}

func passed(format string, args ...any) []Finding {
	return []Finding{{Status: OK, Detail: fmt.Sprintf(format, args...)}}
}

func skipped(why string) []Finding { return []Finding{{Status: Skipped, Detail: why}} }

func warned(solution, format string, args ...any) []Finding {
	return []Finding{problem(Warning, hint.With(fmt.Errorf(format, args...), solution))}
}

func failed(solution, format string, args ...any) []Finding {
	return []Finding{problem(Failed, hint.With(fmt.Errorf(format, args...), solution))}
}

// problem takes the solution from the error's hint. One that is just a command stands bare, to be copied.
func problem(status Status, err error) Finding {
	solution := cmp.Or(hint.Of(err), "mend what this names, then run nav-pilot doctor again")
	return Finding{Status: status, Detail: err.Error(), Solution: strings.TrimPrefix(solution, "run: ")}
}

// problems passes over nil.
func problems(status Status, errs ...error) (found []Finding) {
	for _, err := range errs {
		if err != nil {
			found = append(found, problem(status, err))
		}
	}
	return found
}

// orPassed returns the problems, or if there are none says what is well.
func orPassed(problems []Finding, format string, args ...any) []Finding {
	if len(problems) > 0 {
		return problems
	}
	return passed(format, args...)
}
