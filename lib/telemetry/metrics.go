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
	SessionErrors   = &Metric{"session_error_total", Count, []string{"client"}}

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

	HookRedact      = &Metric{"hook_redact_total", Count, []string{"client"}}
	HookInjection   = &Metric{"hook_injection_total", Count, []string{"client"}}
	HookLoopGuard   = &Metric{"hook_loop_guard_total", Count, []string{"client"}}
	HookActionCheck = &Metric{"hook_action_check_total", Count, []string{"client", "outcome"}}

	DecideRuns     = &Metric{"decide_total", Count, []string{"mode", "result"}}
	DecideDuration = &Metric{"decide_duration_ms", Timing, []string{"mode"}}
	DecideCases    = &Metric{"decide_eval_cases_total", Count, []string{"result"}}

	LocalStart    = &Metric{"local_server_start_ms", Timing, []string{"result"}}
	LocalSessions = &Metric{"local_session_total", Count, []string{"client", "role", "server"}}
	LocalRequests = &Metric{"local_requests_total", Count, []string{"role", "result"}}
	LocalTokens   = &Metric{"local_tokens_total", Count, []string{"role", "direction"}}
	LocalBusy     = &Metric{"local_busy_ms", Timing, []string{"role"}}
	LocalLoops    = &Metric{"local_loop_ended_total", Count, []string{"role"}}
	LocalRefusals = &Metric{"local_dispatch_refused_total", Count, []string{"level"}}
)

// Metrics lists them all.
var Metrics = []*Metric{
	CommandDuration, CommandErrors, LaunchErrors, SessionDuration, SessionErrors,
	InstallItems, SyncUpdates, SyncConflicts, InstallPresent, InstalledItems,
	Info, ConfigInfo, ClientAvailable, StalenessChecks, UpToDate, VersionSkew,
	HookRedact, HookInjection, HookLoopGuard, HookActionCheck,
	DecideRuns, DecideDuration, DecideCases,
	LocalStart, LocalSessions, LocalRequests, LocalTokens, LocalBusy, LocalLoops, LocalRefusals,
}
