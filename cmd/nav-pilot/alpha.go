package main

import "nav-pilot/lib/decide"

type alphaCmd struct {
	Decide  decideCmd  `cmd:"" help:"Ask the local model a question with fixed options. The same as np-decide."`
	Local   localCmd   `cmd:"" help:"Set up and use a local model."`
	Actions actionsCmd `cmd:"" help:"Show the risky shell commands that agents ran, and what the local model made of them."`
}

type decideCmd struct{ decide.Command }

func (decideCmd) Help() string {
	return "Example:\n\n  nav-pilot alpha decide 'Does this say why?' --options yes,no --evidence message.txt"
}

func (c decideCmd) Run() error { return exitError(c.Execute("nav-pilot")) }

type localCmd struct {
	Managed managedCmds `embed:""`

	Setup  localSetupCmd  `cmd:"" help:"Find your own model server, check it and save it in the settings."`
	Doctor localDoctorCmd `cmd:"" help:"Check your own model server: tool calls, logprobs, context and time to first token."`
	Ask    localAskCmd    `cmd:"" help:"Put one prompt to the local model, and stream its answer."`
	On     localOnCmd     `cmd:"" help:"Use the local model again."`
	Off    localOffCmd    `cmd:"" help:"Stop using the local model. Its settings and weights stay."`
}

func (localCmd) Help() string {
	return "Exit codes: 0 done, 1 the command or one of its checks failed, 2 the command line is wrong. " + statusExitCodes
}
