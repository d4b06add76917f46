package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/llm"
)

// serverFlags name a model server for one command.
type serverFlags struct {
	Endpoint string        `placeholder:"URL" help:"The server, on loopback or a private address."`
	Model    string        `placeholder:"ID" help:"The model on that server."`
	Timeout  time.Duration `default:"5m" help:"How long to wait for each answer."`
}

type localAskCmd struct {
	Prompt    string `short:"p" help:"The prompt. Without it, stdin is read."`
	MaxTokens int    `placeholder:"N" help:"End the answer after this many tokens."`
	serverFlags
}

func (localAskCmd) Help() string {
	return "Example:\n\n  nav-pilot alpha local ask -p 'Name three fjords'"
}

func (c localAskCmd) Run() error {
	const maxPrompt = 4 << 20
	if c.Prompt == "-" || c.Prompt == "" && !term.IsTerminal(int(os.Stdin.Fd())) {
		piped, err := io.ReadAll(io.LimitReader(os.Stdin, maxPrompt+1))
		if err != nil {
			return err
		}
		c.Prompt = string(piped)
	}
	if strings.TrimSpace(c.Prompt) == "" || len(c.Prompt) > maxPrompt {
		printError(hint.With(errors.New("the prompt is empty, or larger than 4 MiB"), `run: nav-pilot alpha local ask -p "Hello"`))
		return exitError(exitUsage)
	}
	client, err := llm.Connect(c.Endpoint, c.Model)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), c.Timeout)
	defer cancel()
	clipped, err := client.Stream(ctx, c.Prompt, c.MaxTokens, os.Stdout)
	if clipped {
		fmt.Fprintln(os.Stderr, "nav-pilot: the answer was ended at its limit of tokens")
	}
	return err
}

type localOnCmd struct{}

func (localOnCmd) Help() string { return "Example:\n\n  nav-pilot alpha local on" }

func (localOnCmd) Run() error {
	settings, err := config.Load(nil)
	if err != nil {
		return err
	}
	if !llm.IsSetUp(settings) {
		return llm.NotSetUp()
	}
	return saveLocal("The local model is on.", config.Setting("local_enabled", "true"))
}

type localOffCmd struct{}

func (localOffCmd) Help() string { return "Example:\n\n  nav-pilot alpha local off" }

func (localOffCmd) Run() error {
	return saveLocal("The local model is off. To use it again: nav-pilot alpha local on", config.Setting("local_enabled", "false"))
}

// saveLocal changes the settings of the local model, and has the action check follow.
func saveLocal(done string, edits ...config.Edit) error {
	if err := config.Apply(edits...); err != nil {
		return err
	}
	fmt.Println(done)
	return refreshHooks()
}
