package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/term"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/local"
	"nav-pilot/lib/local/machine"
	"nav-pilot/lib/local/manifest"
	"nav-pilot/lib/local/vitals"
	"nav-pilot/lib/prompt"
)

// managedCmds are the commands of alpha local for the server that nav-pilot runs.
type managedCmds struct {
	Init    localInitCmd    `cmd:"" help:"Install mlx-lm, download the model and start the server. Needs Apple Silicon."`
	Start   localStartCmd   `cmd:"" help:"Start the server, and wait until the model answers."`
	Stop    localStopCmd    `cmd:"" help:"Stop the server, which frees its memory."`
	Restart localRestartCmd `cmd:"" help:"Stop the server, and start it with the chosen model."`
	Status  localStatusCmd  `cmd:"" help:"Show whether the server answers, which model it has and what it has done."`
	Models  localModelsCmd  `cmd:"" help:"List the models that the server can load."`
	Use     localUseCmd     `cmd:"" help:"Choose the model that the server loads. Nothing is downloaded or started."`
	Purge   localPurgeCmd   `cmd:"" help:"Show what init has installed, and delete it with --yes."`
	Serve   localServeCmd   `cmd:"" hidden:"" help:"Be the server that start starts."`
}

func openManaged() (*local.Managed, error) {
	settings, err := config.Load(nil)
	if err != nil {
		return nil, err
	}
	return local.Open(settings)
}

// openFresh is openManaged for the commands that fetch the manifest.
func openFresh() (*local.Managed, error) {
	managed, err := openManaged()
	if err != nil {
		return nil, err
	}
	if err := machine.CheckKind(); err != nil {
		return nil, err
	}
	warning, err := managed.Refresh(context.Background())
	printWarnings(warning)
	return managed, err
}

type localInitCmd struct {
	Yes bool `short:"y" help:"Ask nothing. If macOS's memory limit is too low, the command that raises it is printed."`
}

func (localInitCmd) Help() string { return "Example:\n\n  nav-pilot alpha local init --yes" }

func (c localInitCmd) Run() error {
	managed, err := openFresh()
	if err != nil {
		return err
	}
	choice, err := managed.Wanted()
	if err != nil {
		return err
	}
	printWarnings(choice.Note)
	missing, err := managed.Missing(choice.Model)
	if err != nil {
		return err
	}
	options := local.StartOptions{}
	if !c.Yes {
		options.Asker = prompt.Terminal()
		if err := agreeToDownload(options.Asker, choice.Key, missing); err != nil {
			return err
		}
	}
	if err := managed.Install(context.Background(), choice.Model, os.Stderr, showProgress()); err != nil {
		return err
	}
	if err := saveLocal("The local model is on.", config.Setting("local_enabled", "true")); err != nil {
		return err
	}
	managed.Settings.LocalEnabled = true
	return startServer(managed, choice.Model, options)
}

func agreeToDownload(asker *prompt.Asker, model string, bytes int64) error {
	if bytes == 0 {
		return nil
	}
	need := fmt.Sprintf("%s needs a download of about %s", model, machine.Size(bytes))
	if asker != nil {
		if yes, _ := asker.Confirm(need+". Go on?", true); yes {
			return nil
		}
	}
	return hint.With(errors.New(need+", and nothing was downloaded"), "agree to it with: nav-pilot alpha local init --yes")
}

// showProgress redraws a bar in a terminal, and elsewhere prints a line for each tenth.
func showProgress() func(done, total int64) {
	const width = 30
	steps, before, after := int64(10), "", "\n"
	if term.IsTerminal(int(os.Stderr.Fd())) {
		steps, before, after = 1000, "\r", "\x1b[K"
	}
	shown := int64(-1)
	return func(done, total int64) {
		if total <= 0 || done*steps/total == shown {
			return
		}
		if shown = done * steps / total; done == total {
			after = strings.TrimSuffix(after, "\n") + "\n"
		}
		fmt.Fprintf(os.Stderr, "%s[%-*s] %3d%%  %s of %s%s", before, width, strings.Repeat("#", int(done*width/total)),
			done*100/total, machine.Size(done), machine.Size(total), after)
	}
}

type localStartCmd struct {
	Port uint16 `placeholder:"N" help:"Listen on this port of 127.0.0.1, rather than on a free one."`
}

func (localStartCmd) Help() string { return "Example:\n\n  nav-pilot alpha local start" }

func (c localStartCmd) Run() error { return c.start(false) }

type localRestartCmd localStartCmd

func (localRestartCmd) Help() string { return "Example:\n\n  nav-pilot alpha local restart" }

func (c localRestartCmd) Run() error { return localStartCmd(c).start(true) }

func (c localStartCmd) start(restart bool) error {
	managed, err := openFresh()
	if err != nil {
		return err
	}
	choice, err := managed.Choice()
	if err != nil {
		return err
	}
	printWarnings(choice.Note)
	return startServer(managed, choice.Model, local.StartOptions{Port: int(c.Port), Restart: restart, Asker: prompt.Terminal()})
}

func startServer(managed *local.Managed, model manifest.Model, options local.StartOptions) error {
	options.Out = os.Stderr
	record, err := managed.Start(context.Background(), model, options)
	if err != nil {
		return err
	}
	fmt.Printf("%s is ready at %s/v1\n", record.Model, record.Root())
	if options.Port != 0 && options.Port != record.Port {
		printWarnings(hint.With(errors.New("the server was running already, on another port"),
			fmt.Sprint(vitals.RestartHint, " --port ", options.Port)))
	}
	printWarnings(otherModel(record, model), unused(managed.Settings))
	return nil
}

// otherModel warns of a server that has not got the chosen model.
func otherModel(record vitals.Record, chosen manifest.Model) error {
	if !record.Running() || record.Model == chosen.ID {
		return nil
	}
	return hint.With(fmt.Errorf("the server has %s, and the chosen model is %s", record.Model, chosen.ID), vitals.RestartHint)
}

// unused warns of settings by which nothing would talk to the managed server.
func unused(settings config.Settings) error {
	switch {
	case settings.LocalEndpoint != "":
		return hint.With(errors.New("local_endpoint is set, and is used in place of the managed server"),
			"check it with nav-pilot alpha local doctor, or run: nav-pilot config unset local_endpoint")
	case !settings.LocalEnabled:
		return hint.With(errors.New("local_enabled is false, so no local model is used"),
			"run nav-pilot alpha local on, or init if nothing is installed")
	}
	return nil
}

type localStopCmd struct{}

func (localStopCmd) Help() string { return "Example:\n\n  nav-pilot alpha local stop" }

// Run reads no settings, so that a bad one cannot keep the server alive.
func (localStopCmd) Run() error {
	managed, err := local.Open(config.Defaults())
	if err != nil {
		return err
	}
	ran, err := managed.Server.Stop(context.Background())
	switch {
	case err != nil:
		return err
	case ran:
		fmt.Println("The server is stopped.")
	default:
		fmt.Println("The server was not running.")
	}
	return nil
}

type localServeCmd struct{}

func (localServeCmd) Run() error {
	managed, err := local.Open(config.Defaults())
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	defer stop()
	return managed.Server.Serve(ctx, os.Stdin)
}
