package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/local"
	"nav-pilot/lib/local/dispatch"
	"nav-pilot/lib/loop"
	"nav-pilot/lib/opencode"
	"nav-pilot/lib/program"
	"nav-pilot/lib/telemetry"
	"nav-pilot/lib/wire"
)

// useLocalModel puts the whole session on the local model if the user has picked it,
// and otherwise offers it to opencode's main agent as a worker.
func (l *launch) useLocalModel() error {
	switch {
	case !l.Session():
		return errSkipped
	case local.Picks(l.Settings, l.NamedModel()):
		return l.localSession()
	case l.Settings.Client == client.Opencode:
		return l.delegate()
	}
	return errSkipped
}

// reachLocal returns the model, and the address at which the client is to call it.
func (l *launch) reachLocal(need local.Need) (model local.Model, root string, err error) {
	if l.Settings.Client == client.Opencode && l.Settings.LocalEnabled {
		if err := local.CheckOpencode(l.opencodeAgents().Config, l.Opencode2()); err != nil {
			return model, "", err
		}
	}
	settings := l.Settings
	settings.LocalAutostart = settings.LocalAutostart && !l.flags.DryRun
	need.Out = os.Stderr
	if model, err = local.Reach(context.Background(), settings, need); err != nil {
		return model, "", err
	}
	printWarnings(model.Warning)
	if l.printsOnly() {
		printWarnings(errors.New("the printed command calls the local model's server directly, so its loops are noted but not ended"))
		address, _ := url.Parse(model.Root)
		if port, err := strconv.Atoi(address.Port()); err == nil {
			l.Grants.Localhost = append(l.Grants.Localhost, port)
		}
		return model, model.Root, nil
	}
	port, closeGateway, err := model.Serve(loop.Limit(settings.LocalLoopGuard))
	if err != nil {
		return model, "", err
	}
	l.Grants.Localhost, l.atExit = append(l.Grants.Localhost, port), append(l.atExit, closeGateway)
	return model, "http://127.0.0.1:" + strconv.Itoa(port), nil
}

func (l *launch) localSession() error {
	model, root, err := l.reachLocal(local.Need{Name: l.NamedModel()})
	if err != nil {
		return err
	}
	l.SetModel(model.Qualified())
	switch l.Settings.Client {
	case client.Copilot:
		l.SetModel(model.Name())
		for name, value := range model.CopilotEnv(root) {
			l.Setenv(name, value)
		}
		l.tipDelegation()
	case client.Opencode:
		agents := l.opencodeAgents()
		l.OpencodeConfig = append(l.OpencodeConfig, model.OpencodeConfig(root, agents.Config), model.OpencodeAlone(agents))
		l.hideWorker(dispatch.FindWorker(agents))
	case client.Pi:
		extension, err := l.besideBridge("local-model.js", model.PiExtension(root))
		l.Flags = append(l.Flags, "--extension", extension)
		return err
	}
	return nil
}

func (l *launch) tipDelegation() {
	quiet := !l.Settings.Surveys || telemetry.OptedOut()
	if !quiet && !l.printsOnly() && program.Find(client.Opencode) != "" && l.firstTime("local-delegation") {
		fmt.Fprintln(os.Stderr, "nav-pilot: tip: in Copilot CLI the local model takes the whole session. "+
			"Only in opencode can a cloud model lead, and hand it jobs: nav-pilot --client opencode")
	}
}

// opencodeAgents goes by the user's configuration, and by what earlier steps have laid over it.
func (l *launch) opencodeAgents() dispatch.Agents {
	var layers []string
	for _, layer := range l.OpencodeLayers {
		layers = append(layers, layer.JSON)
	}
	own, _ := opencode.Content(l.Getenv) // The plan reports a broken one.
	merged := opencode.Merge(slices.Concat(layers, []string{own}, l.OpencodeConfig)...)
	return dispatch.Agents{Dirs: l.OpencodePlaces().Dirs(), Config: gjson.Parse(merged)}
}

// besideBridge writes a file that the client can read, and that goes when the bridge does.
func (l *launch) besideBridge(name string, content []byte) (path string, err error) {
	if err := os.MkdirAll(l.bridge.Readable, 0o700); err != nil {
		return "", err
	}
	path = filepath.Join(l.bridge.Readable, name)
	return path, os.WriteFile(path, content, 0o600)
}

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
	return hook.Serve(os.Stdin, os.Stdout, hook.Options{}, gate.Filter)
}
