package dispatch

import (
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"nav-pilot/lib/shell"
)

// A longer command is data for the most part, and the parser recurses on its brackets.
const maxScript = 16 << 10

// isScriptedEdit reports whether a command has sed or perl rewrite many files:
// in a loop, through xargs or find, or by a pattern or another command's list.
func isScriptedEdit(command string) (scripted bool) {
	if len(command) > maxScript || !strings.Contains(command, "sed") && !strings.Contains(command, "perl") {
		return false
	}
	script, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return false
	}
	var loopsEnd uint
	syntax.Walk(script, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.ForClause, *syntax.WhileClause:
			loopsEnd = max(loopsEnd, node.End().Offset())
		case *syntax.CallExpr:
			scripted = scripted || editsMany(node.Args, node.Pos().Offset() < loopsEnd)
		}
		return !scripted
	})
	return scripted
}

func editsMany(args []*syntax.Word, inLoop bool) bool {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = arg.Lit()
	}
	if len(words) > 0 {
		words = shell.Unwrap(words)
	}
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains([]string{"sed", "gsed", "perl"}, filepath.Base(word)) })
	if at < 0 || !slices.ContainsFunc(words[at:], isInPlace) {
		return false
	}
	if at > 0 {
		return words[0] == "xargs" || words[0] == "find"
	}
	last := args[len(args)-1]
	_, listed := last.Parts[0].(*syntax.CmdSubst)
	return inLoop || listed || strings.ContainsAny(last.Lit(), "*?")
}

// isInPlace recognises -i by itself, with a suffix, and among other switches as in -pi.
func isInPlace(word string) bool {
	switches, isOption := strings.CutPrefix(word, "-")
	return isOption && (strings.HasPrefix(strings.TrimLeft(switches, "0Eanplrswz7"), "i") || strings.HasPrefix(switches, "-in-place"))
}
