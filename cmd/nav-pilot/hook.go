package main

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/inject"
	"nav-pilot/lib/loop"
	"nav-pilot/lib/loop/guard"
	"nav-pilot/lib/mcp"
	"nav-pilot/lib/redact"
)

// hookCmd answers the commands in the original's hook files.
type hookCmd struct {
	Name  string   `arg:"" enum:"redact,loop-guard,action-check,mcp-guard,mcp-screen,gates,dispatch" help:"One of ${enum}."`
	Words []string `arg:"" optional:"" passthrough:"" help:"Settings as key=value. Unknown ones are ignored."`
}

// exitLate is a [hook.Options.Late].
func exitLate(err error) {
	printError(err)
	os.Exit(0)
}

// Run never fails: the client would discard the answer, or deny the call.
func (c hookCmd) Run() error {
	var err error
	switch c.Name {
	case "redact":
		options := redact.Options{NoSecrets: c.off("hook_redact_secrets"), NoFnr: c.off("hook_redact_fnr"), Environ: os.Environ()}
		if !c.off("hook_injection_note") {
			options.AlsoNote = inject.Filter
		}
		err = redact.Serve(os.Stdin, os.Stdout, hook.Options{Timeout: redact.DefaultTimeout, Late: exitLate}, options)
	case "gates":
		return serveGates(c.value("gates"))
	case "loop-guard":
		limit, _ := strconv.Atoi(c.value("local_loop_guard"))
		err = hook.Serve(os.Stdin, os.Stdout, hook.Options{}, guard.Guard{Limit: loop.Limit(limit)}.Filter)
	case mcp.GuardHook:
		err = hook.Serve(os.Stdin, os.Stdout, hook.Options{}, mcp.Guard(c.value("off"), c.value("on"), c.value("barred")))
	case mcp.ScreenHook:
		err = mcp.Screen(os.Stdin, os.Stdout, c.value("from"), c.value("to"))
	case "dispatch":
		err = c.serveGate()
	default:
		err = c.checkAction()
	}
	if err != nil {
		printError(err)
	}
	return nil
}

func (c hookCmd) value(key string) string {
	for _, word := range slices.Backward(c.Words) {
		if value, ok := strings.CutPrefix(word, key+"="); ok {
			return value
		}
	}
	return ""
}

func (c hookCmd) off(key string) bool { return strings.EqualFold(c.value(key), "false") }
