package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"nav-pilot/lib/config"
	"nav-pilot/lib/cplt"
	"nav-pilot/lib/mcp"
	"nav-pilot/lib/mcp/entries"
	"nav-pilot/lib/program"
	"nav-pilot/lib/prompt"
)

type mcpCmd struct {
	List    mcpListCmd    `cmd:"" aliases:"ls" default:"withargs" help:"Show what stops your servers and how to mend it, then the registry."`
	Enable  mcpEnableCmd  `cmd:"" help:"Turn on servers from the registry."`
	Repair  mcpRepairCmd  `cmd:"" help:"Switch on an entry of yours that is off, and rename one that policy blocks."`
	Disable mcpDisableCmd `cmd:"" help:"Turn servers off, and close the hosts that only they used."`
	Refresh mcpRefreshCmd `cmd:"" help:"Fetch the registry now, rather than when the copy is a day old."`
}

func (mcpCmd) Help() string { return "Example:\n\n  nav-pilot mcp list" }

type mcpFlags struct {
	Client *string `placeholder:"NAME" enum:"copilot,opencode,pi" help:"Only this one of ${enum}."`
	JSON   bool    `help:"Print JSON."`
}

func (f mcpFlags) client() string {
	if f.Client == nil {
		return ""
	}
	return *f.Client
}

func mcpSetup(home, project string, settings config.Settings) mcp.Setup {
	return mcp.Setup{
		Place: entries.Place{Home: home, Project: project, Getenv: os.Getenv},
		Cplt:  cplt.Config{Program: program.Find("cplt"), OurList: filepath.Join(home, ".nav-pilot", cplt.OurListName)},
		Asker: prompt.Terminal(), AskHosts: settings.MCPHosts != "off", Out: os.Stdout, Warn: printWarnings,
	}
}

func (f mcpFlags) setup() (mcp.Setup, error) {
	home, err := config.Home()
	if err != nil {
		return mcp.Setup{}, err
	}
	project, err := os.Getwd()
	settings, mistakes := config.Load(nil)
	printWarnings(mistakes) // Only mcp_hosts matters here, and its default asks.
	s := mcpSetup(home, project, settings)
	if f.JSON {
		s.Out, s.Asker = io.Discard, nil
	}
	return s, err
}

// finish prints the changes of a command as JSON, if that was asked for.
func (f mcpFlags) finish(changes []mcp.Change, err error) error {
	if !f.JSON {
		return err
	}
	return errors.Join(err, writeJSON(map[string]any{"changes": append([]mcp.Change{}, changes...), "errors": problemsAsJSON(unjoin(err))}))
}

type mcpListCmd struct{ mcpFlags }

func (mcpListCmd) Help() string {
	return "It changes nothing, and exits with 0 also when it finds problems.\n\nExample:\n\n  nav-pilot mcp list --json"
}

func (c mcpListCmd) Run() error {
	s, err := c.setup()
	if err != nil {
		return err
	}
	report := s.List(c.client())
	if c.JSON {
		return writeJSON(report)
	}
	return report.Print(os.Stdout)
}

type mcpEnableCmd struct {
	Names         []string `arg:"" name:"name" help:"A server's full name, or the part after its last slash."`
	Tools         []string `placeholder:"TOOL" xor:"tools" help:"Exactly these tools."`
	AllTools      bool     `xor:"tools" help:"All tools, also those that the server adds later."`
	AllowHostExec bool     `help:"Say yes to chosen tools that run outside the sandbox."`
	mcpFlags
}

func (mcpEnableCmd) Help() string {
	return "Tools of the classes read and write are on unless you choose; external and host-exec are off.\n" +
		"An entry that you have is left as it is, but for the tools that you name.\n\n" +
		"Example:\n\n  nav-pilot mcp enable figma-mcp --client opencode"
}

func (c mcpEnableCmd) Run() error {
	s, err := c.setup()
	if err != nil {
		return err
	}
	return c.finish(s.Enable(c.Names, c.client(), mcp.Choice{Tools: c.Tools, AllTools: c.AllTools, AllowHostExec: c.AllowHostExec}))
}

type mcpRepairCmd struct {
	Names         []string `arg:"" name:"name" help:"A server's full name, or the part after its last slash."`
	AllowHostExec bool     `help:"Keep the entry's tools that run outside the sandbox."`
	mcpFlags
}

func (mcpRepairCmd) Help() string {
	return "The entry keeps its address, headers, variables and tools, but for those that run outside the sandbox.\n\n" +
		"Example:\n\n  nav-pilot mcp repair figma-mcp --client copilot"
}

func (c mcpRepairCmd) Run() error {
	s, err := c.setup()
	if err != nil {
		return err
	}
	return c.finish(s.Repair(c.Names, c.client(), c.AllowHostExec))
}

type mcpDisableCmd struct {
	Names []string `arg:"" name:"name" help:"A server's full or short name, or the name of your own entry."`
	mcpFlags
}

func (mcpDisableCmd) Help() string { return "Example:\n\n  nav-pilot mcp disable figma-mcp" }

func (c mcpDisableCmd) Run() error {
	s, err := c.setup()
	if err != nil {
		return err
	}
	return c.finish(s.Disable(c.Names, c.client()))
}

type mcpRefreshCmd struct{}

func (mcpRefreshCmd) Help() string { return "Example:\n\n  nav-pilot mcp refresh" }

func (mcpRefreshCmd) Run() error {
	s, err := mcpFlags{}.setup()
	if err != nil {
		return err
	}
	return s.Refresh()
}
