package config

// The groups that the keys are listed in.
const (
	GroupLaunch = "Launch"
	GroupGuards = "Guards"
	GroupLocal  = "Local model"
	GroupOther  = "nav-pilot itself"
)

// Keys returns every setting, in the order that the user sees them. Callers must not change it.
func Keys() []Key { return keys[:] }

var keys = [...]Key{
	{
		Name: "client", Group: GroupLaunch, Flag: "client", Default: "copilot", Choices: []string{"copilot", "opencode", "pi"},
		Help: "The coding agent to launch. A new user in a terminal gets opencode; " +
			"a file without this key, or no file and no terminal, means copilot.",
		field: func(s *Settings) any { return &s.Client },
	},
	{
		Name: "source", Group: GroupLaunch, Flag: "source", Default: "navikt/copilot", DefaultEnv: "NAV_PILOT_DEFAULT_SOURCE",
		Form: "owner/name, an absolute path or a git URL", check: checkSource,
		Help:  "Where the agent package comes from: a repository on GitHub, or a local checkout.",
		field: func(s *Settings) any { return &s.Source },
	},
	{
		Name: "model", Group: GroupLaunch, Flag: "model", Form: "a model id", check: checkModel,
		Help:  "The model to use. A Copilot id such as claude-opus-4.8 serves copilot and opencode, which also takes provider/model.",
		field: func(s *Settings) any { return &s.Model },
	},
	{
		Name: "mode", Group: GroupLaunch, Flag: "mode", Default: "default", Choices: []string{"default", "plan", "autopilot"},
		Help:  "The mode that the agent starts in. Only copilot has autopilot.",
		field: func(s *Settings) any { return &s.Mode },
	},
	{
		Name: "reasoning_effort", Group: GroupLaunch, Flag: "effort", Choices: []string{"none", "low", "medium", "high", "xhigh", "max"},
		Help:  "How hard the model thinks before it answers.",
		field: func(s *Settings) any { return &s.ReasoningEffort },
	},
	{
		Name: "context_tier", Group: GroupLaunch, Flag: "context", Choices: []string{"default", "long_context"},
		Help:  "The size of the context window. For copilot only.",
		field: func(s *Settings) any { return &s.ContextTier },
	},
	{
		Name: "autonomy", Group: GroupLaunch, Default: "sandbox", Choices: []string{"sandbox", "conservative"},
		Help:  "With sandbox the agent acts by itself, within the sandbox's limits. With conservative it asks before each action.",
		field: func(s *Settings) any { return &s.Autonomy },
	},
	{
		Name: "allow_all_tools", Group: GroupLaunch, Flag: "allow-all-tools", Default: false,
		Help:  "Let the agent run tools unasked, even when autonomy is conservative.",
		field: func(s *Settings) any { return &s.AllowAllTools },
	},
	{
		Name: "ask_user", Group: GroupLaunch, Flag: "ask-user", Default: true,
		Help:  "Let the agent stop to ask you a question. For copilot only.",
		field: func(s *Settings) any { return &s.AskUser },
	},
	{
		Name: "auto_launch", Group: GroupLaunch, Flag: "auto-launch", Default: true,
		Help:  "Start the client. With false, its command is printed instead.",
		field: func(s *Settings) any { return &s.AutoLaunch },
	},
	{
		Name: "copilot_auth_mode", Group: GroupLaunch, Default: "auto", Choices: []string{"auto", "env_only", "gh_only"},
		Help: "Which login reaches copilot. env_only demands GH_TOKEN, GITHUB_TOKEN or COPILOT_GITHUB_TOKEN, " +
			"gh_only removes all three, and auto does neither.",
		field: func(s *Settings) any { return &s.CopilotAuthMode },
	},
	{
		Name: "mcp_hosts", Group: GroupLaunch, Default: "ask", Choices: []string{"ask", "off"},
		Help:  "Whether to ask about opening the sandbox to the hosts of your MCP servers. With off, only hosts that you have approved are opened.",
		field: func(s *Settings) any { return &s.MCPHosts },
	},
	{
		Name: "log_level", Group: GroupLaunch, Flag: "log-level", Choices: []string{"none", "error", "warning", "info", "debug", "all", "default"},
		Help:  "How much the client logs.",
		field: func(s *Settings) any { return &s.LogLevel },
	},
	{
		Name: "otel_log_level", Group: GroupLaunch, Flag: "otel-log-level", Env: "OTEL_LOG_LEVEL", Default: "none",
		Choices: []string{"none", "error", "warning", "warn", "info", "debug", "verbose", "all"},
		Help:    "How much OpenTelemetry logs inside copilot. OTEL_LOG_LEVEL in your shell beats both the file and the flag.",
		field:   func(s *Settings) any { return &s.OtelLogLevel },
	},

	{
		Name: "hook_redact_secrets", Group: GroupGuards, Default: true, Hooks: true,
		Help:  "Mask tokens, keys and passwords before the model reads them.",
		field: func(s *Settings) any { return &s.HookRedactSecrets },
	},
	{
		Name: "hook_redact_fnr", Group: GroupGuards, Default: true, Hooks: true,
		Help:  "Mask Norwegian identity numbers: fødselsnummer, D-numbers and H-numbers.",
		field: func(s *Settings) any { return &s.HookRedactFnr },
	},
	{
		Name: "hook_injection_note", Group: GroupGuards, Default: true, Hooks: true,
		Help:  "Put a note in front of a tool result that reads like instructions to the model. Nothing is blocked.",
		field: func(s *Settings) any { return &s.HookInjectionNote },
	},
	{
		Name: "hook_loop_guard", Group: GroupGuards, Default: true, Hooks: true,
		Help:  "Tell the model when it repeats itself and gets nowhere.",
		field: func(s *Settings) any { return &s.HookLoopGuard },
	},
	{
		Name: "hook_action_check", Group: GroupGuards, Default: "log", Choices: []string{"off", "log"}, Hooks: true,
		Help:  "Ask a local model whether a risky shell command fits its purpose, and log the answer. Nothing is blocked.",
		field: func(s *Settings) any { return &s.HookActionCheck },
	},
	{
		Name: "redact_patterns", Group: GroupGuards, Form: "regular expressions", check: checkPattern, Hooks: true,
		Help:  "More text to mask, in Go's RE2 syntax. If a pattern has a group, only the first group is masked.",
		field: func(s *Settings) any { return &s.RedactPatterns },
	},
	{
		Name: "redact_allow_values", Group: GroupGuards, Form: "exact values", Hooks: true,
		Help:  "Values that are never masked. The agent can read this list, so put no real secret in it.",
		field: func(s *Settings) any { return &s.RedactAllowValues },
	},
	{
		Name: "redact_allow_files", Group: GroupGuards, Form: "globs", check: checkGlob, Hooks: true,
		Help: "Files that a file-reading tool may show unmasked. " +
			"A glob with no slash matches a file's name anywhere in the project; any other is absolute, or starts at the project's root.",
		field: func(s *Settings) any { return &s.RedactAllowFiles },
	},
	{
		Name: "redact_allow_kinds", Group: GroupGuards, Choices: []string{"h-number"}, Hooks: true,
		Help:  "Kinds that are never masked. Nav's test identity numbers look exactly like H-numbers, so h-number lets both pass.",
		field: func(s *Settings) any { return &s.RedactAllowKinds },
	},

	{
		Name: "local_enabled", Group: GroupLocal, Default: false, Hooks: true,
		Help:  "Use a local model. While this is false, none is offered anywhere.",
		field: func(s *Settings) any { return &s.LocalEnabled },
	},
	{
		Name: "local_autostart", Group: GroupLocal, Default: false,
		Help:  "Let a launch start the local server when it is needed. It takes some 21 GB of memory.",
		field: func(s *Settings) any { return &s.LocalAutostart },
	},
	{
		Name: "local_loop_guard", Group: GroupLocal, Default: 8, Form: "a whole number from 2", check: checkLoopLimit, Hooks: true,
		lenient: true, // The original takes any integer.
		Help: "How many equal tool calls in a row make a loop, for local and cloud models. " +
			"Half as many, and at least 2, are enough when the results are equal too. Above 1000 it counts as 1000.",
		field: func(s *Settings) any { return &s.LocalLoopGuard },
	},
	{
		Name: "local_model", Group: GroupLocal, Form: "a model id from the manifest", check: checkModel, Hooks: true,
		Help:  "The model that the managed server loads. Unset means the manifest's default.",
		field: func(s *Settings) any { return &s.LocalModel },
	},
	{
		Name: "local_endpoint", Group: GroupLocal, Form: "an http or https URL", check: checkEndpoint, Hooks: true,
		Help:  "Your own OpenAI-compatible server, such as Ollama or llama-server, on localhost or a private address.",
		field: func(s *Settings) any { return &s.LocalEndpoint },
	},
	{
		Name: "local_endpoint_model", Group: GroupLocal, Form: "a model id on that server", Hooks: true,
		Help:  "The model to ask local_endpoint for, such as qwen3.6:35b. local_endpoint needs it.",
		field: func(s *Settings) any { return &s.LocalEndpointModel },
	},
	{
		Name: "local_dispatch", Group: GroupLocal, Flag: "local-dispatch", Default: "aggressive",
		Choices: []string{"off", "conservative", "balanced", "aggressive"},
		Help:    "How much work opencode's main agent hands to the local model.",
		field:   func(s *Settings) any { return &s.LocalDispatch },
	},

	{
		Name: "auto_update", Group: GroupOther, Default: false,
		Help:  "Upgrade when a new version is out. If that fails, the present version runs on.",
		field: func(s *Settings) any { return &s.AutoUpdate },
	},
	{
		Name: "surveys", Group: GroupOther, Default: true,
		Help:  "Now and then, offer a short survey or a tip after a session.",
		field: func(s *Settings) any { return &s.Surveys },
	},
	{
		Name: "news", Group: GroupOther, Default: true,
		Help:  "Show one line after a session when there is news of nav-pilot.",
		field: func(s *Settings) any { return &s.News },
	},
	{
		Name: "version", Group: GroupOther, Default: 1, Form: "1", check: checkVersion,
		Help:  "The version of the file's format. A file without it is read as version 1, with a warning.",
		field: func(s *Settings) any { return &s.Version },
	},
}

// originalKeys are the original nav-pilot's own records. They mean nothing here, and are no mistake.
var originalKeys = [...]string{"autonomy_chosen", "rtk_prompted_client", "rtk_prompted_at"}
