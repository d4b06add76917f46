package edits

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	sh "nav-pilot/lib/shell"
)

// clientMask is what Copilot CLI shows the model in place of some placeholders.
const clientMask = "******"

// call knows the programs that print or write the text that they are given.
func (s *shell) call(call *syntax.CallExpr, fed bool, input string) (own bool) {
	if len(call.Args) == 0 {
		s.assign(call.Assigns)
		return true
	}
	var words []string
	for _, word := range call.Args {
		words = append(words, s.text(word))
	}
	words = sh.Unwrap(words)
	program, args := sh.Program(words[0]), words[1:]
	names := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "-") })
	switch strings.TrimRight(program, "0123456789.") {
	case "echo", "printf", ":", "true":
		return true
	case "cd", "pushd":
		if len(names) > 0 {
			s.dir = s.path(names[0])
		}
		return true
	case "cat", "sort", "envsubst", "base":
		return len(names) == 0 && fed || len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !s.drafts[s.path(name)] })
	case "tee", "sponge":
		for _, name := range names {
			if !slices.Contains(args, "-a") && !slices.Contains(args, "--append") {
				s.fill(name, fed)
			}
		}
		return fed
	case "dd":
		for _, arg := range args {
			if name, ok := strings.CutPrefix(arg, "of="); ok {
				s.fill(name, fed)
			}
		}
	case "mv", "cp", "install":
		if last := len(names) - 1; last > 0 {
			s.fill(names[last], s.drafts[s.path(names[last-1])] || names[last-1] == "/dev/stdin" && fed)
		}
	case "sed", "perl":
		s.editInPlace(args, names)
		s.script(strings.Join(names, "\n") + input)
	case "python", "node", "ruby", "php", "deno", "bun":
		s.script(strings.Join(names, "\n") + input)
	default:
		if script := sh.Script(words, input); script != "" {
			s.run(script)
		}
	}
	return false
}

// editInPlace catches a script that writes the client's mask where a value stood.
func (s *shell) editInPlace(args, names []string) {
	inPlace := slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") && strings.Contains(arg, "i") })
	if inPlace && len(names) > 1 && strings.Contains(strings.Join(args, " "), clientMask) {
		s.fill(names[len(names)-1], true)
	}
}

// script catches inline code that writes a file and reads none: then what it writes is the model's text.
func (s *shell) script(code string) {
	lower := strings.ToLower(code)
	has := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(lower, mark) })
	}
	if has("read", "load", "get_contents", " in open(", "subprocess", "dotenv") {
		return
	}
	writes := []string{`'w'`, `"w"`, `'wb'`, `"wb"`, "write_text", "write_bytes", "writefile", "file.write", "put_contents"}
	if !has(writes...) {
		return
	}
	for _, name := range strings.FieldsFunc(code, func(r rune) bool { return r == '"' || r == '\'' }) {
		if len(name) < 256 && !strings.ContainsAny(name, "\n(),=") {
			s.fill(name, true)
		}
	}
}
