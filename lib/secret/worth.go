package secret

import (
	"bytes"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// Source code and logs are full of words such as "key" and "token". The tests
// here turn nearly all of them away by what follows, before a line is decoded.

func (r *Reader) nameWorth(near []byte, hit scan.Hit, rule int) bool {
	stem := &nameWords[rule]
	end := field.NameEnd(near, hit.End)
	if end == len(near) && end > hit.End+48 {
		return true
	}
	rest := near[end:]
	if !mayLink(near[:hit.Start], rest, stem.tier == tierPassword) {
		return false
	}
	// No word beside it makes a weak stem stronger, but for "key", so the rest of the name can wait.
	isKey := stem.text == "key" || stem.text == "kkel"
	if stem.tier == tierWeak && !isKey && !mayHoldRandom(rest, name{stem: stem.text, plural: true}) {
		return false
	}
	n := r.names.nameAt(near, hit, end, rule)
	if n.tier == tierToken && n.bare && stem.tier == tierPassword && isProse(rest) {
		return false // "pass" as a verb
	}
	if scan.At(rest, 0) == '(' && scan.At(rest, 1) != '\n' && bytes.IndexByte(rest, '\n') > 0 && !bytes.ContainsAny(rest, `"'`) && !scan.Has(rest, scan.IsDigit) {
		return false // a call without a string or a digit
	}
	if n.stem == "key" && bytes.HasSuffix(near[:hit.Start], []byte("PRAGMA ")) {
		return true
	}
	// At the end of a line, a weak name counts as the value of a field such as "name:", or as a heading.
	if n.tier == tierWeak && n.stem != "key" && scan.At(rest, 0) == '\n' && n.start >= 2 && near[n.start-1] == ' ' && scan.IsLetter(near[n.start-2]) {
		return false
	}
	if n.tier == tierWeak && (n.stem != "auth" && n.stem != "cred" || scan.At(rest, 0) != '(') {
		return mayHoldRandom(rest, n)
	}
	return n.tier != tierNone
}

const nearLine = 20

// mayLink reports whether the rest of a line can tie a value to the name before it.
func mayLink(before, rest []byte, isPassword bool) bool {
	return mayFollowName(before, rest, isPassword) && !isBareCode(rest)
}

// isBareCode reports whether the rest of a line is a call or a condition with no literal in it.
func isBareCode(rest []byte) bool {
	if c := scan.At(rest, 0); c == '=' || c == ':' || c == '>' {
		return false // A dump of an object may have a word for a value, and brackets further on.
	}
	line, _, ended := bytes.Cut(rest, []byte("\n"))
	opensBlock := len(line) > 6 && bytes.HasSuffix(line, []byte(" {"))
	if !ended || !opensBlock && !bytes.Contains(line, []byte("()")) && (!bytes.Contains(line, []byte(" := ")) || !bytes.ContainsAny(line, "(+[")) {
		return false
	}
	for i, c := range line {
		opensString := field.IsQuote(c) && i > 0 && scan.At(line, i+1) != c && scan.At(line, i+2) != c && bytes.IndexByte(line[i+1:], c) >= 0
		if opensString || scan.IsDigit(c) {
			return false
		}
	}
	return !hasLongValue(line)
}

func mayFollowName(before, rest []byte, isPassword bool) bool {
	switch next := scan.At(rest, 1); scan.At(rest, 0) {
	case '.':
		return next == '.'
	case '}':
		return next == ' ' && scan.At(rest, 2) == ' ' // a variable in a table of them
	case '/', '@':
		return false
	case ')':
		return next == ' ' || next == '\n' // the last column of an INSERT
	case '[':
		return next == ']' || next == 0
	case ',', ';':
		// A heading has no space after its commas, but an INSERT has.
		if next != ' ' && next != '\n' || isPassword || next == ' ' && bytes.IndexByte(before, '=') >= 0 {
			return true
		}
		value := rest[scan.Skip(rest, min(2, len(rest)), field.IsQuote):]
		return scan.Skip(value, 0, isURLSafe) > 16 && isRandom(value[:16]) ||
			bytes.Contains(rest, []byte(") VALUES")) || bytes.Contains(rest, []byte(") FROM"))
	case '\n':
		// Alone at the end of a line, a name may be a heading; in a statement or a sentence it is not.
		if lead := before[:field.NameStart(before, len(before))]; bytes.HasSuffix(lead, []byte("return ")) || bytes.HasSuffix(lead, []byte("nil, ")) {
			return false
		} else if isPassword || len(before) < nearLine || bytes.Contains(before, []byte("  ")) {
			return true
		}
		near := before[len(before)-nearLine:]
		comma := bytes.LastIndexAny(near, ",;")
		return bytes.ContainsAny(near, "\n|") || comma >= 0 && scan.IsLetter(scan.At(near, comma+1)) || near[nearLine-1] != ' ' && near[nearLine-1] != '.'
	case ' ':
		if next == '{' && scan.At(rest, 2) == '\n' {
			start := field.NameStart(before, len(before))
			return start < 2 || before[start-1] != ' ' || before[start-2] <= ' ' || before[start-2] == '-' // or it opens a block of code
		}
		return isPassword || !isProse(rest) || bytes.IndexByte(before, '-') >= 0 && bytes.HasPrefix(before[field.NameStart(before, len(before)):], []byte("-"))
	}
	return true
}

// isProse reports whether only short words follow, up to the end of a clause.
func isProse(rest []byte) bool {
	for at, words := 0, 0; at < len(rest); words++ {
		if rest[at] != ' ' {
			next := scan.At(rest, at+1)
			return rest[at] == '\n' || (rest[at] == ',' || rest[at] == '.' || rest[at] == ')') && (next == ' ' || next == '\n')
		}
		start := at + 1
		if at = scan.Skip(rest, start, scan.IsLetter); at == start || at-start >= 12 {
			return scan.At(rest, at) == '{' && at == start && words > 0
		} else if words == 8 {
			return true
		}
	}
	return false
}

// hasLongValue reports whether a line has 16 bytes in a row that could be one value, and are
// not plainly words. It reads each candidate from its end, and so passes over most bytes.
func hasLongValue(line []byte) bool {
	parts := func(c byte) bool { return c <= ' ' || c == '"' || c == '(' || c == ',' || c == '[' }
	for start := 0; start+16 <= len(line); {
		at := start + 15
		for ; at >= start; at-- {
			if c := line[at]; !scan.IsAlnum(c) && (parts(c) || c == '.' && at < start+11) {
				break
			}
		}
		if at < start {
			at = scan.Skip(line, start+16, func(c byte) bool { return !parts(c) })
			if run := line[start:at]; scan.Has(run, scan.IsDigit) || oddness(run[len(run)-16:]) >= randomOddness*2/3 {
				return true
			}
		}
		start = at + 1
	}
	return false
}

// mayHoldRandom reports whether a long random value can follow a weak name, on this line or below.
func mayHoldRandom(rest []byte, n name) bool {
	line, _, ended := bytes.Cut(rest, []byte("\n"))
	if hasLongValue(line) || n.mayHoldPassword() && len(line) >= 11 && (line[0] == '=' || n.stem != "key") {
		return true
	} else if !ended {
		return len(line) < 40
	}
	line = bytes.TrimRight(line, " \r|>-")
	switch n.stem {
	case "key":
		isHeading := bytes.ContainsAny(line, "|│\t") || bytes.HasPrefix(line, []byte("  ")) || scan.At(line, 0) == ',' && scan.IsLetter(scan.At(line, 1))
		if isHeading || neutralTails.Has(firstWord(line)) {
			return true
		}
	case "login", "getconnection":
		if bytes.ContainsAny(line, `"'=`) {
			return true
		}
	case "cookie":
		if equals := bytes.LastIndexByte(line, '='); equals > 0 && scan.InName(line[equals-1]) {
			return true
		}
	}
	last := scan.At(line, len(line)-1)
	opensBlock := len(line) <= 4 && (len(line) == 0 || last == ':' || last == '=' || last == '[' || last == '{' && (n.plural || !n.bare))
	return opensBlock || last == '(' && len(line) < 12 || bytes.HasPrefix(line, []byte("</")) || !n.bare && last == ','
}
