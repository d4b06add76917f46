package client

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/hint"
)

const (
	// CopilotProvider is what stands before the id of one of Copilot's models, in opencode and pi.
	CopilotProvider = "github-copilot/"

	// InstructionsVariable lists the folders that Copilot CLI reads instructions from.
	InstructionsVariable = "COPILOT_CUSTOM_INSTRUCTIONS_DIRS"
)

func (p *Plan) copilot(in Input) error {
	s := in.Settings
	if err := p.copilotSignIn(in); err != nil {
		return err
	}
	p.option(in, in.Persona, "--agent")
	p.option(in, strings.TrimPrefix(in.model(), CopilotProvider), "--model")
	p.option(in, chosen(s.Mode), "--mode", "--plan", "--autopilot")
	p.option(in, s.ReasoningEffort, "--effort", "--reasoning-effort")
	p.option(in, s.ContextTier, "--context")
	switch {
	case s.Autonomy == "sandbox":
		p.Args = append(p.Args, "--allow-all-tools", "--allow-all-paths", "--allow-all-urls")
	case s.AllowAllTools:
		p.Args = append(p.Args, "--allow-all-tools")
	default:
		p.unset(in, "COPILOT_ALLOW_ALL")
	}
	if !s.AskUser || s.Mode == "autopilot" && !given(in.Args, "--mode", "--plan") {
		p.Args = append(p.Args, "--no-ask-user")
	}
	p.option(in, s.LogLevel, "--log-level")
	saved, args := SavedFlags(in.Args)
	p.Args = slices.Concat(p.Args, in.Flags, args)

	if on, asked := saved["bashEnv"]; asked && !on {
		p.warn("with BASH_ENV switched off, the output of background commands reaches the model unmasked")
	}
	p.Env[InstructionsVariable] = InstructionDirs(in.Home, in.Getenv(InstructionsVariable))
	if level := cmp.Or(in.Getenv("OTEL_LOG_LEVEL"), s.OtelLogLevel); level != "" {
		p.Env["OTEL_LOG_LEVEL"] = level
	}
	// cplt drops a variable whose name says that it is a key.
	p.pass(in, "COPILOT_PROVIDER_API_KEY", "COPILOT_PROVIDER_BEARER_TOKEN")
	if dir := in.Getenv("COPILOT_HOME"); filepath.IsAbs(dir) {
		p.Sandbox.Write = append(p.Sandbox.Write, dir)
	}
	return nil
}

func (p *Plan) copilotSignIn(in Input) error {
	tokens := []string{"GH_TOKEN", "GITHUB_TOKEN", "COPILOT_GITHUB_TOKEN"}
	switch mode := in.Settings.CopilotAuthMode; {
	case mode == "gh_only":
		p.unset(in, tokens...)
	case mode == "env_only" && len(in.present(tokens)) == 0:
		return hint.With(errors.New("copilot_auth_mode is env_only, but none of "+strings.Join(tokens, ", ")+" is set"),
			"set one of them, or run: nav-pilot config set copilot_auth_mode auto")
	}
	return nil
}

// InstructionDirs returns the user's list of instruction folders with the agent
// package's added. It never holds all of ~/.copilot, which the client would
// search through, old sessions and all.
func InstructionDirs(home, list string) string {
	root := filepath.Join(home, ".copilot")
	ours := filepath.Join(root, ".github", "instructions")
	var dirs []string
	for dir := range strings.SplitSeq(list, ",") {
		dir = strings.TrimSpace(dir)
		if !slices.Contains([]string{".", root, "~/.copilot", ours}, filepath.Clean(dir)) || dir == "." {
			dirs = append(dirs, dir)
		}
	}
	return strings.Join(append(dirs, ours), ",")
}
