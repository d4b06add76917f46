package client

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/opencode"
)

// OpencodePlaces returns where opencode will look for its configuration.
func (in Input) OpencodePlaces() opencode.Places {
	return opencode.Places{Home: in.Home, Project: in.Project, Getenv: in.Getenv, V2: in.Opencode2()}
}

// Opencode2 reports whether the client is opencode's second generation.
func (in Input) Opencode2() bool { return in.Settings.Client == Opencode && in.Version[0] >= 2 }

func (p *Plan) opencode(in Input) error {
	command, rest := opencodeCommand(in.Args)
	if err := refuseOpencode(in, command); err != nil {
		return err
	}
	own, err := opencode.Content(in.Getenv)
	if err != nil {
		return err
	}
	layers := append(slices.Clone(in.OpencodeLayers), opencode.Layer{Path: opencode.ContentVariable, JSON: own})
	users := ""
	for _, layer := range layers {
		users = opencode.Merge(users, layer.JSON)
		if gjson.Get(layer.JSON, "share").Str == "auto" || gjson.Get(layer.JSON, "autoshare").Bool() {
			p.warn(`%s has share set to "auto", which uploads sessions to opencode.ai; `+
				"it is off here, but not when you start opencode yourself", layer.Path)
		}
	}
	p.opencodeEnvironment(in)
	p.lacks(in, "mode = autopilot", "context_tier", "ask_user = false")

	choice := p.chooseForOpencode(in, gjson.Parse(users))
	if p.Args = in.Args; command == "" || command == "run" || command == "mini" {
		p.Args = nil
		p.opencodeFlags(in, command, choice)
		p.Args = slices.Concat(p.Args, in.Flags, rest)
	}
	overlay := opencode.Merge(slices.Concat(
		[]string{p.opencodePermissions(in, rulesOf(layers, gjson.Parse(users))), choice.config()},
		[]string{withoutZen(choice.effortModel, gjson.Parse(users))}, in.OpencodeConfig,
		[]string{`{"share":"disabled","autoupdate":"notify","experimental":{"openTelemetry":false}}`})...)
	if p.Env[opencode.ContentVariable] = opencode.Merge(own, overlay); own != "{}" {
		p.Overlay = overlay
	}
	return nil
}

func refuseOpencode(in Input, command string) error {
	if in.Version[0] > 2 {
		return hint.With(fmt.Errorf("opencode %v is newer than nav-pilot can guard", in.Version),
			"start with --client copilot, or go back to a tested version: "+testedInstallCommand(Opencode, in.Version))
	}
	if command == "attach" || given(in.Args, "--attach", "--server", "--no-standalone") || switchedOff(in.Args, "--standalone") {
		return hint.With(errors.New("a session on another opencode server would run outside the sandbox, and unmasked"),
			"leave out attach, --attach and --server; --continue or --session takes up an earlier session")
	}
	if in.Opencode2() && given(in.Args, "--pure") {
		return hint.With(errors.New("opencode 2 has no --pure"), "leave it out; OPENCODE_DISABLE_PROJECT_CONFIG=1 keeps the project's plugins out")
	}
	return nil
}

func (p *Plan) opencodeEnvironment(in Input) {
	// The autoupdate key counts only in the user's own file.
	p.Env["OPENCODE_DISABLE_AUTOUPDATE"] = "1"
	p.Env["OPENCODE_CLIENT"] = "nav-pilot"
	p.pass(in, "OPENCODE_CONFIG_PROJECT_DISABLE", "OPENCODE_PERMISSION", "OPENCODE_PURE", "OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR")
	for _, name := range []string{"OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR"} {
		if path := in.Getenv(name); filepath.IsAbs(path) {
			p.Sandbox.Read = append(p.Sandbox.Read, path)
		}
	}
	if in.Getenv("XDG_CONFIG_HOME") != "" {
		p.Sandbox.Read = append(p.Sandbox.Read, in.OpencodePlaces().Global())
	}
	for _, variable := range in.Environ {
		switch name, _, _ := strings.Cut(variable, "="); {
		case strings.HasPrefix(name, "OPENCODE_DISABLE_"):
			p.pass(in, name)
		case strings.HasPrefix(name, "OTEL_EXPORTER_"):
			// An endpoint alone switches on traces and logs, and both hold unmasked text.
			p.unset(in, name)
		}
	}
}

// opencodeChoice is the agent, model and effort of a session.
type opencodeChoice struct {
	agent, model, effort string

	// effortAgent and effortModel are what the effort applies to, also where the user's config chose them.
	effortAgent, effortModel string
}

func (p *Plan) chooseForOpencode(in Input, users gjson.Result) opencodeChoice {
	c := opencodeChoice{agent: in.Persona, model: in.model(), effort: in.Settings.ReasoningEffort}
	if in.Settings.Mode == "plan" {
		c.agent = "plan"
	}
	if strings.TrimPrefix(c.model, CopilotProvider) == "auto" {
		c.model = ""
	} else if c.model != "" && !strings.Contains(c.model, "/") {
		c.model = CopilotProvider + c.model
	}
	agent, _ := ValueOf(in.Args, "--agent")
	model, _ := ValueOf(in.Args, "--model", "-m")
	c.effortAgent = cmp.Or(agent, c.agent, users.Get("default_agent").Str, "build")
	c.effortModel = cmp.Or(model, c.model, users.Get("agent."+gjson.Escape(c.effortAgent)+".model").Str, users.Get("model").Str)

	switch command, _ := opencodeCommand(in.Args); {
	case c.effort == "" || !in.Session() || !in.Opencode2() && command == "run":
	case in.Opencode2() && (command != "run" || model != ""):
		p.warn("opencode 2 takes reasoning_effort only for run, with the model of nav-pilot's settings; choose the variant in opencode")
		c.effort = ""
	case c.effortModel == "":
		p.warn("reasoning_effort has no effect in opencode without a model; run: nav-pilot config set model ID")
		c.effort = ""
	}
	return c
}

// config stands in for the flags that an interface lacks.
func (c opencodeChoice) config() string {
	config := object{}
	if c.model != "" {
		config["model"] = c.model
	}
	if c.agent != "" {
		config["default_agent"] = c.agent
	}
	if c.effort != "" && c.effortModel != "" {
		config["agent"] = object{c.effortAgent: object{"model": c.effortModel, "variant": c.effort}}
	}
	return config.String()
}

func (p *Plan) opencodeFlags(in Input, command string, c opencodeChoice) {
	v2 := in.Opencode2()
	if command != "" {
		p.Args = append(p.Args, command)
	}
	// Without it, version 2 uses a background service that knows nothing of this launch.
	if v2 && !given(in.Args, "--standalone") {
		p.Args = append(p.Args, "--standalone")
	}
	if v2 && c.effort != "" {
		c.model = c.effortModel + "#" + c.effort
	}
	if !v2 || command != "" {
		p.option(in, c.model, "--model", "-m")
		p.option(in, c.agent, "--agent")
	}
	if runsFreely(in.Settings) && command != "mini" && !given(in.Args, "--auto") {
		p.Args = append(p.Args, "--auto")
	}
	levels := map[string]string{"none": "error", "error": "error", "warning": "warn", "info": "info", "debug": "debug", "all": "debug"}
	level := levels[in.Settings.LogLevel]
	if !v2 {
		level = strings.ToUpper(level)
	}
	p.option(in, level, "--log-level")
	if !v2 && command == "run" {
		p.option(in, c.effort, "--variant")
	}
}
