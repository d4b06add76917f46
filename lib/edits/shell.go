package edits

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	sh "nav-pilot/lib/shell"
)

// shell follows one command line from left to right.
type shell struct {
	source    string
	dir       string
	variables map[string]string
	depth     int

	writes []Write
	drafts map[string]bool // files that the command has filled with the model's text
	read   []string        // files whose content it has put into a variable or an argument
}

func shellWrites(command, dir string, environ []string) []Write {
	if !strings.ContainsAny(command, ">(") && !strings.Contains(command, "tee") && !strings.Contains(command, "sponge") &&
		!strings.Contains(command, "of=") && !strings.Contains(command, "***") {
		return nil
	}
	s := &shell{source: command, dir: dir, variables: map[string]string{}, drafts: map[string]bool{}}
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		s.variables[name] = value
	}
	s.run(command)
	return s.writes
}

func (s *shell) run(command string) {
	if s.depth++; s.depth <= sh.MaxNesting {
		for statement := range sh.Statements(command) {
			s.statement(statement, false)
		}
	}
	s.depth--
}

// statement notes the writes of a statement, and reports whether what it prints
// is the model's own text. Fed says the same of its input.
func (s *shell) statement(statement *syntax.Stmt, fed bool) (own bool) {
	s.noteReads(statement)
	input := ""
	for _, redirect := range statement.Redirs {
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			fed, input = true, s.text(redirect.Hdoc)
		case syntax.WordHdoc:
			fed, input = true, s.text(redirect.Word)
		case syntax.RdrIn:
			fed = s.drafts[s.path(s.text(redirect.Word))]
		}
	}
	own = s.command(statement.Cmd, fed, input)
	for _, redirect := range statement.Redirs {
		if op := redirect.Op.String(); (op == ">" || op == ">|" || op == "&>") && (redirect.N == nil || redirect.N.Value == "1") {
			s.fill(s.text(redirect.Word), own)
		}
	}
	return own
}

func (s *shell) statements(list []*syntax.Stmt, fed bool) (own bool) {
	own = true
	for _, statement := range list {
		own = s.statement(statement, fed) && own
	}
	return own
}

func (s *shell) command(command syntax.Command, fed bool, input string) (own bool) {
	switch c := command.(type) {
	case nil:
		return true
	case *syntax.CallExpr:
		return s.call(c, fed, input)
	case *syntax.DeclClause:
		s.assign(c.Args)
		return true
	case *syntax.BinaryCmd:
		left := s.statement(c.X, fed)
		if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
			return s.statement(c.Y, left)
		}
		return s.statement(c.Y, fed) && left
	case *syntax.Block:
		return s.statements(c.Stmts, fed)
	case *syntax.Subshell:
		dir, variables := s.dir, maps.Clone(s.variables)
		defer func() { s.dir, s.variables = dir, variables }()
		return s.statements(c.Stmts, fed)
	case *syntax.IfClause:
		s.statements(c.Cond, fed)
		own = s.statements(c.Then, fed)
		return (c.Else == nil || s.command(c.Else, fed, "")) && own
	case *syntax.ForClause:
		if loop, ok := c.Loop.(*syntax.WordIter); ok && len(loop.Items) > 0 {
			s.variables[loop.Name.Value] = s.text(loop.Items[0])
		}
		return s.statements(c.Do, fed)
	case *syntax.WhileClause:
		return s.statements(c.Do, fed) && fed
	}
	return false
}

func (s *shell) assign(list []*syntax.Assign) {
	for _, assign := range list {
		if assign.Name != nil {
			s.variables[assign.Name.Value] = s.text(assign.Value)
		}
	}
}

// noteReads records the files named inside $(…): text made from those is not the model's alone.
func (s *shell) noteReads(statement *syntax.Stmt) {
	switch statement.Cmd.(type) {
	case *syntax.CallExpr, *syntax.DeclClause:
	default:
		return
	}
	for node := range syntax.Preorder(statement) {
		if substitution, ok := node.(*syntax.CmdSubst); ok {
			for inner := range syntax.Preorder(substitution) {
				if word, ok := inner.(*syntax.Word); ok {
					s.read = append(s.read, s.path(s.text(word)))
				}
			}
		}
	}
}

// fill records that a file is overwritten, with the model's own text or not.
func (s *shell) fill(name string, own bool) {
	path := s.path(name)
	if s.drafts[path] = own && !slices.Contains(s.read, path); s.drafts[path] {
		s.writes = append(s.writes, Write{Path: path, Text: s.source, Replaces: true})
	}
}

func (s *shell) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(s.variables["HOME"], rest)
	}
	return absolute(s.dir, name)
}

func (s *shell) text(word *syntax.Word) string {
	return sh.Text(word, func(name string) string {
		if name == "PWD" {
			return s.dir
		}
		return s.variables[name]
	})
}
