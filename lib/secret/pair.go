package secret

import (
	"bytes"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// link is what ties a value to its name.
type link int

const (
	linkNone   link = iota
	linkLoose       // white space, a comma, "is": it may be chance
	linkColon       // name: value
	linkSpaced      // name = value
	linkTight       // name=value, --name value, <name>value</name>
)

var byName = &scan.Rule{Kind: "secret", Name: "named value"}

// readName is the general reader of name, separator, value.
func (r *Reader) readName(hit scan.Hit, rule int) {
	if hit.Start < r.doneInLine[jobValue] {
		return
	}
	n := nameAt(r.text, hit, rule)
	if n.tier == tierNone || bytes.HasSuffix(r.text[:n.start], []byte("REDACTED:")) {
		return
	}
	at, how := separatorAfter(r.text, n)
	switch {
	case n.stem == "identified" && how == linkNone:
	case n.stem == "cookie" && how != linkNone && r.readCookies(at):
	case how != linkNone && r.readValue(r.line, at, n, how):
	case r.readArguments(n):
	case r.readAfterPhrase(n):
	case r.readValueField(n):
	case r.readBelow(n, at, how):
	default:
		r.readColumn(n)
	}
}

// Words that tie a value to its name in prose and in SQL.
const linkWords field.List = " is was er var to til as by or with password set changed reset now "

// separatorAfter returns where the name's value would begin.
func separatorAfter(text []byte, n name) (at int, how link) {
	closed := scan.Skip(text[:min(len(text), n.end+4)], n.end, func(c byte) bool {
		return field.IsQuote(c) || c == ']' || c == '*' || c == '[' && scan.At(text, n.end+1) == ']'
	})
	if scan.At(text, closed) == ')' && closed > n.end || bytes.HasPrefix(text[closed:], []byte("?:")) && closed == n.end {
		closed++
	}
	at = scan.Skip(text, closed, func(c byte) bool { return scan.IsBlank(c) || c == '.' && scan.At(text, closed+2) == '.' })
	spaced, quoted := at > closed, closed > n.end
	rest := text[at:]
	after := func(size int) int { return scan.Skip(text, at+size, scan.IsBlank) }
	for _, operator := range [...]string{"===", "!==", "==", "!=", "||", "??", "?:", "|", "│", "┃", "- ", "– "} {
		if bytes.HasPrefix(rest, []byte(operator)) {
			return after(len(operator)), linkLoose
		}
	}
	for _, operator := range [...]string{"=>", ":=", "?=", "->", "<-", "→", "::"} {
		if bytes.HasPrefix(rest, []byte(operator)) {
			if !spaced && (operator == "->" || operator == "::") && !scan.IsBlank(scan.At(rest, 2)) {
				return at, linkNone
			}
			return after(len(operator)), linkSpaced
		}
	}
	switch c := scan.At(rest, 0); {
	case c == '=' && !spaced && !scan.IsBlank(scan.At(rest, 1)):
		return at + 1, linkTight
	case c == '=' && !spaced && startsField(text[after(1):]):
		return at, linkNone
	case c == '=':
		return after(1), linkSpaced
	case c == ':' && scan.At(rest, 1) == '-' && bytes.HasSuffix(text[:n.start], []byte("${")):
		return at + 2, linkColon
	case c == ':':
		if bytes.HasPrefix(rest, []byte(":** ")) {
			at += 2
		}
		if assigned := pastType(text, after(1)); assigned > 0 {
			return assigned, linkSpaced
		}
		return after(1), linkColon
	case c == '>' || spaced && inOpeningTag(text, n) && bytes.IndexByte(rest[:min(len(rest), judged)], '>') > 0 && !bytes.Contains(rest[:min(len(rest), judged)], []byte("/>")):
		if !inOpeningTag(text, n) {
			return at, linkNone
		}
		if at = after(bytes.IndexByte(rest, '>') + 1); at < len(text) && !bytes.Contains(text[at:min(len(text), at+maxToken/8)], []byte("</")) {
			return at, linkLoose // a stand-in such as <password>, with prose after it
		}
		if bytes.HasPrefix(text[at:], []byte("<![CDATA[")) {
			at += len("<![CDATA[")
		}
		return at, linkTight
	case c == ',' || c == ';':
		if quoted || !scan.IsBlank(scan.At(rest, 1)) {
			return after(1), linkLoose
		}
	case c == ' ' || c == 0:
	case spaced:
		return pastSpace(text, n, at)
	}
	return at, linkNone
}

func inOpeningTag(text []byte, n name) bool {
	start := n.start
	if scan.At(text, start-1) == ':' {
		start = field.NameStart(text, start-1)
	}
	return scan.At(text, start-1) == '<'
}

// pastType skips the type in `password: String = "…"`, or returns 0.
func pastType(text []byte, at int) int {
	end := scan.Skip(text[:min(len(text), at+40)], at, func(c byte) bool { return scan.IsLetter(c) || strings.IndexByte("&?[]<>.*_", c) >= 0 })
	if end > at && bytes.HasPrefix(text[end:], []byte(" = ")) {
		return end + len(" = ")
	}
	return 0
}

const userWords field.List = " user role grant "

// pastSpace judges a name that only white space parts from what follows.
func pastSpace(text []byte, n name, at int) (int, link) {
	before := text[max(n.start-judged, 0):n.start]
	switch assigned := pastType(text, at); {
	case assigned > 0:
		return assigned, linkSpaced
	case text[n.start] == '-' && scan.IsBlank(scan.At(text, n.start-1)|' ') && text[at] != '-' && at-n.end == 1 && !isHelpText(text[at:]):
		return at, linkTight
	case n.stem == "passw" && n.bare && (bytes.Contains(before, []byte("machine ")) || bytes.Contains(before, []byte("default login "))):
		return at, linkTight // .netrc
	}
	for range 4 {
		end := scan.Skip(text, at, scan.IsLetter)
		if end == at || n.stem == "pass" && n.bare || !linkWords.Has(text[at:end]) || scan.At(text, end) != ' ' && scan.At(text, end) != ':' {
			break
		}
		at = scan.Skip(text, end+1, scan.IsBlank)
	}
	if field.IsQuote(scan.At(text, at)) && (n.shouted && n.tier == tierPassword || n.stem == "identified" && text[at] == '\'' && (bytes.ContainsRune(before, '@') || userWords.HasAny(before))) {
		return at, linkColon // SQL
	} else if n.stem == "identified" && !n.shouted {
		return at, linkNone
	}
	return at, linkLoose
}

// isHelpText tells "--password string   Password for …" from a command line.
func isHelpText(rest []byte) bool {
	end := scan.Skip(rest, 0, scan.IsLetter)
	if end == 0 || scan.At(rest, end) != ' ' {
		return false
	}
	next := rest[end+1 : scan.Skip(rest, end+1, scan.IsLetter)]
	return scan.At(rest, end+1) == ' ' || proseWords.Has(rest[:end]) || proseWords.Has(next)
}

// readValue reports the value at line.Text[at] if it is the name's secret.
func (r *Reader) readValue(line *scan.Line, at int, n name, how link) bool {
	text := line.Text
	nameStart := n.start
	if line != r.line {
		nameStart = min(at, len(text))
	}
	if at >= len(text) {
		return false
	}
	if text[at] == '[' && scan.IsAlnum(scan.At(text, at+1)) && how == linkColon && text[at-1] == ':' && !bytes.HasPrefix(text[at:], []byte("[REDACTED")) {
		at, nameStart = at+1, at+1 // as Go prints a header
	}
	v, ok := valueAt(text, at, nameStart)
	if !ok {
		return false
	}
	if !v.quoted {
		if how == linkLoose {
			v.end = v.start + len(bytes.TrimRight(text[v.start:v.end], ".:?"))
		} else if end := phraseEnd(text, v, n, nameStart); end > v.end {
			v.end = end
			return r.report(line, v)
		}
	}
	if v.start == v.end || !n.accepts(text, v, how, nameStart) {
		return false
	}
	if !v.quoted && v.end == v.start+judged {
		v.end = bareEnd(text, v.start, nameStart, len(text))
	}
	r.report(line, v)
	// A list, or a plan's "old" -> "new".
	for v.quoted && v.end < len(text) {
		next := scan.Skip(text, v.end+1, scan.IsBlank)
		if bytes.HasPrefix(text[next:], []byte("-> ")) {
			next += len("-> ")
		} else if scan.At(text, next) != ',' || text[at] != '[' {
			break
		} else {
			next = scan.Skip(text, next+1, scan.IsBlank)
		}
		if v, ok = valueAt(text, next, nameStart); !ok || !v.quoted || !n.accepts(text, v, how, nameStart) {
			break
		}
		r.report(line, v)
	}
	return true
}

func (r *Reader) report(line *scan.Line, v value) bool {
	if line == r.line {
		r.doneInLine[jobValue] = v.end
	}
	r.found.Report(line, v.start, v.end, byName)
	return true
}

// readCookies reports the random values in a Cookie or Set-Cookie header.
func (r *Reader) readCookies(at int) (found bool) {
	text := r.text
	for at = scan.Skip(text, at, func(c byte) bool { return field.IsQuote(c) || c == '[' }); ; {
		nameEnd := field.NameEnd(text, at)
		if nameEnd == at || scan.At(text, nameEnd) != '=' {
			return found
		}
		v := value{start: scan.Skip(text, nameEnd+1, field.IsQuote)}
		v.end = scan.Skip(text, v.start, func(c byte) bool { return c > ' ' && strings.IndexByte(`;,"'\]`, c) < 0 })
		if v.end-v.start >= 12 && lookOf(text[v.start:v.end]) == lookRandom {
			found = r.report(r.line, v)
		}
		r.doneInLine[jobValue] = v.end
		if at = scan.Skip(text, v.end, field.IsQuote); scan.At(text, at) != ';' {
			return found
		}
		at = scan.Skip(text, at+1, scan.IsBlank)
	}
}

// readArguments reports the last string of a call such as setPassword("…") or auth=("ola", "…").
func (r *Reader) readArguments(n name) bool {
	text := r.text
	at := scan.Skip(text[:min(len(text), n.end+4)], n.end, func(c byte) bool { return c == ' ' || c == '=' || c == ':' })
	if scan.At(text, at) != '(' {
		return false
	}
	var last value
	count, position := 0, 0
	for at++; at < min(len(text), n.end+judged) && text[at] != ')' && text[at] != '(' && text[at] != '{'; at++ {
		if text[at] == ',' {
			count++
		} else if field.IsQuote(text[at]) {
			last = quotedValue(text[:min(len(text), at+maxToken)], at)
			at, position = last.end, count
		}
	}
	if position > 0 && (n.stem == "login" || n.stem == "getconnection" || n.stem == "auth" || n.stem == "cred") {
		n.tier = tierPassword
	}
	// A lookup such as getSecret("db-2") is given a name.
	last.wrapped = n.tier != tierPassword
	return last.start < last.end && n.accepts(text, last, linkLoose, n.start) && r.report(r.line, last)
}

// readAfterPhrase handles a name that goes on in words: "Password for user ola: …", "Unseal Key 1: …".
func (r *Reader) readAfterPhrase(n name) bool {
	if scan.At(r.text, n.end) != ' ' || n.tier < tierToken {
		return false
	}
	rest := r.text[n.end:min(len(r.text), n.end+64)]
	for _, tie := range [...]string{": ", " is ", " er ", " to ", " = ", " REG_SZ "} {
		size := bytes.Index(rest, []byte(tie))
		if size <= 0 || bytes.Count(rest[:size], []byte(" ")) > 7 || bytes.ContainsAny(rest[:size], ",;=") || describingTails.Has(firstWord(rest)) {
			continue
		}
		if r.readValue(r.line, scan.Skip(r.text, n.end+size+len(tie), scan.IsBlank), n, linkLoose) {
			return true
		}
	}
	return false
}
