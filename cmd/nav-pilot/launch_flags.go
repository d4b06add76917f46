package main

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"nav-pilot/lib/config"
	"nav-pilot/lib/cplt"
	"nav-pilot/lib/hint"
)

// launchFlags are the flags of a launch that are not settings.
type launchFlags struct {
	Persona            string `placeholder:"NAME" help:"Start as this agent."`
	Sync               bool   `help:"Fetch the agent package and merge in its changes first."`
	ProjectDir         string `placeholder:"DIR" help:"The folder that the sandbox opens, if not the current one."`
	DryRun             bool   `short:"n" help:"Print the command instead of running it."`
	Verbose            bool   `help:"Show each step with its time."`
	AllowDisabledHooks bool   `help:"Launch even if the repository switches Copilot CLI's hooks off."`

	Agent          string `hidden:""`
	PayloadContext string `hidden:""`
	NoSandbox      bool   `hidden:""`
}

// isLaunch reports whether the arguments name no command, and ask for neither help nor the version.
func isLaunch(args []string) bool {
	own, _ := splitArgs(args)
	return len(own) == 0 || strings.HasPrefix(own[0], "-") && !slices.Contains(own, "--version") && !asksForHelp(own)
}

func asksForHelp(args []string) bool {
	return slices.Contains(args, "--help") || slices.Contains(args, "-h")
}

func splitArgs(args []string) (own, clients []string) {
	if at := slices.Index(args, "--"); at >= 0 {
		return args[:at], args[at+1:]
	}
	return args, nil
}

// launchParser makes a flag for each setting that has one.
func launchParser(flags *launchFlags) *kong.Kong {
	const group = "Settings for this launch (for more: nav-pilot config explain [KEY]):"
	var fields []reflect.StructField
	for i, key := range config.Keys() {
		if key.Flag == "" {
			continue
		}
		help, _, _ := strings.Cut(strings.TrimSuffix(key.Help, "."), ". ")
		if len(key.Choices) > 0 {
			help += ": " + key.Takes()
		}
		help += ". [" + key.Name + "]"
		field := reflect.StructField{Name: fmt.Sprint("Key", i), Type: reflect.TypeFor[string]()}
		tag := fmt.Sprintf(`name:%q key:%q help:%q placeholder:"VALUE" group:%q`, key.Flag, key.Name, help, group)
		if key.IsSwitch() {
			field.Type, tag = reflect.TypeFor[bool](), tag+` negatable:""`
		}
		field.Tag = reflect.StructTag(tag)
		fields = append(fields, field)
	}
	return kong.Must(flags, kong.Name("nav-pilot"), kong.NoDefaultHelp(), kong.Embed(reflect.New(reflect.StructOf(fields)).Interface()))
}

func parseLaunch(args []string) (*launch, error) {
	l := &launch{overrides: config.Overrides{}}
	own, clients := splitArgs(args)
	if l.Args = clients; len(own) == 0 {
		return l, nil
	}
	parsed, err := launchParser(&l.flags).Parse(own)
	if err != nil {
		// To the parser every letter is near to -n, and so it would turn a client's -p into a dry run.
		err = errors.New(strings.TrimSuffix(plainly(err).Error(), `, did you mean "-n"?`))
		return nil, hint.With(err, "a command goes before its flags, and the client's arguments after --; run: nav-pilot --help")
	}
	if l.flags.Agent != "" {
		return nil, hint.With(errors.New("there is no --agent"), "use --client to choose the program, or --persona to choose the agent")
	}
	if l.flags.NoSandbox {
		return nil, hint.With(errors.New("there is no --no-sandbox: no client starts without its sandbox"),
			"leave it out; if cplt is missing, "+cplt.InstallHint)
	}
	for _, path := range parsed.Path {
		if flag := path.Flag; flag != nil && flag.Tag.Has("key") {
			l.overrides[flag.Tag.Get("key")] = fmt.Sprint(flag.Target.Interface())
		}
	}
	l.Persona = l.flags.Persona
	return l, l.overrides.Check()
}

// printHelp puts the launch ahead of the commands in the help of nav-pilot itself.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	if ctx.Selected() != nil {
		return kong.DefaultHelpPrinter(options, ctx)
	}
	fmt.Fprint(ctx.Stdout, "Usage: nav-pilot [flags] [-- client arguments]\n\n",
		"Starts your coding agent in the cplt sandbox, with the filters in place.\n")
	launchCtx, err := kong.Trace(launchParser(new(launchFlags)), nil)
	if err != nil {
		return err
	}
	launchOptions := options
	launchOptions.NoAppSummary = true
	if err := kong.DefaultHelpPrinter(launchOptions, launchCtx); err != nil {
		return err
	}
	fmt.Fprintln(ctx.Stdout)
	return kong.DefaultHelpPrinter(options, ctx)
}
