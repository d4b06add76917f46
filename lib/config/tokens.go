package config

import "strings"

// token is a string, a comment, a bare word or one mark of TOML.
type token struct {
	text        string
	start, line int
}

func (t token) end() int        { return t.start + len(t.text) }
func (t token) isComment() bool { return t.text[0] == '#' }

// statement is a heading or an assignment, with the comment that ends its last line.
type statement struct {
	tokens     []token
	start, end int // of its lines
}

// split cuts TOML into statements, or returns the line where it nests too
// deep. It takes any text, but the result means something only if that is valid.
func split(text string) (statements []statement, tooDeep int) {
	at := len(text) - len(strings.TrimPrefix(text, bom))
	current := statement{start: at}
	finish := func() {
		if current.end = at; len(current.tokens) > 0 && !current.tokens[0].isComment() {
			statements = append(statements, current)
		}
		current = statement{start: at}
	}
	for line, depth, dots := 1, 0, 0; at < len(text); {
		t := token{text[at : at+tokenSize(text[at:])], at, line}
		at, line = t.end(), line+strings.Count(t.text, "\n")
		switch t.text {
		case "\n":
			if dots = 0; depth <= 0 {
				finish()
			}
			continue
		case " ", "\t", "\r":
			continue
		case "[", "{":
			depth++
		case "]", "}":
			depth--
		case ".":
			dots++
		case ",":
			dots = 0
		}
		if depth > deepest || dots > deepest {
			return nil, line
		}
		current.tokens = append(current.tokens, t)
	}
	finish()
	return statements, 0
}

func tokenSize(rest string) int {
	upTo := func(stops string) int {
		if i := strings.IndexAny(rest, stops); i >= 0 {
			return max(1, i)
		}
		return len(rest)
	}
	switch rest[0] {
	case '#':
		return upTo("\r\n")
	case '"', '\'':
		return stringSize(rest)
	}
	return upTo(" \t\r\n[]{},.=#\"'")
}

func stringSize(rest string) int {
	quote := rest[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(rest, triple) {
		quote = triple
	}
	for i := len(quote); i < len(rest); i++ {
		switch {
		case rest[i] == '\\' && quote[0] == '"':
			i++
		case len(quote) == 1 && (rest[i] == quote[0] || rest[i] == '\n'):
			return i + 1
		case strings.HasPrefix(rest[i:], quote):
			// The text of a long string may itself end in quotes.
			return len(rest) - len(strings.TrimLeft(rest[i:], quote))
		}
	}
	return len(rest)
}
