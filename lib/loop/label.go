package loop

import "nav-pilot/lib/scan"

// label is the last word of the name in front of a value, in lower case.
type label struct {
	letters [12]byte
	size    int
	start   int // where it begins in the line
}

func (l *label) word() []byte { return l.letters[len(l.letters)-l.size:] }

var joinsLabel = [256]bool{' ': true, '"': true, '\'': true, '\\': true, ':': true, '=': true, '#': true, '_': true, '-': true, '.': true, '[': true, '(': true, '>': true}

// labelBefore reads "id" from `"requestId": ` and "ms" from `elapsed_ms=`.
func labelBefore(line []byte, at int) (l label) {
	for limit := max(0, at-5); at > limit && joinsLabel[line[at-1]]; {
		at--
	}
	for at > 0 && l.size < len(l.letters) && scan.IsLetter(line[at-1]) {
		at--
		l.size++
		l.letters[len(l.letters)-l.size] = line[at] | 0x20
		if scan.IsUpper(line[at]) && (scan.IsLower(scan.At(line, at+1)) || scan.IsLower(scan.At(line, at-1))) {
			break
		}
	}
	l.start = at
	return l
}

// namesRequest reports whether the label says that an id is made for one try.
func namesRequest(l label) bool {
	switch string(l.word()) {
	case "request", "req", "trace", "span", "correlation", "corr", "ray", "ref", "reference", "session", "incident", "txn", "nonce", "rid":
		return true
	}
	return false
}

// namesRunID reports whether the label, with the word before it, names an id
// that is new on every run. A plain "id" names a thing, and a new thing is progress.
func namesRunID(line []byte, l label) bool {
	switch string(l.word()) {
	case "requestid", "reqid", "traceid", "spanid", "shellid", "sessionid", "traceparent", "nonce", "etag", "ray":
		return true
	case "id":
		owner := labelBefore(line, l.start)
		switch string(owner.word()) {
		case "shell", "process", "thread", "transaction", "call", "operation", "activity", "invocation", "execution",
			"error", "connection", "conn", "query", "support", "debug", "tracking", "host", "cf":
			return true
		}
		return namesRequest(owner) || hasPrefix(line, "<command ") || hasPrefix(line, ";; ") // dig's
	}
	return false
}

// afterLabel finds the value of a label that ends with the ":", "=" or ">" at line[at].
func afterLabel(line []byte, at int) finding {
	signal := finding{end: at + 1}
	last := at - 1
	for last > at-3 && last > 0 && (line[last] == '"' || line[last] == '\\' || line[last] == '\'') {
		last--
	}
	switch scan.At(line, last) {
	case '-':
		if hasPrefix(line[last:], "-:--:--") {
			return noise(0, len(line)) // curl's meter, with nothing to report but its speed
		}
	case 'D':
		if hasSuffix(line[:at], "[REDACTED") {
			// The tag looks random, but a new tag is a new value.
			return finding{end: scan.Skip(line, at, func(c byte) bool { return inName(c) || c == ':' })}
		}
		fallthrough
	case 'd', 't', 'e', 'g', 'y', 'Y':
		if !mayEndRunID(scan.At(line, last-1), line[last]) || !namesRunID(line, labelBefore(line, at)) {
			break
		}
		start := scan.Skip(line[:min(len(line), at+5)], at, func(c byte) bool { return joinsLabel[c] })
		return noise(at, scan.Skip(line, start, inID))
	}
	return signal
}

// mayEndRunID spares most labels a closer look.
func mayEndRunID(a, b byte) bool {
	switch string([]byte{a | 0x20, b | 0x20}) {
	case "id", "nt", "ce", "ag", "ay":
		return true
	}
	return false
}

// labelledNumber reports whether the label before a number makes it noise.
func labelledNumber(line []byte, start, end int) bool {
	if after := line[end:]; scan.At(after, 0) == '%' || hasPrefix(after, " of ") || scan.At(after, 0) == '/' && scan.IsDigit(scan.At(after, 1)) {
		return false
	}
	l := labelBefore(line, start)
	// In "took 30 rows" and "this time 3 failed", the label is not the number's.
	alone := scan.At(line, end) != ' ' || !scan.IsLetter(scan.At(line, end+1)) || scan.At(line, start-1) != ' ' || !scan.IsLetter(scan.At(line, start-2))
	switch string(l.word()) {
	case "pid", "ppid", "tid", "pgid", "goroutine", "seed", "pytest", "exec", "shell":
		return true
	case "thread", "conn", "transaction":
		return line[start-1] != ' ' || end-start >= 5
	case "elapsed", "duration", "latency", "uptime", "age", "took", "time", "timestamp", "ts", "runtime", "real", "sys", "rtt",
		"ms", "millis", "ns", "nanos", "us", "micros", "sec", "secs", "seconds":
		return alone
	case "after":
		owner := labelBefore(line, l.start)
		return string(owner.word()) == "retry" && alone
	case "process", "port":
		return end-start >= 4 && (l.size == len("process") || end-start == 5)
	case "id":
		return namesRunID(line, l)
	}
	// "request 1500" is a count; "req-1500" is a name.
	return end-start >= 4 && namesRequest(l) && (end-start >= 7 || line[start-1] != ' ')
}
