// Np-hook-inject puts a warning in front of a tool result that holds a prompt injection.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/inject"
	"nav-pilot/lib/tally"
)

const usage = `np-hook-inject puts a warning in front of a tool result that holds a prompt injection.

  np-hook-inject [--event NAME] < payload.json    answer a client's hook call
  np-hook-inject --explain < README.md            show why a text or a payload is noted

Flags:
`

func main() {
	flags := flag.NewFlagSet("np-hook-inject", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	event := flags.String("event", "", "the hook event's `name` (default postToolUse)")
	explain := flags.Bool("explain", false, "list the line, class and signals of each finding")
	err := flags.Parse(os.Args[1:])
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
		return
	case err != nil || flags.NArg() > 0:
		report(errors.New("an argument is not understood; input comes on stdin, and --help lists the flags"))
		if *explain {
			os.Exit(2)
		}
	}
	if !*explain {
		counter := tally.Open()
		defer counter.Save()
		// Whatever happened, the answer is written. The client ignores it unless we exit with 0.
		report(hook.Serve(os.Stdin, os.Stdout, hook.Options{Event: *event}, counter.Counting(tally.Injection, inject.Filter)))
	} else if err := inject.Explain(os.Stdin, os.Stdout); err != nil {
		report(err)
		os.Exit(1)
	}
}

func report(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "np-hook-inject:", err)
	}
}
