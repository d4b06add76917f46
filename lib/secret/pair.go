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
	// The same first test as on the raw text, so that a line reads alike whatever else is in it.
	from := max(hit.Start-field.MaxName, 0)
	isColumn := r.doneInLine[jobInsert] > 0
	if hit.Start < r.doneInLine[jobValue] || !isColumn && !mayLink(r.text[from:hit.Start], r.restAfterName(hit), nameWords[rule].tier == tierPassword) {
		return
	}
	n := r.names.nameAt(r.text, hit, field.NameEnd(r.text, hit.End), rule)
	if n.tier == tierNone || bytes.HasSuffix(r.text[:n.start], []byte("REDACTED:")) || bytes.HasPrefix(r.text[n.end:], []byte("-----")) {
		return
	}
	at, how := separatorAfter(r.text, n)
	// In an endless name=name=name, every name has the same value. One in each stretch is enough.
	if how == linkTight && scan.At(r.text, n.start-1) == '=' && bytes.HasPrefix(r.text[at:], r.text[n.start:at]) {
		if n.start < r.doneInLine[jobChain] {
			return
		}
		r.doneInLine[jobChain] = at + judged
	}
	switch {
	case n.stem == "identified" && how == linkNone:
	case n.stem == "cookie" && how != linkNone && r.readCookies(at):
	case how != linkNone && r.readValue(r.line, at, n, how):
	case how > linkLoose && n.doubted && r.readEntry(r.line, scan.Skip(r.text, at, func(c byte) bool { return c == '{' || c == ' ' }), n):
	case r.readArguments(n):
	case r.readAfterPhrase(n):
	case isInEncoded(r.text, hit):
	case n.tier == tierWeak && !mayHoldRandom(r.restAfterName(hit), n):
	default:
		// What this line holds is settled before any line below is read, as it must be in a stream.
		nearby := (n.tier > tierWeak || n.stem == "login") && r.readAround(n, at, how)
		// A field called "value" may belong to something further down, so finding one settles nothing.
		inField := r.readValueField(n)
		if !nearby && !r.readBelow(n, at, how) && !r.readAnswer(n) && !inField {
			r.readColumn(n)
		}
	}
}

// isInEncoded reports whether a keyword is there by chance, in the middle of base64.
func isInEncoded(text []byte, hit scan.Hit) bool {
	near := text[max(hit.Start-32, 0):min(len(text), hit.End+32)]
	at := min(hit.Start, 32)
	run := near[scan.SkipBack(near, at, scan.IsBase64):scan.Skip(near, at, scan.IsBase64)]
	return len(run) >= 32 && isRandom(run)
}

func (r *Reader) restAfterName(hit scan.Hit) []byte {
	end := field.NameEnd(r.text, hit.End)
	if len(r.text)-end > judged {
		return r.text[end : end+judged]
	}
	r.scratch = append(append(r.scratch[:0], r.text[end:]...), '\n')
	return r.scratch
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
	if bytes.HasPrefix(text[skipScheme(text, scan.Skip(text, at, field.IsQuote)):], []byte("[REDACTED:")) {
		return true // It is masked already, so nothing further off is this name's value.
	}
	if text[at] == '[' && scan.IsAlnum(scan.At(text, at+1)) && how == linkColon && text[at-1] == ':' && !bytes.HasPrefix(text[at:], []byte("[REDACTED")) {
		at, nameStart = at+1, at+1 // as Go prints a header
	}
	v, ok := valueAt(text, at, nameStart)
	if !ok {
		return false
	}
	if password := passwordInLogin(text, v, n, nameStart); password > 0 {
		v.start, n.tier, how = password, tierPassword, linkLoose
	}
	v.start = pastVariable(text, v, nameStart)
	if !v.quoted {
		// A name and a value that each fill an element are tied, as in a property list.
		areElements := scan.At(r.text, n.start-1) == '>' && scan.At(text, v.start-1) == '>' &&
			bytes.Contains(text[v.end:min(len(text), v.end+judged)], []byte("</"))
		if how == linkLoose && !areElements {
			if v.end = v.start + len(bytes.TrimRight(text[v.start:v.end], ".:?")); startsField(text[v.start:v.end]) {
				return false
			}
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
	// More may follow: a list, or a plan's "old" -> "new".
	for isList := text[at] == '['; v.quoted && v.end < len(text); r.report(line, v) {
		if v, ok = nextValue(text, v, isList); !ok || !n.accepts(text, v, how, nameStart) {
			break
		}
	}
	return true
}

// passwordInLogin handles a login where a credential is expected: auth ola:password. It returns 0 for other values.
func passwordInLogin(text []byte, v value, n name, nameStart int) int {
	user := field.NameEnd(text[:v.end], v.start)
	if n.stem != "auth" && n.stem != "cred" && n.stem != "login" || user == v.start || scan.At(text, nameStart-1) == ':' || scan.At(text, user+1) == '/' {
		return 0
	}
	isShort := user-v.start <= 8 && v.end-v.start < 32 && !scan.Has(text[v.start:user], scan.IsUpper) && scan.At(text, v.end-1) != '='
	if mark := scan.At(text[:v.end], user); mark == ':' || mark == '/' && isShort {
		return user + 1
	}
	return 0
}

// pastVariable returns where the value begins if a flag takes a variable, as in --secret NAME=value.
func pastVariable(text []byte, v value, nameStart int) int {
	equals := field.NameEnd(text[:v.end], v.start)
	if scan.At(text, nameStart) == '-' && scan.At(text[:v.end], equals) == '=' && equals+8 < v.end &&
		!scan.Has(text[v.start:equals], scan.IsLower) && isWords(text[v.start:equals]) {
		return equals + 1
	}
	return v.start
}

func nextValue(text []byte, v value, isList bool) (value, bool) {
	rest := bytes.TrimLeft(text[v.end+1:], " ")
	rest, more := bytes.CutPrefix(rest, []byte("->"))
	if !more {
		rest, more = bytes.CutPrefix(rest, []byte("=>"))
	}
	if !more && isList {
		rest, more = bytes.CutPrefix(rest, []byte(","))
	}
	at := scan.Skip(text, len(text)-len(rest), scan.IsBlank)
	if !more || !field.IsQuote(scan.At(text, at)) {
		return v, false
	}
	v = quotedValue(text, at)
	return v, v.start < v.end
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
	// The name may pick a field that the next call fills: byLabel("Password").fill("…").
	if picked := scan.Skip(text, n.end, func(c byte) bool { return field.IsQuote(c) || c == ')' }); picked > n.end+1 && scan.At(text, picked) == '.' {
		at = field.NameEnd(text, picked)
	}
	if scan.At(text, at) != '(' {
		return false
	}
	// Some languages quote nothing: password(Sommer2024).
	if end := scan.Skip(text[:min(len(text), at+judged)], at+1, inWord); n.bare && n.tier == tierPassword && scan.At(text, end) == ')' && isPasswordLike(text[at+1:end], nil) {
		return r.report(r.line, value{start: at + 1, end: end})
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
	rest := r.text[n.end:min(len(r.text), n.end+64)]
	if n.stem == "key" && neutralTails.Has(firstWord(rest)) {
		n.tier = tierPassword // "Key Content"
	}
	if scan.At(rest, 0) != ' ' || n.tier < tierToken || n.stem == "pass" && n.tier == tierToken {
		return false
	}
	describes := describingTails.Has(firstWord(rest))
	if n.stem == "secret" && bytes.HasPrefix(rest, []byte(" ID ")) {
		n.tier, describes = tierWeak, false // HashiCorp's word for a token
	}
	for _, tie := range [...]string{": ", " is ", " er ", " to ", " = ", " REG_SZ "} {
		size := bytes.Index(rest, []byte(tie))
		if size <= 0 || bytes.Count(bytes.TrimRight(rest[:size], " "), []byte(" ")) > 7 || bytes.ContainsAny(rest[:size], ";={") ||
			bytes.IndexByte(rest[:size], ',') >= 0 && (tie != ": " || !n.shouted) || describes {
			continue
		}
		if r.readValue(r.line, scan.Skip(r.text, n.end+size+len(tie), scan.IsBlank), n, linkLoose) {
			return true
		}
	}
	return false
}
