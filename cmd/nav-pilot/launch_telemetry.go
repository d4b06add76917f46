package main

import (
	"cmp"
	"strings"

	"nav-pilot/lib/action"
	"nav-pilot/lib/client"
	"nav-pilot/lib/local"
	"nav-pilot/lib/local/gateway"
	"nav-pilot/lib/tally"
	"nav-pilot/lib/telemetry"
	"nav-pilot/lib/version"
)

// steerTelemetry points Copilot CLI's own OpenTelemetry at our collector, or switches it off with ours.
func (l *launch) steerTelemetry() error {
	const endpoint, resource = "OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_RESOURCE_ATTRIBUTES"
	if telemetry.OptedOut() {
		for _, variable := range l.Environ {
			if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "OTEL_EXPORTER_") || strings.HasPrefix(name, "COPILOT_OTEL_") {
				l.Unset = append(l.Unset, name)
			}
		}
		return nil
	}
	collector, own := telemetry.Collector(), l.Getenv("NAV_PILOT_COPILOT_OTEL_ENDPOINT")
	if collector == "" && own == "" || l.Settings.Client != client.Copilot {
		return errSkipped
	}
	l.Setenv(endpoint, strings.TrimSuffix(cmp.Or(own, l.Getenv(endpoint), collector), "/v1/metrics"))
	l.Setenv("COPILOT_OTEL_ENABLED", "true")
	l.Setenv("OTEL_LOGS_EXPORTER", "none")
	l.Setenv("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", "false")
	ours := "nav.pilot.launcher=nav-pilot,nav.pilot.version=" + version.String() + ",nav.pilot.device_id=" + telemetry.DeviceID()
	l.Setenv(resource, strings.TrimPrefix(l.Getenv(resource)+","+ours, ","))
	return nil
}

// recordHooks asks only for names of our own, since the agent can write to the counts.
func (l *launch) recordHooks(counts tally.Totals) {
	name := l.Settings.Client
	telemetry.HookRedact.Record(int64(counts.Masked()), name)
	telemetry.HookInjection.Record(int64(counts.Of(tally.Injection)), name)
	telemetry.HookLoopGuard.Record(int64(counts.Of(tally.Loop)), name)
	for _, outcome := range action.Outcomes() {
		telemetry.HookActionCheck.Record(int64(counts.Of(tally.ActionPrefix+string(outcome))), name, string(outcome))
	}
	telemetry.LocalRefusals.Record(int64(counts.Of(tally.Dispatch)), l.Settings.LocalDispatch)
}

func (l *launch) recordLocal(need local.Need, usage gateway.Usage) {
	if !l.ran {
		return
	}
	role, server := "main", "managed"
	if need.Worker {
		role = "worker"
	}
	if l.Settings.LocalEndpoint != "" {
		server = "own"
	}
	telemetry.LocalSessions.Record(1, l.Settings.Client, role, server)
	telemetry.LocalRequests.Record(int64(usage.Requests-usage.Failed), role, "answered")
	telemetry.LocalRequests.Record(int64(usage.Failed), role, "failed")
	telemetry.LocalTokens.Record(int64(usage.PromptTokens), role, "read")
	telemetry.LocalTokens.Record(int64(usage.OutputTokens), role, "written")
	telemetry.LocalBusy.Record(usage.Busy.Milliseconds(), role)
	telemetry.LocalLoops.Record(int64(usage.LoopsEnded), role)
}
