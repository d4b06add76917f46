package client

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"nav-pilot/lib/opencode"
)

// Command returns the plan as a shell command. Each value and client argument goes through mask.
//
// The user's own opencode config may hold keys of any shape, so it is left out:
// when the command runs, the merger is given [Plan.Overlay] and prints the whole.
func (p *Plan) Command(mask func(string) string, merger ...string) (string, error) {
	var errs []error
	quote := func(words ...string) string {
		quoted := make([]string, len(words))
		for i, word := range words {
			var err error
			quoted[i], err = syntax.Quote(word, syntax.LangBash)
			errs = append(errs, err)
		}
		return strings.Join(quoted, " ")
	}
	words := []string{"env"}
	for _, name := range p.Unset {
		words = append(words, "-u", quote(name))
	}
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		if name == opencode.ContentVariable && p.Overlay != "" {
			words = append(words, name+`="$(`+quote(merger...)+" "+quote(mask(p.Overlay))+`)"`)
		} else {
			words = append(words, name+"="+quote(mask(p.Env[name])))
		}
	}
	argv := p.Argv()
	for i := len(argv) - len(p.Args); i < len(argv); i++ {
		argv[i] = mask(argv[i])
	}
	return strings.Join(append(words, quote(argv...)), " "), errors.Join(errs...)
}
