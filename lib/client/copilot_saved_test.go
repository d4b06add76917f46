package client

import (
	"fmt"
	"strings"
	"testing"
)

func TestSavedFlags(t *testing.T) {
	for args, want := range map[string]string{
		"-p mouse --experimental on":               "map[experimental:true] [-p mouse on]",
		"--experimental --no-experimental --mouse": "map[experimental:false mouse:true] []",
		"--mouse off --bash-env=on --banner":       "map[bashEnv:true mouse:false] [--banner]",
		"--no-bash-env --mouse=maybe -- --mouse":   "map[bashEnv:false] [--mouse=maybe -- --mouse]",
	} {
		if got := fmt.Sprint(SavedFlags(strings.Fields(args))); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}
