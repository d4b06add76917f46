package secret

import (
	"bytes"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// value is text[start:end], without its quotes.
type value struct {
	start, end int
	quoted     bool
	wrapped    bool // inside a call, as in Some("…")
	code       bool // punctuation around it suggests source code
}

// Longer values are judged by their beginning, and read to the end only if they are secrets.
const judged = 256

// Words that stand between a header's name and its credential.
var schemes = field.List{Words: "bearer basic token digest negotiate ntlm apikey api-key key ssws splunk dpop bot plain xoauth2 oauth aws4-hmac-sha256"}

// valueAt reads the value that begins at text[at], for the name that begins at
// text[name]. It reports false if an expression stands there, or nothing.
func valueAt(text []byte, at, name int) (v value, ok bool) {
	if quote, wrapped := openingQuote(text, at); quote >= 0 {
		if closesString(text, quote) {
			return v, false
		}
		v = quotedValue(text, quote)
		v.wrapped = wrapped
		v.start = skipScheme(text[:v.end], v.start)
		v.end = beforeCut(text, v)
		return v, v.start < v.end
	}
	at = skipScheme(text, at)
	v = value{start: at, end: bareEnd(text, at, name, at+judged)}
	if v.end = beforeCut(text, v); v.start >= v.end || isExpression(text, v) {
		return v, false
	}
	rest := bytes.TrimLeft(text[v.end:min(len(text), v.end+16)], " \t")
	v.code = len(rest) > 0 && strings.IndexByte(",;)]}{(=+|?*.:<>&", rest[0]) >= 0
	return v, true
}

// beforeCut returns where a value ends if a preview cut it short. What a document leaves of an example is shorter.
func beforeCut(text []byte, v value) int {
	end := scan.Skip(text[:min(v.end, v.start+judged)], v.start, func(c byte) bool { return scan.IsBase64(c) || isURLSafe(c) })
	if rest := text[end:v.end]; end-v.start >= 20 && (bytes.HasPrefix(rest, []byte("…")) || bytes.HasPrefix(rest, []byte("..."))) && isRandom(text[v.start:end]) {
		return end
	}
	return v.end
}

// closesString reports whether a quote ends the string that the name is in, as in prompt("Password: ", …).
func closesString(text []byte, quote int) bool {
	return bytes.Count(text[max(quote-judged, 0):quote], text[quote:quote+1])%2 == 1 && strings.IndexByte("\x00,) +;.:]}", scan.At(text, quote+1)) >= 0
}

func skipScheme(text []byte, at int) int {
	end := scan.Skip(text[:min(len(text), at+20)], at, isURLSafe)
	if scan.At(text, end) == ' ' && schemes.Has(text[at:end]) {
		next := end + 1
		if scan.HasPrefixFold(text[next:], "credential=") || scan.HasPrefixFold(text[next:], "realm=") {
			return len(text) // parameters follow, and have names of their own
		}
		if word := text[next:scan.Skip(text[:min(len(text), next+judged)], next, isVisible)]; len(word) > 0 && !isWords(word) || len(word) >= 8 {
			return next
		}
	}
	return at
}

func isVisible(c byte) bool { return c > ' ' }

// openingQuote finds the quote that opens the value, behind whatever a language
// prints first: b'…', Some("…"), []string{"…"}, string(8) "…", 0x7ffe "…".
func openingQuote(text []byte, at int) (quote int, wrapped bool) {
	for i := at; i < min(len(text), at+48); i++ {
		switch c := text[i]; {
		case c == '`' && bytes.HasPrefix(text[at:], []byte("0x")) && scan.IsHex(text[i-1]): // WinDbg parts the halves of an address
		case field.IsQuote(c):
			before := text[at:i]
			last := scan.At(before, len(before)-1)
			switch {
			case len(before) == 0, len(before) <= 2 && strings.Trim(string(before), "bBrRuUfFLNE@") == "" && bytes.IndexByte(text[i+1:min(len(text), i+judged)], c) > 0:
				return i, false
			case last == '@' && bytes.HasPrefix(before, []byte("0x")), last == ' ' && (scan.At(text, i-2) == ')' || bytes.HasPrefix(before, []byte("0x"))), last == ':' && before[0] == 's', string(before) == "<<", string(before) == "[":
				return i, false
			case (last == '(' || last == '{' || last == '[') && isWords(bytes.Trim(before[:field.NameEnd(before, 0)], "_")) || before[0] == '[' && (last == '{' || last == '('):
				return i, true
			}
			return -1, false
		case c == ' ' && scan.At(text[at:], i-at-1) != ')' && string(text[at:i]) != "new" && !bytes.HasPrefix(text[at:], []byte("0x")):
			return -1, false
		case !scan.IsAlnum(c) && strings.IndexByte(" _.:()[]{<=@", c) < 0:
			return -1, false
		}
	}
	return -1, false
}

// quotedValue reads a string. One that is not closed goes on to the end of the line.
func quotedValue(text []byte, open int) value {
	quote := text[open]
	if scan.At(text, open+1) == quote && scan.At(text, open+2) == quote {
		open += 2
	} else if rest := text[open+1:]; scan.At(rest, 0) == quote && scan.IsAlnum(scan.At(rest, 1)) {
		open++ // Nix, and a string inside one in SQL or CSV
	}
	v := value{start: open + 1, quoted: true}
	for v.end = v.start; v.end < len(text); v.end++ {
		c, next := text[v.end], scan.At(text, v.end+1)
		if c == '\\' && next != 0 || c == quote && next == quote && v.end > v.start && scan.IsAlnum(scan.At(text, v.end+2)) {
			v.end++
		} else if c == quote {
			break
		}
	}
	return v
}

// bareEnd returns where a value without quotes ends, looking no further than limit.
// Passwords hold any punctuation, so a mark ends one only where it has a job in the line.
func bareEnd(text []byte, start, name, limit int) int {
	before := text[max(name-judged, 0):name]
	end := scan.Skip(text[:min(len(text), limit)], start, isVisible)
	depth := 0
	for i := start; i < end; i++ {
		if scan.IsAlnum(text[i]) {
			continue
		}
		next := scan.At(text, i+1)
		last := i+1 == end || strings.IndexByte(`,;)]}"'`, next) >= 0 && closesAll(text[i+1:end])
		switch c := text[i]; c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth < 0 && (last || next == ',' || next == ':') && bytes.ContainsAny(before, "([{") {
				return i
			}
		case '^':
			if next == '@' && (i+2 == end || startsField(text[i+2:])) {
				return i // a NUL, as a pager shows it
			}
		case '&', ';', ',', '"', '\'', '`', '<', '>', '\\', 0xc2, 0xe2:
			if endsValue(text[start:i], text[i:end], before, last) || c == ';' && startsSpacedField(text[i+1:]) {
				return i
			}
		}
	}
	return end
}

// endsValue reports whether the mark that rest begins with has a job in the line.
// Last says that only closing punctuation follows it.
func endsValue(value, rest, beforeName []byte, last bool) bool {
	next := scan.At(rest, 1)
	switch c := rest[0]; c {
	case '&':
		inQuery := bytes.HasSuffix(beforeName, []byte("?")) || bytes.HasSuffix(beforeName, []byte("&"))
		return inQuery || field.IsQuote(next) || startsField(rest[1:]) || bytes.HasPrefix(rest, []byte("&amp;")) || string(rest) == "&&"
	case ';', ',':
		return last || field.IsQuote(next) || startsField(rest[1:])
	case '<':
		return next == '/' || bytes.HasPrefix(rest, []byte("<br"))
	case '>':
		return last && bytes.IndexByte(beforeName, '<') >= 0
	case '\\':
		return len(rest) == 1 || (next == 'n' || next == 'r') && (len(rest) == 2 || rest[2] == '\\' || startsField(rest[2:]))
	case 0xc2:
		return next == 0xa0 // a no-break space
	case 0xe2:
		return next == 0x94 // a table's ruling
	default:
		return bytes.Count(beforeName, []byte{c})%2 == 1 || last && len(beforeName) > 0 && bytes.IndexByte(value, c) < 0
	}
}

func closesAll(rest []byte) bool { return len(bytes.TrimLeft(rest, `,;.:)]}>"'`)) == 0 }

// startsField reports whether text begins with the next name=value of a list.
func startsField(text []byte) bool {
	end := field.NameEnd(text, 0)
	next := scan.At(text, end)
	// A name may go on after a space, as in ";User Id=".
	return end >= 2 && isWords(text[:end]) && oddness(text[:end]) < 60 && (next == '=' || next == ':' && end > 2 || next == 0 && end > 3 && scan.IsUpper(text[0]) && scan.IsLower(text[end-1]) && oddness(text) < 10)
}

// startsSpacedField reports whether text begins with a name of several words and "=", as in "SSL Mode=".
func startsSpacedField(text []byte) bool {
	end := scan.Skip(text[:min(len(text), 32)], 0, func(c byte) bool { return scan.IsLetter(c) || c == ' ' })
	return scan.At(text, end) == '=' && bytes.IndexByte(text[:end], ' ') > 1 && scan.IsLetter(text[end-1]) && oddness(text[:end]) < randomOddness
}

// isExpression reports whether a value without quotes is source code: a call, an index or a member.
func isExpression(text []byte, v value) bool {
	token := bytes.TrimLeft(text[v.start:v.end], "&*!(-+[]$@_~{<")
	end := scan.Skip(token, 0, func(c byte) bool { return scan.IsAlnum(c) || c == '_' || c == '.' || c == '$' })
	if bytes.HasPrefix(token, []byte("this.#")) {
		return true // a private member
	}
	head, rest := bytes.TrimRight(token[:end], "."), token[end:]
	if text[v.start] == '(' && len(rest) == 0 && bytes.HasPrefix(text[v.end:], []byte(" = ")) {
		return true // an assignment in brackets
	}
	if len(head) == 0 {
		return len(token) < v.end-v.start && oddness(token) < randomOddness
	}
	isCalled := len(rest) > 0 && (rest[0] == '(' || rest[0] == '[') && !scan.IsDigit(head[0]) && len(head) > 5 && (!isRandom(head) || secretWords.HasAny(head))
	if !isWords(head) && !isMemberPath(head) && !isCalled {
		return false
	}
	line := text[v.start:min(len(text), v.start+judged)]
	switch next := scan.At(rest, 0); {
	case len(rest) == 0 || string(rest) == "?" || string(rest) == "!!" || string(rest) == ":" || string(rest) == "++":
		return len(token) < v.end-v.start || isMemberPath(head) || len(rest) > 0
	case next == '(' || next == '[' || next == '{' || next == '<':
		closed := bytes.IndexByte(line, ")]}>"[strings.IndexByte("([{<", next)]) >= 0
		// A random password may hold a bracket too, but then it does not read as words.
		return len(bytes.Trim(rest[1:], "([{")) == 0 || (closed || bytes.IndexByte(line, ' ') >= 0) && (oddness(token) < randomOddness+10 || len(head) > 5 || len(token) < 10)
	case next == ')' && len(rest) > 1 && secretWords.HasAny(head):
		return true // the last argument of a call
	case next == '!' && len(rest) > 1:
		return rest[1] == '(' || rest[1] == '.' || rest[1] == '!' && scan.At(rest, 2) == '.'
	}
	for _, operator := range [...]string{"?.", "->", "::", "||", "=>"} {
		if bytes.HasPrefix(rest, []byte(operator)) {
			return true
		}
	}
	// Arithmetic, or a list of names: count+1, a,b, string|null.
	return strings.IndexByte("+-*/,|=)]", rest[0]) >= 0 && rest[0] != '-' && oddness(token) < 20 && !scan.Has(rest[min(2, len(rest)):], scan.IsDigit)
}

// isMemberPath reports whether a value reads as config.db.password.
func isMemberPath(value []byte) bool {
	parts := 0
	for part := range bytes.SplitSeq(value, []byte(".")) {
		if parts++; len(part) == 0 || scan.IsDigit(part[0]) || len(part) >= 16 && !isWords(part) && isRandom(part) ||
			!isWords(part) && len(part) > 3 && scan.IsUpper(value[0]) && !secretWords.HasAny(value) {
			return false
		}
	}
	return parts > 1 && (!isRandom(value) || len(value) < 10 || isWords(value)) && !bytes.ContainsAny(value, "!@#%^&*+")
}
