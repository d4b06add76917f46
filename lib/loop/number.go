package loop

import (
	"bytes"
	"strings"

	"nav-pilot/lib/scan"
)

// numeral is a number and the words around it.
type numeral struct {
	start, whole, end int // whole is where its fraction begins
	before            label
	after             meaning // of the word that follows after a space
	noun              bool    // that word may say what is counted
	sized             bool    // a unit of size follows
}

// number classes the number that begins with the digits line[start:whole].
func (r *reader) number(start, whole int, before label) finding {
	line := r.line
	n := numeral{start: start, whole: whole, end: skipFraction(line, whole), before: before}
	if scan.At(line, whole) == '.' && (isDotted(line, start-1) || isDotted(line, n.end)) {
		n.end = whole // a part of a version or an address
	}
	next := n.end
	if scan.At(line, next) == ' ' {
		next++
	}
	// After # or *, a number names something, whatever word follows.
	if mark := scan.At(line, start-1); mark != '#' && mark != '*' && scan.IsLetter(scan.At(line, next)) && isWordEnd(line, next) {
		var end int
		n.after, end = wordAt(line, next)
		n.sized = isSizeUnit(line[next:end])
		n.noun = scan.IsLower(line[next]) || n.sized || n.after == tallyLabel && !scan.IsUpper(line[end-2]) || string(line[next:end]) == "OK"
	}
	return finding{start, n.end, r.classOf(&n)}
}

func isDotted(line []byte, at int) bool {
	return scan.At(line, at) == '.' && scan.IsDigit(scan.At(line, at-1)) && scan.IsDigit(scan.At(line, at+1))
}

func (r *reader) classOf(n *numeral) class {
	line, label, digits := r.line, n.before.meaning, n.whole-n.start
	switch after := line[n.end:]; {
	case hasPrefix(after, "%") || hasPrefix(after, " %"):
		if what, _ := wordAt(line, scan.Skip(line, n.end+1, func(c byte) bool { return c == ' ' || c == '%' })); label == loadLabel || what == loadLabel {
			return gauge
		}
		return word
	case r.hasTotal(n):
		return word
	case r.isNoise(n):
		return runID
	case !r.closely: // Nothing follows its changes.
		return word
	case n.end > n.whole:
		if label == tallyLabel {
			return name
		}
		return gauge
	case r.namesJob(n):
		return job
	case r.failing && digits >= 3 && !n.noun && !n.before.namesAmount() && !r.isCell(n), digits >= 4 && isAside(line, n):
		return serialUnlessRound(line[n.start:n.end])
	case r.isTally(n):
		return name
	}
	return gauge
}

// serialUnlessRound takes a number that is short, or in whole hundreds, for a count.
func serialUnlessRound(digits []byte) class {
	if len(digits) < 3 || hasSuffix(digits, "00") {
		return gauge
	}
	return serial
}

// namesJob tells "job 8812", "build #41" and "revision: 7" from "task 3" and "run: 12 failed".
func (r *reader) namesJob(n *numeral) bool {
	switch l := n.before; {
	case hasSuffix(r.line[:n.start], " *"): // as a web server numbers its connections
		return r.stamped()
	case l.meaning != thingLabel && l.meaning != jobLabel:
		return false
	case l.assigns:
		return !n.noun
	}
	return n.whole-n.start >= 3 || r.line[n.start-1] != ' '
}

// hasTotal knows the 3 of "3/8" and "3 of 8".
func (r *reader) hasTotal(n *numeral) bool {
	line := r.line
	if after := line[n.end:]; scan.At(after, 0) != '/' {
		return hasPrefix(after, " of ") || hasPrefix(after, " av ") || n.end == n.whole && hasPrefix(after, " / ") && scan.IsDigit(scan.At(after, 3))
	}
	total := scan.SkipDigits(line, n.end+1)
	return n.end == n.whole && total > n.end+1 && scan.At(line, total) != 'x' && scan.At(line, n.start-1) != '/'
}

// isCell reports whether a number stands free, with no word before it.
func (r *reader) isCell(n *numeral) bool {
	return n.before.meaning == noLabel && (n.start == 0 || strings.IndexByte(" \t|,", r.line[n.start-1]) >= 0)
}

// isAside knows a number that a bracket closes on, as in [4711] or (ticket 4711).
func isAside(line []byte, n *numeral) bool {
	opening, closing := scan.At(line, n.start-1), scan.At(line, n.end)
	return (closing == ')' || closing == ']') && (opening == '(' || opening == '[' || n.before.meaning != noLabel && !n.before.namesAmount())
}

// isNoise reports whether a number's label or place shows it to be a time or an id.
// Those may rise steadily, so how they change tells nothing.
func (r *reader) isNoise(n *numeral) bool {
	line, digits := r.line, n.whole-n.start
	switch {
	case r.processRow && n.after != tallyLabel, r.closely && isQuota(line), r.hasNoisyLabel(n),
		r.timeCell > 0 && bytes.Count(line[:n.start], []byte("|")) == r.timeCell:
		return true
	case r.failing && endsAddress(line, n): // A host may answer at another on each try.
		return true
	case n.end > n.whole:
		return isBareDuration(line, n) || r.isBareReading(n) || r.failing && breaksDownTime(line, n)
	case digits < 3:
		return r.failing && n.before.meaning == noLabel && !n.noun && isBesideRequest(line, n.start)
	}
	return isEphemeralPort(line, n.start, n.end) || isJobReport(line[:n.start]) || !n.noun && (r.failing && digits >= 13 || r.isUnexplained(n))
}

func (r *reader) hasNoisyLabel(n *numeral) bool {
	line, l, digits := r.line, n.before, n.whole-n.start
	switch l.meaning {
	case otherLabel:
		inSeconds := l.assigns && hasSuffix(line[:l.start+1], "_s") && !scan.IsLetter(line[l.start+1])
		return inSeconds || r.closely && !l.counts && keyBegins(line, l) == timeLabel
	case timeLabel:
		// In "took 30 rows" and "this time 3 failed", the label is not the number's.
		return !n.noun || l.assigns
	case runLabel:
		if r.failing {
			return digits >= 4 || digits >= 2 && !n.noun || scan.At(line, n.end) == ']'
		}
		// "sent request 1500" is a count; "req-1500" and "process 1500" are names.
		return digits >= 7 ||
			digits >= 4 && (line[n.start-1] != ' ' || scan.HasPrefixFold(line[l.start:], "process"))
	case thingLabel:
		return r.failing
	case loadLabel:
		return r.failing && l.assigns
	}
	return false
}

// isBareReading knows a clock's reading by its many decimals, when no word says what it is.
func (r *reader) isBareReading(n *numeral) bool {
	if n.sized || n.noun && (!r.failing || n.after != otherLabel) || r.isLabelled(n) || r.line[n.whole] != '.' {
		return false
	}
	decimals := n.end - n.whole - 1
	return r.failing && decimals >= 3 || decimals == 6 && n.start > 0 && r.isCell(n)
}

// isBesideRequest knows where an access log has its bare times: outside the quotes, on a line with "GET / HTTP/1.1".
func isBesideRequest(line []byte, at int) bool {
	const longest = 512
	version := bytes.Index(line[:min(len(line), longest)], []byte(" HTTP/"))
	return version > 0 && at < longest && bytes.Count(line[:version], []byte(`"`))%2 == 1 && bytes.Count(line[:at], []byte(`"`))%2 == 0
}

// isQuota knows the HTTP headers that count the very calls which are repeated.
func isQuota(line []byte) bool {
	return scan.HasPrefixFold(bytes.TrimLeft(line[:min(len(line), 16)], "< xX-"), "ratelimit-")
}

// isLabelled reports whether the word before a number says what it is.
func (r *reader) isLabelled(n *numeral) bool {
	line, l := r.line, n.before
	return l.meaning != noLabel && strings.IndexByte(" =:\"'", line[n.start-1]) >= 0 && (l.assigns || !isLevel(line, l.start))
}

// isTally reports whether a number is what was asked for, so that any change in it is news.
// In a failure that takes a word such as "errors"; elsewhere, a whole number in a sentence or a table will do.
func (r *reader) isTally(n *numeral) bool {
	switch {
	case n.before.meaning == tallyLabel || n.after == tallyLabel:
		return true
	case r.failing || n.sized || n.before.meaning == loadLabel || keyBegins(r.line, n.before) == loadLabel:
		return false
	}
	return !n.before.assigns || n.before.namesAmount() || n.before.meaning == noLabel
}

func isSizeUnit(word []byte) bool {
	switch len(word) {
	case 1:
		return strings.IndexByte("BkKMGT", word[0]) >= 0
	case 2, 3:
		return strings.IndexByte("kKmMgGT", word[0]) >= 0 && (string(word[1:]) == "iB" || len(word) == 2 && strings.IndexByte("Bbi", word[1]) >= 0)
	}
	return false
}

// endsAddress knows the 7 of 10.0.0.7:443.
func endsAddress(line []byte, n *numeral) bool {
	if scan.At(line, n.end) != ':' || !scan.IsDigit(scan.At(line, n.end+1)) {
		return false
	}
	at := n.start
	for range 3 {
		if !isDotted(line, at-1) {
			return false
		}
		at = scan.SkipBack(line, at-1, scan.IsDigit)
	}
	return true
}

// isEphemeralPort knows the ports that the system hands out.
func isEphemeralPort(line []byte, start, end int) bool {
	if end-start != 5 || string(line[start:end]) < "32768" || string(line[start:end]) > "65535" {
		return false
	}
	before, host := line[:start], scan.At(line, start-2)
	return hasSuffix(before, ":") && (scan.IsDigit(host) || host == ']' || host == ':') || hasSuffix(before, "localhost:") || hasSuffix(before, " port ")
}
