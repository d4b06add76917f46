package secret

import (
	"bytes"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// This file finds a value that stands apart from its name: in a field of its
// own, or on the lines below.

var (
	namingFields  = field.List{Words: "name key id variable output property navn param parameter env var label set type"}
	valueFields   = field.List{Words: "value default verdi body secretstring s"}
	checksums     = field.List{Words: "hash rev revision commit etag"}
	recordOpeners = field.List{Words: "name key"}
)

const fieldReach = 8 // lines

// readValueField handles `name: DB_PASSWORD` with `value: …` beside it, and
// `"db_password": {` with a "value" inside.
func (r *Reader) readValueField(n name) bool {
	text := r.text
	// The name may be a path, as in "/app/db/password".
	start := n.start
	for start > n.start-judged && (scan.At(text, start-1) == '/' || scan.At(text, start-1) == ':' && scan.IsAlnum(scan.At(text, start-2))) {
		start = field.NameStart(text, start-1)
	}
	after := bytes.TrimLeft(text[n.end:min(len(text), n.end+8)], `"': =`)
	opensBlock := len(after) > 0 && after[0] == '{' && !isBraceOfCode(text, n) || len(after) == 0 && bytes.HasSuffix(text, []byte(":")) ||
		string(after) == ">" && inOpeningTag(text, n)
	if label := field.Before(text, start); !opensBlock && !namingFields.Has(lastWord(label)) || n.tier == tierWeak && n.bare {
		return false
	}
	n.shouted = false
	// The value may come first: {"value": "…", "name": "DB_PASSWORD"}.
	from := max(start-judged, 0)
	at, _ := findValueField(text[:start], from+max(bytes.LastIndexAny(text[from:start], "{<"), 0))
	found := at > 0 && !opensBlock && r.readValue(r.line, at, n, linkColon)
	line, from := r.line, n.end
	for range fieldReach {
		at, ends := findValueField(line.Text, from)
		if at > 0 {
			// In a diff, the new value follows the old.
			if found = r.readValue(line, at, n, linkColon) || found; line == r.line || scan.At(line.Text, 0) != '-' {
				break
			}
		} else if ends {
			break
		}
		if line, from = r.found.Below(line), 0; line == nil {
			break
		} else if content, _ := field.Indent(line.Text); bytes.HasSuffix(line.Text[:content], []byte("- ")) {
			break
		}
	}
	return found
}

// isBraceOfCode tells `if v == token {` from a block that a name labels, such as `"token": {` and `token {`.
func isBraceOfCode(text []byte, n name) bool {
	return bytes.HasPrefix(text[n.end:], []byte(" {")) && !standsFirst(text, n.start)
}

func lastWord(name []byte) (last []byte) {
	for word := range field.Words(name) {
		last = word
	}
	return last
}

// findValueField returns where the value of a field called "value" begins, or
// says that the record ends first.
func findValueField(text []byte, from int) (at int, ends bool) {
	limit := min(len(text), from+2*judged)
	for at = from; at < limit; at++ {
		if text[at] == '}' || text[at] == '/' && scan.At(text, at+1) == '>' {
			return 0, true
		}
		if text[at] < '0' {
			continue
		}
		end := field.NameEnd(text, at)
		if end == at {
			continue
		}
		label := name{start: at, end: end}
		word := lastWord(text[at:end])
		if len(word) == 1 || valueFields.Has(text[at:end]) { // A letter, as DynamoDB's "S", counts only alone.
			word = text[at:end]
		}
		at = end - 1
		if !valueFields.Has(word) && !recordOpeners.Has(word) {
			continue
		}
		if valueAt, how := separatorAfter(text, label); how > linkLoose || how == linkLoose && scan.At(text, end+1) == ' ' {
			if valueFields.Has(word) {
				return valueAt, false
			}
			return 0, true
		}
	}
	return 0, false
}

// opensBelow reports whether a name's line ends without its value, and whether a YAML block scalar follows.
func opensBelow(text []byte, n name, at int, how link) (opens, isBlock bool) {
	rest := bytes.TrimSpace(text[min(at, len(text)):min(len(text), at+judged)])
	switch last := scan.At(rest, len(rest)-1); {
	case last == ':' && n.tier >= tierToken && len(rest) < 64 && scan.At(text, n.end) == ' ':
		return true, false // "Your token for the registry is:"
	case how == linkNone:
		return len(rest) == 0 && n.tier >= tierToken && standsAlone(text, n), false
	case how > linkLoose && len(rest) > 0 && len(rest) <= 2 && (rest[0] == '|' || rest[0] == '>'):
		return true, true
	case how > linkLoose && last == '(':
		return field.NameEnd(rest, 0) == len(rest)-1, false // a wrapper such as Some(
	}
	return len(rest) == 0 || len(rest) == 1 && !isBraceOfCode(text, n) && strings.IndexByte(`[({\`, rest[0]) >= 0, false
}

// readBelow handles a name that ends its line.
func (r *Reader) readBelow(n name, at int, how link) bool {
	opens, isBlock := opensBelow(r.text, n, at, how)
	if !opens || r.line.Start() < r.doneInText[jobChildren] && n.tier == tierWeak {
		return false
	}
	_, depth := field.Indent(r.text)
	found := false
	for line, seen := r.found.Below(r.line), 0; line != nil && seen < 64; line, seen = r.found.Below(line), seen+1 {
		start, indent := field.Indent(line.Text)
		if start == len(line.Text) || field.IsRule(line.Text) {
			if found || seen > 1 {
				break
			}
			continue
		}
		inside := indent > depth
		if !inside && (found || isBlock || seen > 2) || !found && !isBlock && !n.plural && seen > 2 {
			break
		}
		if isBlock {
			found = r.readBlockLine(line, start, n) || found
		} else {
			found = r.readChild(line, start, n, inside) || found
		}
		if !inside {
			break
		}
		r.doneInText[jobChildren] = line.Following()
	}
	return found
}

// readAnswer handles a value that has a line to itself, below a line that asks for
// it by name: a command that prints a secret, a prompt, a form field's header.
func (r *Reader) readAnswer(n name) bool {
	if n.tier < tierToken || len(r.text) > judged || r.line.Start() < r.doneInText[jobAnswer] {
		return false
	}
	r.doneInText[jobAnswer] = r.line.Following()
	line := r.found.Below(r.line)
	if line != nil && len(line.Text) == 0 {
		line = r.found.Below(line)
	}
	if line == nil {
		return false
	}
	v := answerIn(line.Text, isPrompt(r.text))
	content := line.Text[v.start:v.end]
	// Other commands print ids and hashes, and a form has a boundary between its fields.
	if len(content) < 8 || bytes.HasPrefix(content, []byte("--")) || !scan.All(content, isVisible) || bytes.ContainsAny(content, `"'(){}<>,;:|`) || bytes.IndexByte(bytes.TrimRight(content, "="), '=') >= 0 ||
		(!scan.Has(content, scan.IsUpper) || !scan.Has(content, scan.IsLower)) && !bytes.Contains(r.text, []byte("form-data; ")) {
		// An error report may quote what the field was given.
		endsLine := len(bytes.Trim(r.text[n.end:], `"')]: `)) == 0
		return n.tier == tierPassword && endsLine && r.readNearby(line, 0, true)
	}
	if isPrompt(r.text) {
		n.tier = tierPassword // a vault holds passwords too
	}
	return !isExpression(line.Text, v) && n.accepts(line.Text, v, linkLoose, v.start) && r.report(line, v)
}

// answerIn returns a line without what a tool prints around an answer.
func answerIn(text []byte, prompted bool) value {
	v := value{start: field.Margin(text), end: len(text)}
	if v.start > 0 && scan.At(text, v.start) == ' ' {
		v.start++
	}
	if label, _, ok := bytes.Cut(text[v.start:], []byte(": ")); ok && len(label) < 16 && valueFields.Has(lastWord(label)) {
		v.start += len(label) + len(": ")
	}
	if prompted {
		// An interpreter marks its answer, and a file of logins has the password last.
		v.start += len(text[v.start:]) - len(bytes.TrimLeft(text[v.start:], "=> "))
		if colon := bytes.LastIndexByte(text, ':'); colon > v.start && isPasswordLike(text[colon+1:], nil) {
			v.start = colon + 1
		}
	}
	if typed, ok := bytes.CutPrefix(bytes.TrimSpace(text[v.start:]), []byte(`send "`)); ok { // expect's answer to a prompt
		v.start = bytes.IndexByte(text, '"') + 1
		v.end = v.start + len(bytes.TrimSuffix(bytes.TrimSuffix(bytes.TrimSuffix(typed, []byte(`"`)), []byte(`\r`)), []byte(`\n`)))
	}
	if quote := scan.At(text, v.start); field.IsQuote(quote) && v.end-v.start > 2 && text[v.end-1] == quote && prompted {
		v.start, v.end = v.start+1, v.end-1
	}
	return v
}

// isPrompt reports whether a line was typed into a shell, a debugger or a language's own prompt.
func isPrompt(text []byte) bool {
	prompt, _, _ := bytes.Cut(text, []byte(" "))
	return len(prompt) > 0 && strings.IndexByte("$>)#", prompt[len(prompt)-1]) >= 0
}

// standsAlone reports whether the name is all that its line says, as a heading is.
func standsAlone(text []byte, n name) bool {
	at, _ := field.Indent(text)
	return n.start-at <= 16 && !bytes.ContainsAny(text[min(at, n.start):n.start], "=(.,/*")
}

// readBlockLine reads a line of a YAML block scalar.
func (r *Reader) readBlockLine(line *scan.Line, start int, n name) bool {
	v := value{start: start, end: len(bytes.TrimRight(line.Text, " \t")), quoted: true}
	if bytes.HasPrefix(line.Text[start:], []byte("-----")) || bytes.ContainsAny(line.Text[start:], ":=") && bytes.IndexByte(line.Text[start:], ' ') >= 0 {
		return false
	}
	return n.accepts(line.Text, v, linkColon, start) && r.report(line, v)
}

// readChild reads a line below a name: a value alone, or a field of what the name holds.
func (r *Reader) readChild(line *scan.Line, start int, n name, inside bool) bool {
	text := line.Text
	if bytes.HasPrefix(text[start:], []byte(`[1] "`)) {
		start += len("[1] ") // as R prints a value
	}
	if scan.At(text, start) == '<' && bytes.HasSuffix(r.text, []byte(">")) && !inOpeningTag(r.text, n) {
		at, how := pastElement(text, start)
		return how != linkNone && r.readValue(line, at, n, how)
	}
	if v, ok := valueAt(text, start, start); ok && len(bytes.Trim(text[min(v.end, len(text)):], "\"'` \t,;)+")) == 0 && !bytes.ContainsAny(text[v.start:v.end], ":<|") {
		return (v.quoted || !startsField(text[v.start:v.end])) && r.readValue(line, start, n, linkLoose)
	}
	return inside && r.readEntry(line, start, n)
}

// readEntry reads a name and its value, inside a map that is called "tokens" or the like.
func (r *Reader) readEntry(line *scan.Line, start int, n name) bool {
	if !n.plural || n.stem == "key" && !n.doubted || n.stem == "cookie" {
		return false
	}
	text := line.Text
	start = scan.Skip(text, start, field.IsQuote)
	child := name{start: start, end: field.NameEnd(text, start), tier: tierWeak, stem: "key"}
	child.weighTail(text[child.start:child.end])
	at, how := separatorAfter(text, child)
	return child.tier == tierWeak && !checksums.HasAny(text[child.start:child.end]) && how > linkLoose && r.readValue(line, at, child, how)
}
