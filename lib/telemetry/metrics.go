package telemetry

// Metric is one thing that is measured. Its labels take only words that nav-pilot
// itself chooses, never the user's text. docs/telemetry.md lists them all.
type Metric struct {
	Name   string // without the prefix
	Kind   Kind
	Labels []string
}

// Kind is how the values of a metric add up.
type Kind string

// The kinds.
const (
	Count  Kind = "count"
	Timing Kind = "timing"
	Gauge  Kind = "gauge"
)

// Prefix is in front of each name on the wire.
const Prefix = "nav_pilot_"

// The metrics.
var (
	CommandDuration = &Metric{"command_duration_ms", Timing, []string{"command"}}
	CommandErrors   = &Metric{"command_error_total", Count, []string{"command"}}
	LaunchErrors    = &Metric{"launch_error_total", Count, []string{"client", "step"}}
	SessionDuration = &Metric{"session_duration_ms", Timing, []string{"client"}}

	InstallItems   = &Metric{"install_items_total", Count, []string{"scope"}}
	SyncUpdates    = &Metric{"sync_updates_total", Count, []string{"scope"}}
	SyncConflicts  = &Metric{"sync_conflicts_total", Count, []string{"scope"}}
	InstallPresent = &Metric{"install_present", Gauge, []string{"scope"}}
	InstalledItems = &Metric{"installed_items", Gauge, []string{"scope"}}

	Info            = &Metric{"info", Gauge, []string{"os", "arch"}}
	ConfigInfo      = &Metric{"config_info", Gauge, []string{"key", "value"}}
	ClientAvailable = &Metric{"client_available", Gauge, []string{"client"}}

	StalenessChecks = &Metric{"staleness_check_total", Count, []string{"result"}}
	UpToDate        = &Metric{"up_to_date", Gauge, nil}
	VersionSkew     = &Metric{"version_skew_days", Gauge, nil}

	HookRedact    = &Metric{"hook_redact_total", Count, []string{"client"}}
	HookInjection = &Metric{"hook_injection_total", Count, []string{"client"}}
	HookLoopGuard = &Metric{"hook_loop_guard_total", Count, []string{"client"}}
)

// Metrics lists them all.
var Metrics = []*Metric{
	CommandDuration, CommandErrors, LaunchErrors, SessionDuration, InstallItems, SyncUpdates, SyncConflicts, InstallPresent, InstalledItems,
	Info, ConfigInfo, ClientAvailable, StalenessChecks, UpToDate, VersionSkew, HookRedact, HookInjection, HookLoopGuard,
}
