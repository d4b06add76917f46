package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"
	"mvdan.cc/sh/v3/shell"
)

var update = flag.Bool("update", false, "write docs/commands.md anew")

const referenceHead = `# Commands

A bare ` + "`nav-pilot`" + ` [launches a client](launch.md). ` + "`nav-pilot help COMMAND`" + ` explains each flag, with an example.

A command exits 0 when it worked, 1 when it failed and 2 for a bad command line. Its help gives any other code.

<!-- Written by: go test ./cmd/nav-pilot -run Reference -update -->

| Command | What it does | Flags |
|---|---|---|
`

func commands() []*kong.Node {
	leaves := kong.Must(new(cli), kong.Vars{"version": ""}).Model.Leaves(true)
	return slices.DeleteFunc(leaves, func(n *kong.Node) bool { return n.Type != kong.CommandNode })
}

func TestReferenceListsEveryCommand(t *testing.T) {
	var rows []string
	for _, command := range commands() {
		var flags []string
		for _, f := range command.Flags {
			if !f.Hidden {
				flags = append(flags, "`--"+f.Name+"`")
			}
		}
		usage, _, _ := strings.Cut(command.Summary(), " [flags]")
		rows = append(rows, fmt.Sprintf("| `%s` | %s | %s |\n", usage, command.Help, strings.Join(flags, " ")))
	}
	page := referenceHead + strings.ReplaceAll(strings.Join(rows, ""), "|  |", "| |")
	const path = "../../docs/commands.md"
	if *update {
		if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if written, _ := os.ReadFile(path); string(written) != page {
		t.Errorf("%s is stale; run this test with -update:\n%s", path, cmp.Diff(string(written), page))
	}
}

// checkExample fails unless nav-pilot takes the arguments of a command line.
func checkExample(t *testing.T, place, line string) {
	t.Helper()
	args, err := shell.Fields(regexp.MustCompile(` +[#|<>&].*`).ReplaceAllString(line, ""), func(string) string { return "x" })
	if err == nil && !asksForHelp(args) && !slices.Contains(args, "--version") {
		_, err = parse(args[1:])
	}
	if err != nil {
		t.Errorf("%s: %s: %v", place, line, err)
	}
}

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	for _, command := range commands() {
		if _, example, _ := strings.Cut(command.Detail, "Example"); !strings.Contains(example, "nav-pilot") {
			t.Errorf("the help of %s has no example", command.Path())
		}
		for _, example := range regexp.MustCompile(`(?m)^ +(nav-pilot .*)`).FindAllStringSubmatch(command.Detail, -1) {
			checkExample(t, command.Path(), example[1])
		}
	}
}
