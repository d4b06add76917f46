// Np-hook-redact masks secrets and Norwegian identity numbers before a model sees them.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/redact"
	"nav-pilot/lib/tally"
)

const usage = `np-hook-redact masks secrets and Norwegian identity numbers.

  np-hook-redact [--event NAME] < payload.json    answer a client's hook call
  kubectl logs -f app | np-hook-redact --text     filter any text
  np-hook-redact --text -- COMMAND [ARG...]       run a command, and filter its output
  np-hook-redact --explain < .env                 list the findings, never the values

Flags:
`

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	options := redact.Options{Environ: os.Environ()}
	flags := flag.NewFlagSet("np-hook-redact", flag.ContinueOnError)
	flags.SetOutput(io.Discard) // Its errors quote the arguments, which may be secret.
	list := func(name string, values *[]string, help string) {
		flags.Func(name, help, func(value string) error { *values = append(*values, value); return nil })
	}
	event := flags.String("event", "", "the hook event's `name` (default postToolUse)")
	text := flags.Bool("text", false, "filter plain text as it comes")
	takeOver := flags.Bool("take-over", false, "internal: go on filtering for a daemon that a command left running")
	explain := flags.Bool("explain", false, "list the line, kind and rule of each finding")
	timeout := flags.Duration("timeout", redact.DefaultTimeout, "withhold the result after this long")
	flags.BoolVar(&options.NoSecrets, "no-secrets", false, "leave secrets alone")
	flags.BoolVar(&options.NoFnr, "no-fnr", false, "leave identity numbers alone")
	flags.StringVar(&options.KeyFile, "key-file", "", "the `file` with the key of the placeholders' tags")
	list("pattern", &options.Patterns, "also mask this `regexp`, or its first group; repeatable")
	list("allow-value", &options.AllowValues, "never mask this `value`; repeatable")
	list("allow-file", &options.AllowFiles, "do not mask files that match this `glob` when they are viewed; repeatable")
	list("allow-kind", &options.AllowKinds, "never mask this `kind`, such as h-number; repeatable")

	// A bad argument never stops the masking: it is skipped, and the rest still hold.
	all, command := args, []string(nil)
	for len(args) > 0 {
		err := flags.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			fmt.Print(usage)
			flags.SetOutput(os.Stdout)
			flags.PrintDefaults()
			return 0
		}
		rest := flags.Args()
		if err == nil && len(rest) == 0 {
			break
		} else if end := len(args) - len(rest); err == nil && *text && end > 0 && args[end-1] == "--" {
			command = rest
			break
		} else if err == nil || slices.Equal(rest, args) {
			rest = rest[1:]
		}
		args = rest
		report(fmt.Errorf("argument %d is not understood, and is ignored; input comes on stdin, and --help lists the flags", len(all)-len(args)))
	}
	if *timeout <= 0 {
		*timeout = redact.DefaultTimeout
	}
	counter := tally.Open()
	if !*text && !*explain {
		if counter != nil {
			options.Masked, options.AlsoNote = counter.Masked, counter.Redacted
			defer counter.Save()
		}
		// Whatever happened, the answer is written. The client ignores it unless we exit with 0.
		late := func(err error) { report(err); os.Exit(0) }
		err := redact.Serve(os.Stdin, os.Stdout, hook.Options{Event: *event, Timeout: *timeout, Late: late}, options)
		if err != nil && len(all) == 0 { // No hook file leaves out every flag, so this is a person.
			err = fmt.Errorf("%w; to mask plain text, add --text", err)
		}
		report(err)
		return 0
	}
	options.Dir, _ = os.Getwd()
	if command != nil || *takeOver {
		options.Masked = counter.Masked
		heir := append([]string{"--take-over"}, all[:len(all)-len(command)]...)
		return runCommand(redact.Command{Options: options, Argv: command, Heir: heir, BeforeWrite: counter.SaveAtSource}, counter)
	}
	r := redact.New(options)
	report(errors.Join(r.Problems...))
	filter := r.Stream
	if *explain {
		filter = r.Explain
	}
	return report(filter(os.Stdin, os.Stdout))
}

func runCommand(c redact.Command, counter *tally.Counter) int {
	if c.Argv == nil {
		return report(c.TakeOver())
	}
	counter.CommandStarts()
	state, err := c.Run()
	if report(err); state == nil {
		return 127 // As a shell does for a command that cannot start.
	}
	return redact.ExitLike(state)
}

func report(err error) (exitCode int) {
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "np-hook-redact:", err)
	return 1
}
