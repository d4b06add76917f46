package main

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/local"
	"nav-pilot/lib/local/dispatch"
	"nav-pilot/lib/tally"
	"nav-pilot/lib/wire"
)

// hideWorker keeps a worker that the package or repo brings from running on the cloud model instead.
func (l *launch) hideWorker(worker dispatch.Worker) {
	if worker.Defined && worker.IsLocal(local.Provider) {
		l.OpencodeConfig = append(l.OpencodeConfig, dispatch.Hidden)
	}
}

// delegate never stops a launch: the session can do without a worker.
func (l *launch) delegate() error {
	agents := l.opencodeAgents()
	worker := dispatch.FindWorker(agents)
	// Without the bridge, what the worker reads would not be masked.
	if !l.Settings.LocalEnabled || l.Settings.LocalDispatch == dispatch.Off || l.bridge == nil || !worker.IsLocal(local.Provider) {
		l.hideWorker(worker)
		return errSkipped
	}
	model, root, err := l.reachLocal(local.Need{Name: local.Alias, Worker: true})
	policy, advice := dispatch.Policy{Level: l.Settings.LocalDispatch, Trusted: model.Trusted}, ""
	if err == nil {
		advice, err = l.besideBridge("nav-pilot-local-dispatch.md", []byte(policy.Advice()))
	}
	if err != nil {
		if !errors.Is(err, local.ErrNotForDelegation) {
			printWarnings(hint.With(fmt.Errorf("this session has no %s: %w", dispatch.WorkerName, err), hint.Of(err)))
		}
		l.hideWorker(worker)
		return nil
	}
	l.OpencodeConfig = append(l.OpencodeConfig, model.OpencodeConfig(root, agents.Config), worker.Config(model.Qualified(), advice))
	l.wireGate(policy, root)
	return nil
}

func (l *launch) wireGate(policy dispatch.Policy, root string) {
	command := func(tools string) wire.Command {
		return wire.Command{Tools: hook.BridgeTools(tools), Deadline: 2000, Argv: []string{
			filepath.Join(l.hooks.BinDir, "nav-pilot"), "hook", "dispatch",
			"level=" + policy.Level, "trusted=" + strings.Join(policy.Trusted, ","), "state=" + l.bridge.Writable, "server=" + root,
		}}
	}
	commands := l.bridge.Commands
	commands[hook.PostToolUse] = append(commands[hook.PostToolUse], command(dispatch.ToolsAfter))
	if policy.Gates() {
		// It goes first, before the redactor puts values back into an edit.
		commands[hook.PreToolUse] = append([]wire.Command{command(dispatch.ToolsBefore)}, commands[hook.PreToolUse]...)
		commands[hook.PostToolUseFailure] = append(commands[hook.PostToolUseFailure], command(dispatch.ToolsAfter))
		commands[hook.UserPromptSubmitted] = append(commands[hook.UserPromptSubmitted], command(""))
	}
}

// serveGate is the hook that wireGate names.
func (c hookCmd) serveGate() error {
	gate := dispatch.Gate{StateDir: c.value("state"), WorkerUp: func() bool {
		response, err := (&http.Client{Transport: llm.NewTransport(), Timeout: time.Second}).Get(c.value("server") + "/health")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}}
	gate.Level, gate.Trusted = c.value("level"), strings.Split(c.value("trusted"), ",")
	gate.Counter = tally.Open()
	defer gate.Counter.Save()
	return hook.Serve(os.Stdin, os.Stdout, hook.Options{}, gate.Filter)
}
