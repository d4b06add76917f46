package main

import (
	"reflect"
	"testing"

	"github.com/alecthomas/kong"
)

// A command whose name grammarFor spells differently from kong would be listed, and do nothing.
func TestEveryNameReachesItsCommand(t *testing.T) {
	for _, command := range kong.Must(new(cli), kong.Vars{"version": ""}).Model.Children {
		for _, name := range append(command.Aliases, command.Name) {
			grammar := reflect.TypeOf(grammarFor([]string{name})).Elem()
			if grammar.NumField() != 1 || grammar.Field(0).Type != command.Target.Type() {
				t.Errorf("%s is not reached; give its field a name tag", name)
			}
		}
	}
}
