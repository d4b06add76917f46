package main

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/nearest"
)

type helpCmd struct {
	Command []string `arg:"" optional:"" help:"A command, such as: config set"`
}

func (helpCmd) Help() string { return "Example:\n\n  nav-pilot help config set" }

func (c helpCmd) Run() error { return exitError(run(append(c.Command, "--help"))) }

// grammarFor returns cli with only the command that the arguments name, since
// kong's start takes time for every flag that it is shown. With no command
// named, all are there by their names alone, for the list in the help.
func grammarFor(args []string) any {
	var named, all []reflect.StructField
	for field := range reflect.TypeFor[cli]().Fields() {
		_, isCommand := field.Tag.Lookup("cmd")
		names := append(strings.Split(field.Tag.Get("aliases"), ","), cmp.Or(field.Tag.Get("name"), strings.ToLower(field.Name)))
		if isCommand && len(args) > 0 && args[0] != "" && slices.Contains(names, args[0]) {
			named = append(named, field)
		} else if isCommand {
			field.Type = reflect.TypeFor[struct{}]()
		}
		all = append(all, field)
	}
	switch {
	case named != nil:
		return reflect.New(reflect.StructOf(named)).Interface()
	case len(args) > 1 && strings.HasPrefix(args[0], "-"): // The command may follow, as in --help config.
		return new(cli)
	}
	return reflect.New(reflect.StructOf(all)).Interface()
}

// commandIn follows the arguments for as long as they name commands.
func commandIn(root *kong.Node, args []string) (node *kong.Node, path string, rest []string) {
	node, path, rest = root, "nav-pilot", args
	for len(rest) > 0 {
		i := slices.IndexFunc(node.Children, func(child *kong.Node) bool {
			return child.Name == rest[0] || slices.Contains(child.Aliases, rest[0])
		})
		if i < 0 {
			break
		}
		node, path, rest = node.Children[i], path+" "+node.Children[i].Name, rest[1:]
	}
	return node, path, rest
}

// usageError adds the nearest command, or else the help to read, to an error from the parser.
func usageError(err error) error {
	parse, ok := errors.AsType[*kong.ParseError](err)
	if !ok || parse.Context == nil {
		return hint.With(err, "run: nav-pilot help")
	}
	node, path, rest := commandIn(parse.Context.Model.Node, parse.Context.Args)
	advice := "run: nav-pilot help" + strings.TrimPrefix(path, "nav-pilot")
	if meant := meantBy(parse.Context.Args); meant != "" {
		return hint.With(errors.New("that is no command of nav-pilot's"), "did you mean nav-pilot "+meant+"?")
	}
	takesWords := len(node.Children) == 0 || node.DefaultCmd != nil && len(node.DefaultCmd.Positional) > 0
	var names []string
	for _, child := range node.Children {
		if !child.Hidden {
			names = append(names, child.Name)
		}
	}
	if len(names) > 0 && len(rest) == 0 {
		return hint.With(fmt.Errorf("%s needs a command: %s", path, strings.Join(names, ", ")), advice)
	}
	if takesWords || len(rest) == 0 || strings.HasPrefix(rest[0], "-") {
		return hint.With(plainly(err), cmp.Or(hint.Of(err), advice))
	}
	if node.Parent == nil && slices.Contains([]string{"pakke", "plugins", "auth", "usage", "budget"}, rest[0]) {
		return hint.With(fmt.Errorf("%s is a command of the original nav-pilot that this one lacks", rest[0]), advice)
	}
	if meant := nearest.Word(rest[0], names); meant != "" {
		return hint.With(fmt.Errorf("%s has no command %q", path, rest[0]), "did you mean "+path+" "+meant+"?")
	}
	// A word that is far from every command is not repeated: it may be a prompt, or a value.
	return hint.With(errors.New(path+" has no such command"), advice)
}

// plainly rewords what the parser says of a flag that ends the line without its value.
func plainly(err error) error {
	if flag, _, _ := strings.Cut(err.Error(), ":"); strings.HasPrefix(flag, "-") && strings.Contains(err.Error(), `"EOL"`) {
		return errors.New(flag + " needs a value")
	}
	return err
}
