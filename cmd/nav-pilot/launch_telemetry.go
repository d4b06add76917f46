package main

import (
	"cmp"
	"slices"
	"strings"

	"nav-pilot/lib/client"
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
	attributes := []string{l.Getenv(resource), "nav.pilot.launcher=nav-pilot", "nav.pilot.version=" + version.String(), "nav.pilot.device_id=" + telemetry.DeviceID()}
	l.Setenv(resource, strings.Join(slices.DeleteFunc(attributes, func(a string) bool { return a == "" }), ","))
	return nil
}
