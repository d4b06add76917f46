// Package client turns settings into the plan of a launch, with one file per client.
//
// [Build] is a pure function from an [Input] to a [Plan], which is then printed or run.
package client

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nav-pilot/lib/config"
	"nav-pilot/lib/cplt"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/opencode"
)

// The clients, by the names of their programs.
const (
	Copilot  = "copilot"
	Opencode = "opencode"
	Pi       = "pi"
)

// Names returns the clients.
func Names() []string { return []string{Copilot, Opencode, Pi} }

// Input is all that a plan is made from.
type Input struct {
	Settings config.Settings
	Host

	// Args are the user's own arguments for the client.
	Args []string

	// Persona is the agent to start as. pi has no agents, and gets its persona through Flags.
	Persona string

	// DefaultModel is used when the settings name no model.
	DefaultModel string

	// Flags go to the client ahead of Args, unless those name a command that starts no session.
	Flags []string

	// Env holds variables to set and let into the sandbox. See [Input.Setenv].
	Env map[string]string

	// Unset names variables that the client must not get.
	Unset []string

	// Grants opens paths, ports and hosts in the sandbox.
	Grants cplt.Grants

	// OpencodeConfig holds JSON objects to lay over the user's configuration, in order.
	OpencodeConfig []string
}

// Setenv sets a variable for the client.
func (in *Input) Setenv(name, value string) {
	if in.Env == nil {
		in.Env = map[string]string{}
	}
	in.Env[name] = value
}

// Host is what was found on the machine.
type Host struct {
	Home, Project string
	Environ       []string
	Terminal      bool

	// Cplt is the sandbox's program.
	Cplt        string
	CpltVersion cplt.Version

	// Version is the client's. It is not asked of Copilot CLI, whose plan does not depend on it.
	Version Version

	// Kernel is the version of Linux, and zero on macOS.
	Kernel     Version
	Bubblewrap bool

	// OpencodeLayers are the user's and the project's config files.
	OpencodeLayers []opencode.Layer
}

// Getenv returns a variable of the user's environment.
func (h Host) Getenv(name string) string {
	for _, variable := range h.Environ {
		if key, value, _ := strings.Cut(variable, "="); key == name {
			return value
		}
	}
	return ""
}

// Plan is a launch as a value.
type Plan struct {
	Cplt    string
	Sandbox cplt.Sandbox

	// Args are the client's arguments.
	Args []string

	// Env and Unset change the user's environment.
	Env   map[string]string
	Unset []string

	// Overlay is our part of OPENCODE_CONFIG_CONTENT, if the user has a part too. Theirs is never printed.
	Overlay string

	Warnings []string
}

// Build returns the plan, or the reason why this launch would not be safe or would not work.
func Build(in Input) (Plan, error) {
	p := Plan{Cplt: in.Cplt, Env: map[string]string{}, Sandbox: cplt.Sandbox{
		Version: in.CpltVersion, Agent: in.Settings.Client, ProjectDir: in.Project, Unattended: !in.Terminal, Grants: in.Grants,
	}}
	maps.Copy(p.Env, in.Env)
	p.unset(in, in.Unset...)
	build, known := map[string]func(Input) error{Copilot: p.copilot, Opencode: p.opencode, Pi: p.pi}[in.Settings.Client]
	if !known {
		return Plan{}, fmt.Errorf("there is no client %q", in.Settings.Client)
	}
	if err := build(in); err != nil {
		return Plan{}, err
	}
	for _, doubt := range in.Doubts() {
		p.warn("%s", hint.Line(doubt))
	}
	p.Sandbox.PassEnv = append(p.Sandbox.PassEnv, slices.Sorted(maps.Keys(p.Env))...)
	return p, nil
}

// Argv returns the whole command line.
func (p *Plan) Argv() []string {
	return slices.Concat([]string{p.Cplt}, p.Sandbox.Flags(), []string{"--"}, p.Args)
}

func (p *Plan) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

// option adds a flag, unless its value is empty or the user has given it, by any of its names.
func (p *Plan) option(in Input, value string, names ...string) {
	switch {
	case value == "" || given(in.Args, names...):
	case strings.HasPrefix(value, "-"): // A package's persona or model must not pass for a flag.
		p.Args = append(p.Args, names[0]+"="+value)
	default:
		p.Args = append(p.Args, names[0], value)
	}
}

// pass lets those of the variables that the user has set into the sandbox.
func (p *Plan) pass(in Input, names ...string) {
	p.Sandbox.PassEnv = append(p.Sandbox.PassEnv, in.present(names)...)
}

// unset keeps those of the variables that the user has set from the client.
func (p *Plan) unset(in Input, names ...string) { p.Unset = append(p.Unset, in.present(names)...) }

func (h Host) present(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return h.Getenv(name) == "" })
}

// lacks warns of each key whose setting is not the default and means nothing to this client.
func (p *Plan) lacks(in Input, keys ...string) {
	s := in.Settings
	asked := map[string]bool{
		"mode = plan":             s.Mode == "plan",
		"mode = autopilot":        s.Mode == "autopilot",
		"context_tier":            chosen(s.ContextTier) != "",
		"ask_user = false":        !s.AskUser,
		"autonomy = conservative": !runsFreely(s),
		"log_level":               chosen(s.LogLevel) != "",
	}
	for _, key := range keys {
		if asked[key] {
			p.warn("%s has no effect in %s", key, s.Client)
		}
	}
}

func (in Input) model() string { return cmp.Or(in.Settings.Model, in.DefaultModel) }

func runsFreely(s config.Settings) bool { return s.Autonomy == "sandbox" || s.AllowAllTools }

// chosen returns a setting's value, or "" if it leaves the choice to the client.
func chosen(value string) string {
	if value == "default" {
		return ""
	}
	return value
}
