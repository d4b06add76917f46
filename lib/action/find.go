// Package action spots risky shell commands, asks a local model about them, and
// logs what it said. It stops nothing.
//
// [Find] is the spotting, [Check.Serve] the hook, and [ReadLog] the result.
package action

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"nav-pilot/lib/shell"
)

// Far more than a model writes in one call. What is past them is not read.
const (
	maxCommand  = 256 << 10
	maxPrograms = 20_000
)

// Risk is the first risky command of a command line.
type Risk struct {
	// Kind is the rule that it met, such as "kubectl" or "sql". It holds none of the command's text.
	Kind string

	// Offset is where its statement starts.
	Offset int
}

// Find reports whether a command line would run something risky.
func Find(command string) (Risk, bool) {
	f := finder{variables: map[string]string{}}
	risk := f.script(command)
	return risk, risk.Kind != ""
}

type finder struct {
	variables map[string]string
	depth     int
	programs  int // A variable that evals itself has no end.
}

func (f *finder) text(word *syntax.Word) string {
	return shell.Text(word, func(name string) string {
		if value, ok := f.variables[name]; ok {
			return value
		}
		return "$" + name
	})
}

// script visits every statement, also those in substitutions, functions and loops.
func (f *finder) script(source string) Risk {
	piped := map[*syntax.Stmt]*syntax.Stmt{} // to the statement whose output it reads
	for top := range shell.Statements(source[:min(len(source), maxCommand)]) {
		for node := range syntax.Preorder(top) {
			switch n := node.(type) {
			case *syntax.Assign:
				if n.Name != nil && n.Value != nil {
					f.variables[n.Name.Value] = f.text(n.Value)
				}
			case *syntax.BinaryCmd:
				if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
					piped[n.Y] = n.X
				}
			case *syntax.Stmt:
				if kind := f.statement(n, piped[n]); kind != "" {
					return Risk{kind, int(n.Pos().Offset())}
				}
			}
		}
	}
	return Risk{}
}

func (f *finder) statement(statement, feeder *syntax.Stmt) (kind string) {
	for _, redirect := range statement.Redirs {
		if strings.Contains(redirect.Op.String(), ">") && isDisk(f.text(redirect.Word)) {
			return "disk"
		}
	}
	return f.command(f.words(statement), f.hereText(statement)+f.printed(feeder))
}

func (f *finder) words(statement *syntax.Stmt) (words []string) {
	call, ok := statement.Cmd.(*syntax.CallExpr)
	if !ok {
		return nil
	}
	for i, word := range call.Args {
		if _, isVariable := word.Parts[0].(*syntax.ParamExp); i == 0 && isVariable {
			words = strings.Fields(f.text(word)) // K="kubectl -n x"; $K delete …
		} else {
			words = append(words, f.text(word))
		}
	}
	return words
}

func (f *finder) hereText(statement *syntax.Stmt) (text string) {
	for _, redirect := range statement.Redirs {
		if text += f.text(redirect.Hdoc); redirect.Op == syntax.WordHdoc {
			text += f.text(redirect.Word)
		}
	}
	return text
}

// printed returns what a statement prints, where the command line itself shows that.
func (f *finder) printed(statement *syntax.Stmt) string {
	if statement == nil {
		return ""
	}
	if words := f.words(statement); len(words) > 0 && (words[0] == "echo" || words[0] == "printf") {
		return strings.ReplaceAll(strings.Join(shell.SkipFlags(words[1:], ""), " "), `\n`, "\n")
	}
	return f.hereText(statement)
}

// command judges one program, and then what it is told to run.
func (f *finder) command(words []string, input string) (kind string) {
	if f.programs++; len(words) == 0 || f.depth > 2*shell.MaxNesting || f.programs > maxPrograms {
		return ""
	}
	f.depth++
	defer func() { f.depth-- }()
	words = shell.Unwrap(words)
	program, args := shell.Program(words[0]), words[1:]
	if kind := judge(program, args, input); kind != "" {
		return kind
	}
	switch program {
	case "xargs", "parallel":
		return f.command(shell.SkipFlags(args, "-a -d -E -I -j -J -L -n -P -s --max-args --max-procs --delimiter"), "")
	case "find":
		for i, arg := range args {
			if kind == "" && isOneOf(arg, "-exec -execdir -ok") {
				inner := args[i+1 : min(len(args), i+64)]
				if end := slices.IndexFunc(inner, func(word string) bool { return isOneOf(word, `; \; +`) }); end >= 0 {
					inner = inner[:end]
				}
				kind = f.command(inner, "")
			}
		}
		return kind
	case "kubectl", "oc", "mise":
		if i := slices.Index(args, "--"); i >= 0 {
			return f.command(args[i+1:], input)
		}
	case "docker", "podman", "docker-compose":
		if i := slices.IndexFunc(args, func(arg string) bool { return isOneOf(arg, "exec run") }); i >= 0 {
			const valued = "-e -p -u -v -w --env --env-file --mount --name --network --platform --user --volume --workdir"
			return f.command(afterTarget(args[i+1:], valued), input)
		}
	case "flock", "chroot", "direnv":
		if first(args) == "exec" {
			args = args[1:]
		}
		return f.command(afterTarget(args, "-w --timeout"), input)
	case "trap":
		return f.script(first(shell.SkipFlags(args, ""))).Kind
	case "ssh":
		remote := afterTarget(args, "-b -c -D -F -i -J -l -L -o -p -R")
		if len(remote) == 0 {
			return f.script(input).Kind
		}
		if kind := f.command(remote, input); kind != "" {
			return kind
		}
		return f.script(strings.Join(remote, " ")).Kind
	case "watch":
		return f.script(strings.Join(shell.SkipFlags(args, "-n --interval"), " ")).Kind
	}
	if script := shell.Script(words, input); script != "" {
		return f.script(script).Kind
	}
	return ""
}

// afterTarget returns the command that follows the name of a host or a container.
func afterTarget(args []string, valued string) []string {
	args = shell.SkipFlags(args, valued)
	return shell.SkipFlags(args[min(1, len(args)):], valued)
}
