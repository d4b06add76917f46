package secret

import (
	"bytes"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// Words that tie a value to its name in prose and in SQL.
var linkWords = field.List{Words: "is was er var to til as by or with password set changed reset now"}

// operators are the separators of more than one byte, longest first.
var operators = [...]struct {
	text string
	how  link
}{
	{"{ get; set; } =", linkSpaced}, {"{ get; } =", linkSpaced}, {"||=", linkSpaced}, {"??=", linkSpaced},
	{"==>", linkSpaced}, {"===", linkLoose}, {"!==", linkLoose}, {"==", linkLoose}, {"!=", linkLoose}, {"||", linkLoose}, {"??", linkLoose}, {"?:", linkLoose},
	{"=>", linkSpaced}, {":=", linkSpaced}, {"?=", linkSpaced}, {"<-", linkSpaced}, {"→", linkSpaced},
	{"-> ", linkSpaced}, {":: ", linkSpaced}, {"->", linkNone}, {"::", linkNone},
	{`\=`, linkTight}, {"- ", linkLoose}, {"– ", linkLoose}, {"|", linkLoose}, {"│", linkColon}, {"┃", linkColon},
}

// closeOf returns where the quotes and brackets around a name end.
func closeOf(text []byte, n name) int {
	// PHP says whose property it is: [password:Db\Link:private], ["password":protected].
	if rest := text[n.end:min(len(text), n.end+field.MaxName)]; scan.At(rest, 0) == ':' || scan.At(rest, 1) == ':' {
		for _, scope := range [...]string{":private]", ":protected]"} {
			if size := bytes.Index(rest, []byte(scope)); size >= 0 {
				return n.end + size + len(scope)
			}
		}
	}
	closed := scan.Skip(text[:min(len(text), n.end+4)], n.end, func(c byte) bool {
		return field.IsQuote(c) || c == ']' || c == '*' || c == '[' && scan.At(text, n.end+1) == ']'
	})
	isSubscript := scan.At(text, n.start-1) == '(' && bytes.HasPrefix(bytes.TrimLeft(text[min(closed+1, len(text)):min(closed+40, len(text))], " "), []byte("= "))
	if scan.At(text, closed) == ')' && (closed > n.end || isSubscript) || closed == n.end && (bytes.HasPrefix(text[closed:], []byte("?:")) || bytes.HasPrefix(text[closed:], []byte("}  "))) {
		closed++
	}
	return closed
}

// separatorAfter returns where the name's value would begin.
func separatorAfter(text []byte, n name) (at int, how link) {
	closed := closeOf(text, n)
	at = scan.Skip(text, closed, func(c byte) bool { return scan.IsBlank(c) || c == '.' && scan.At(text, closed+2) == '.' })
	spaced, rest := at > closed, text[at:]
	after := func(size int) int { return scan.Skip(text, at+size, scan.IsBlank) }
	c := scan.At(rest, 0)
	for i := range operators {
		if operator := &operators[i]; operator.text[0] == c && bytes.HasPrefix(rest, []byte(operator.text)) {
			if at = after(len(operator.text)); operator.text == "|" && closed == n.end && (isCell(text[at:]) || spaced && n.stem == "passphrase") {
				return at, linkColon
			}
			return at, operator.how
		}
	}
	switch {
	case c == '=' && !spaced && !scan.IsBlank(scan.At(rest, 1)):
		return at + 1, linkTight
	case c == '=' && !spaced && startsField(text[after(1):]):
	case c == '=':
		return after(1), linkSpaced
	case c == ':' && spaced && n.shouted && closed == n.end && field.IsQuote(scan.At(rest, 1)): // psql's :'variable'
	case c == ':' && spaced && n.stem == "pass" && n.bare && scan.IsLower(scan.At(rest, 1)): // pass :symbol
	case c == ':':
		return pastColon(text, n, at)
	case c == '?' && scan.IsLetter(scan.At(rest, 1)) && scan.At(rest, 2) == '=':
		return at + len("?t="), linkTight // the path names a parameter that has no name to speak of
	case c == '<' && scan.At(rest, 1) == '/':
		return pastElement(text, at)
	case (c == '>' || spaced) && inOpeningTag(text, n), c == '>' && closed > n.end && namingFields.Has(field.Before(text, n.start)):
		return pastOpeningTag(text, at)
	case c == ',' || c == ';':
		return after(1), linkLoose
	case spaced && c != 0:
		return pastSpace(text, n, at)
	}
	return at, linkNone
}

// isCell tells the rest of a table's row from the rest of a union of types.
func isCell(rest []byte) bool {
	cell, _, _ := bytes.Cut(rest[:min(len(rest), judged)], []byte("|"))
	return !bytes.ContainsAny(bytes.TrimSpace(cell), ` "'()<>;,`)
}

func pastColon(text []byte, n name, colon int) (int, link) {
	at := colon + 1
	switch {
	case scan.At(text, at) == '-' && bytes.HasSuffix(text[:n.start], []byte("${")):
		return at + 1, linkColon // a shell's default value
	case scan.At(text, n.start-1) == '/' && at <= field.Margin(text):
		return field.Margin(text), linkLoose // grep names the file, such as /etc/passwd
	case bytes.HasPrefix(text[at:], []byte("STRING=")):
		return at + len("STRING="), linkTight // CMake's cache
	case bytes.HasPrefix(text[at:], []byte("** ")):
		at += len("**")
	}
	if at = scan.Skip(text, at, scan.IsBlank); bytes.HasPrefix(text[at:], []byte("!!")) {
		if tag := scan.Skip(text, at+2, scan.IsLower); scan.At(text, tag) == ' ' {
			at = tag + 1 // a type in YAML
		}
	}
	if assigned := pastType(text, at); assigned > 0 {
		return assigned, linkSpaced
	}
	return at, linkColon
}

func inOpeningTag(text []byte, n name) bool {
	start := n.start
	if scan.At(text, start-1) == ':' {
		start = field.NameStart(text, start-1)
	}
	return scan.At(text, start-1) == '<'
}

func pastOpeningTag(text []byte, at int) (int, link) {
	size := bytes.IndexByte(text[at:min(len(text), at+judged)], '>')
	if size < 0 || text[at+size-1] == '/' {
		return at, linkNone
	}
	at = scan.Skip(text, at+size+1, scan.IsBlank)
	if at < len(text) && !bytes.Contains(text[at:min(len(text), at+maxLogin)], []byte("</")) {
		return at, linkLoose // a stand-in such as <password>, with prose after it
	} else if bytes.HasPrefix(text[at:], []byte("<![CDATA[")) {
		at += len("<![CDATA[")
	}
	return at, linkTight
}

var labelTags = field.List{Words: "key name th dt label tr option li input description comment title"}

// pastElement goes from a name in one element to the content of the next: <th>Password</th><td>.
func pastElement(text []byte, at int) (int, link) {
	for limit := min(len(text), at+judged); scan.At(text, at) == '<'; {
		size := bytes.IndexByte(text[at:max(limit, at)], '>')
		if size < 0 || labelTags.Has(text[at+1:field.NameEnd(text, at+1)]) {
			return at, linkNone
		}
		at = scan.Skip(text, at+size+1, scan.IsBlank)
	}
	return at, linkLoose
}

// pastType skips the type in `password: String = "…"`, or returns 0.
func pastType(text []byte, at int) int {
	end := scan.Skip(text[:min(len(text), at+40)], at, func(c byte) bool { return scan.IsAlnum(c) || strings.IndexByte("&?[]<>.*_:'", c) >= 0 })
	if end > at && !scan.IsDigit(text[at]) && bytes.HasPrefix(text[end:], []byte(" = ")) && !describingTails.Has(text[at:end]) {
		return end + len(" = ")
	}
	return 0
}

var userWords = field.List{Words: "user role grant"}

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
	case !n.bare && standsFirst(text, n.start) && isLoneValue(text[at:]):
		return at, linkColon // a setting, as in redis.conf
	}
	if scan.IsDigit(text[at]) && scan.At(text, at+1) == ' ' && n.bare && !n.shouted {
		at += len("7 ") // a network device names its encoding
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

// isLoneValue reports whether the rest of a line is one word that is no identifier.
func isLoneValue(rest []byte) bool {
	return len(rest) < judged && scan.All(rest, isVisible) && scan.IsAlnum(rest[0]) && !isWords(rest) && !bytes.ContainsAny(rest, "_.,;(")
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
