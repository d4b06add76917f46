package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/client"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/local"
	"nav-pilot/lib/local/dispatch"
	"nav-pilot/lib/loop"
	"nav-pilot/lib/opencode"
	"nav-pilot/lib/program"
	"nav-pilot/lib/telemetry"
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
		l.grantServer(model.Root)
		return model, model.Root, nil
	}
	port, closeGateway, err := model.Serve(loop.Limit(settings.LocalLoopGuard))
	if err != nil {
		return model, "", err
	}
	l.atExit = append(l.atExit, func() { l.recordLocal(need, closeGateway()) })
	root = "http://127.0.0.1:" + strconv.Itoa(port)
	l.grantServer(root)
	return model, root, nil
}

// grantServer opens the sandbox to a model server, if that is on this machine.
func (l *launch) grantServer(root string) {
	if port := llm.LoopbackPort(root); port > 0 && !slices.Contains(l.Grants.Localhost, port) {
		l.Grants.Localhost = append(l.Grants.Localhost, port)
	}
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
