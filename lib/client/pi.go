package client

import (
	"path/filepath"
	"slices"
	"strings"
)

func (p *Plan) pi(in Input) error {
	p.pass(in, "PI_CODING_AGENT_DIR", "PI_OFFLINE", "PI_TELEMETRY")
	if dir := in.Getenv("PI_CODING_AGENT_DIR"); filepath.IsAbs(dir) {
		p.Sandbox.Write = append(p.Sandbox.Write, dir)
	}
	if piCommand(in.Args) {
		p.Args = in.Args
		return nil
	}
	p.lacks(in, "mode = plan", "mode = autopilot", "context_tier", "ask_user = false", "autonomy = conservative", "log_level")
	if model := in.model(); model != "auto" {
		p.option(in, model, "--model")
	}
	p.option(in, strings.Replace(in.Settings.ReasoningEffort, "none", "off", 1), "--thinking")
	p.Args = slices.Concat(p.Args, in.Flags, in.Args)
	return nil
}
