// Np-hook-loopguard tells a model when it goes round in circles.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/loop"
	"nav-pilot/lib/loop/guard"
	"nav-pilot/lib/tally"
)

const usage = `np-hook-loopguard tells a model when its tool calls go round in circles.

  np-hook-loopguard [--event NAME] [--limit N] [--state-dir DIR] < payload.json

Flags:
`

// The exit code is always 0: before a call, a client takes any other for a refusal.
func main() {
	flags := flag.NewFlagSet("np-hook-loopguard", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	event := flags.String("event", "", "the hook event's `name` (default postToolUse)")
	limit := flags.Int("limit", int(loop.DefaultLimit), "warn at `N` identical calls in a row, or at half as many with the same result")
	stateDir := flags.String("state-dir", "", "keep state in this `folder` (default nav-pilot/loopguard in the user's cache)")

	// A bad argument is skipped, so that the rest still hold.
	for args := os.Args[1:]; len(args) > 0; {
		err := flags.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			fmt.Print(usage)
			flags.SetOutput(os.Stdout)
			flags.PrintDefaults()
			return
		}
		if err == nil && flags.NArg() == 0 {
			break
		}
		report(hint.With(errors.New("an argument is not understood, and is ignored"), "the payload comes on stdin, and --help lists the flags"))
		if rest := flags.Args(); err == nil || len(rest) == len(args) {
			args = rest[1:]
		} else {
			args = rest
		}
	}
	filter := guard.Guard{Limit: loop.Limit(*limit), StateDir: *stateDir}.Filter
	counter := tally.Open()
	defer counter.Save()
	report(hook.Serve(os.Stdin, os.Stdout, hook.Options{Event: *event}, counter.Counting(tally.Loop, filter)))
}

func report(err error) {
	if err != nil {
		hint.Print(os.Stderr, "np-hook-loopguard", err)
	}
}
