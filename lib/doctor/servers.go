package doctor

import (
	"context"
	"fmt"
	"strings"
	"time"

	"nav-pilot/lib/client"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/local"
	"nav-pilot/lib/local/machine"
	"nav-pilot/lib/local/vitals"
	"nav-pilot/lib/shell"
)

func (m *Machine) checkMCP(context.Context) (found []Finding) {
	answer, _ := m.versions[client.Opencode]()
	version, _ := client.ParseVersion(answer)
	on, faults := m.MCP.Examine(version[0] >= 2)
	for _, fault := range faults {
		detail := fault.Problem
		if fault.Server != "" {
			detail = fmt.Sprintf("%s in %s: %s", fault.Server, strings.Join(fault.Clients, ", "), detail)
		}
		found = append(found, warned(fault.Fix, "%s", detail)...)
	}
	if on == 0 && found == nil {
		return skipped("no server is on")
	}
	return orPassed(found, "nothing stops the servers that are on (%d)", on)
}

// checkLocalModel stops short of loading a model, which can take minutes. That is left to alpha local doctor.
func (m *Machine) checkLocalModel(ctx context.Context) []Finding {
	switch {
	case !m.Settings.LocalEnabled:
		return skipped("not in use")
	case m.Settings.LocalEndpoint == "":
		return m.checkManaged(ctx)
	}
	own, err := llm.FromSettings(m.Settings)
	if err != nil {
		return problems(Failed, err)
	}
	answered, err := own.Identify(ctx)
	if err != nil {
		return problems(Failed, err)
	}
	// The other servers answer to any name.
	if (answered.Kind == llm.Ollama || answered.Kind == llm.VLLM) && !answered.Lists(own.Model) {
		solution := "nav-pilot alpha local setup"
		if answered.Kind == llm.Ollama {
			solution = "ollama pull " + shell.Quote(own.Model)
		}
		return failed(solution, "%s at %s does not have %s", answered.Kind, own.Root, own.Model)
	}
	return passed("%s answers at %s; nav-pilot alpha local doctor tests the model", answered.Kind, own.Root)
}

func (m *Machine) checkManaged(ctx context.Context) []Finding {
	managed, err := local.Open(m.Settings)
	if err != nil {
		return problems(Failed, err)
	}
	choice, err := managed.Choice()
	if err != nil {
		return problems(Failed, err)
	}
	deadline, _ := ctx.Deadline()
	switch health := managed.Server.Examine(ctx, time.Until(deadline)/2); {
	case health.State == vitals.Hung || health.State == vitals.Crashed:
		return failed(vitals.RestartHint, "the server is down (%s): %s", health.State, health.Reason)
	case health.Running() && health.Model != choice.ID:
		return warned(vitals.RestartHint, "the server has %s, and the chosen model is %s", health.Model, choice.ID)
	case health.Running():
		return passed("%s is %s", health.Model, health.State)
	case !managed.Weights.Has(choice.Model):
		if machine.CheckKind() != nil {
			return failed("nav-pilot alpha local off",
				"local_enabled is true, but no local_endpoint is set, and this machine cannot run the managed model")
		}
		return failed("nav-pilot alpha local init", "local_enabled is true, but %s is not downloaded", choice.ID)
	case m.Settings.LocalAutostart:
		return passed("%s starts with the next launch", choice.ID)
	}
	return warned("nav-pilot alpha local start", "the server is not started")
}
