// Package shell reads a command line without running it: its statements, its
// words, and the program behind sudo or bash -c.
package shell

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// MaxNesting is how many shells within shells are worth following.
const MaxNesting = 4

const maxBrackets = 20_000 // the parser recurses on each

// Statements yields the statements up to the first syntax error, since the shell runs those too.
func Statements(source string) iter.Seq[*syntax.Stmt] {
	return func(yield func(*syntax.Stmt) bool) {
		if strings.Count(source, "(")+strings.Count(source, "{") > maxBrackets {
			return
		}
		// The loop is never left early: the parser would yield its error all the same, which panics.
		wanted := true
		for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(source)) {
			wanted = wanted && err == nil && yield(statement)
		}
	}
}

// Text expands a word as far as can be done without running anything.
func Text(word *syntax.Word, variable func(name string) string) string {
	if word == nil {
		return ""
	}
	var out strings.Builder
	var add func(parts []syntax.WordPart, quoted bool)
	add = func(parts []syntax.WordPart, quoted bool) {
		for _, part := range parts {
			switch p := part.(type) {
			case *syntax.Lit:
				if quoted {
					out.WriteString(strings.ReplaceAll(p.Value, `\"`, `"`))
				} else {
					out.WriteString(strings.ReplaceAll(p.Value, `\ `, " "))
				}
			case *syntax.SglQuoted:
				out.WriteString(p.Value)
			case *syntax.DblQuoted:
				add(p.Parts, true)
			case *syntax.ParamExp:
				if p.Param != nil && out.Len() < 1<<20 {
					out.WriteString(variable(p.Param.Value))
				}
			}
		}
	}
	add(word.Parts, false)
	return out.String()
}

// Program returns the name of the program that a command's first word starts.
func Program(word string) string { return filepath.Base(strings.TrimPrefix(word, `\`)) }

// Unwrap drops the programs that only start another, such as sudo and env, with their flags.
// It leaves at least one word.
func Unwrap(words []string) []string {
	for {
		var rest []string
		switch args := words[1:]; Program(words[0]) {
		case "sudo", "doas":
			rest = SkipFlags(args, "-u -g -h -p -C -D -R -T -U --user --group --host --prompt --chdir")
		case "env":
			rest = SkipFlags(args, "-u -C --unset --chdir")
			if len(rest) > 0 && slices.Contains(args[:len(args)-len(rest)], "-S") {
				rest = append(strings.Fields(rest[0]), rest[1:]...)
			}
		case "command":
			if len(args) > 0 && !strings.EqualFold(args[0], "-v") { // which only looks it up
				rest = SkipFlags(args, "")
			}
		case "builtin", "exec", "nohup", "nice", "time", "stdbuf", "setsid", "busybox":
			rest = SkipFlags(args, "-a -n -f -i -o -e")
		case "caffeinate", "ionice", "sshpass":
			rest = SkipFlags(args, "-c -f -n -p -t -w")
		case "timeout", "gtimeout":
			rest = SkipFlags(args, "-k -s --kill-after --signal")
			rest = rest[min(1, len(rest)):]
		}
		for len(rest) > 0 && strings.Contains(rest[0], "=") {
			rest = rest[1:]
		}
		if len(rest) == 0 {
			return words
		}
		words = rest
	}
}

// SkipFlags returns the arguments from the first that is no flag. Valued lists,
// with spaces between, the flags that take the next word.
func SkipFlags(args []string, valued string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if len(args) > 1 && strings.Contains(" "+valued+" ", " "+args[0]+" ") {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

// Script returns the shell code that a command runs: that of eval or bash -c,
// or else the input of a shell. It is empty for any other command.
func Script(words []string, input string) string {
	switch args := words[1:]; Program(words[0]) {
	case "eval":
		return strings.Join(args, " ")
	case "bash", "sh", "zsh", "dash", "ksh", "fish", "su":
		if i := slices.IndexFunc(args, isCommandFlag); i >= 0 {
			if rest := SkipFlags(args[i+1:], "-o"); len(rest) > 0 {
				return rest[0]
			}
		}
		return input
	}
	return ""
}

func isCommandFlag(arg string) bool {
	return strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && strings.Contains(arg, "c")
}
