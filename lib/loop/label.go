package loop

import "nav-pilot/lib/scan"

// meaning is what a word says about the value beside it.
type meaning uint8

const (
	noLabel    meaning = iota
	otherLabel         // a word that is not in the table
	idLabel            // the value is made up for one run
	runLabel           // a thing that is new on each run, so a long number or an id of it is too
	thingLabel         // a plain "id": a new thing is progress
	jobLabel           // a thing that is either started again and again, or worked off
	timeLabel
	lagLabel   // a time that tells how far the work has come
	tallyLabel // what is counted is the point of asking
	placeLabel // how far into something the work has come
	loadLabel  // how busy the machine is
	levelLabel // of a line in a log
)

// meaningOf looks up a word in lower case.
func meaningOf(word []byte) meaning {
	switch string(word) {
	case "":
		return noLabel
	case "pid", "ppid", "tid", "pgid", "tgid", "lwp", "goroutine", "seed", "pytest", "exec", "nonce", "etag", "ray", "rid",
		"requestid", "reqid", "traceid", "spanid", "shellid", "sessionid", "traceparent":
		return idLabel
	case "request", "req", "trace", "span", "correlation", "corr", "ref", "reference", "session", "incident", "txn", "transaction",
		"shell", "process", "thread", "child", "worker", "node", "port", "connection", "conn", "call", "operation", "activity",
		"invocation", "execution", "query", "support", "debug", "tracking", "host":
		return runLabel
	case "job", "build", "run", "pipeline", "task", "deployment", "revision", "pool":
		return jobLabel
	case "id":
		return thingLabel
	case "time", "times", "timing", "timestamp", "ts", "elapsed", "duration", "dur", "latency", "uptime", "runtime", "age", "took", "rtt", "ttl", "waited",
		"wall", "real", "sys", "usr", "cusr", "csys", "ms", "millis", "ns", "nanos", "nsec", "usec", "us", "micros", "sec", "secs", "seconds":
		return timeLabel
	case "lag", "behind", "offset", "drift", "skew", "slow", "fast", "through", "watermark", "cursor":
		return lagLabel
	case "error", "errors", "failed", "failing", "failure", "failures", "problems", "issues", "warning", "warnings", "passed", "passing", "ok",
		"remaining", "left", "pending", "queued", "running", "active", "ready", "done", "completed", "count", "total", "depth", "progress", "percent", "of",
		"backlog", "loss", "accuracy", "coverage":
		return tallyLabel
	case "byte", "size", "length", "position", "pos", "written", "index", "line", "row", "record", "height", "block", "step", "seq", "sequence", "checkpoint":
		return placeLabel
	case "cpu", "mem", "memory", "rss", "heap", "load", "allocations", "allocs":
		return loadLabel
	case "info", "warn", "fatal", "notice", "critical", "log":
		return levelLabel
	}
	return otherLabel
}

// label is the word next to a value.
type label struct {
	meaning meaning
	start   int  // where it begins in the line
	assigns bool // ":", "=" or ">" stands between the two
	counts  bool // it has the ending of "rows" or "copied"
}

const longestLabel = 12

var joinsLabel = [256]bool{' ': true, '\t': true, '"': true, '\'': true, '\\': true, ':': true, '=': true, '#': true, '_': true, '-': true, '.': true, '[': true, '(': true, '>': true}

// labelBefore reads "ms" from `elapsed_ms=`, and an [idLabel] from `"requestId": `.
func labelBefore(line []byte, at int) label {
	l := wordEndingAt(line, at)
	if l.meaning == thingLabel {
		// "<command with id: 3>" is the client's word for a shell.
		owner := wordEndingAt(line, l.start)
		if owner.meaning == runLabel || scan.HasPrefixFold(line[owner.start:], "error") || hasPrefix(line, "<command ") {
			l.meaning = idLabel
		}
	}
	return l
}

func wordEndingAt(line []byte, at int) (l label) {
	for limit := max(0, at-5); at > limit && joinsLabel[line[at-1]]; at-- {
		l.assigns = l.assigns || line[at-1] == ':' || line[at-1] == '=' || line[at-1] == '>'
	}
	var lower [longestLabel]byte
	first := len(lower)
	for at > 0 && first > 0 && scan.IsLetter(line[at-1]) {
		at, first = at-1, first-1
		lower[first] = line[at] | 0x20
		if scan.IsUpper(line[at]) && (scan.IsLower(scan.At(line, at+1)) || scan.IsLower(scan.At(line, at-1))) {
			break
		}
	}
	if first < len(lower) && isEscape(line, at) {
		at, first = at+1, first+1
	}
	l.meaning, l.start = meaningOf(lower[first:]), at
	l.counts = len(lower)-first > 3 && (hasSuffix(lower[:], "s") || hasSuffix(lower[:], "ed"))
	return l
}

// keyBegins returns the meaning of the word before a label in the same key, as in time_connect and heapUsed.
func keyBegins(line []byte, l label) meaning {
	if !l.assigns || scan.At(line, l.start-1) == ' ' {
		return noLabel
	}
	first := wordEndingAt(line, l.start)
	if word := line[first.start:]; l.meaning == otherLabel && (scan.HasPrefixFold(word, "retry") || scan.HasPrefixFold(word, "expire")) {
		return timeLabel // Retry-After, expires_in
	}
	return first.meaning
}

// namesAmount reports whether the label says that a number is how much, or how far.
func (l label) namesAmount() bool {
	return l.meaning == tallyLabel || l.meaning == placeLabel || l.meaning == lagLabel || l.meaning == otherLabel && l.counts
}

// wordAt returns the meaning of the word that begins at line[at], and its end.
func wordAt(line []byte, at int) (m meaning, end int) {
	var lower [longestLabel]byte
	for end = at; end-at < len(lower) && scan.IsLetter(scan.At(line, end)); end++ {
		lower[end-at] = line[end] | 0x20
	}
	return meaningOf(lower[:end-at]), end
}

// measuresLag reports whether a time is said to be how far behind something is, or how far it has come.
func measuresLag(line []byte, time finding) bool {
	after, _ := wordAt(line, time.end+1)
	before := labelBefore(line, time.start)
	return before.meaning == lagLabel || after == lagLabel && scan.At(line, time.end) == ' ' && isWordEnd(line, time.end+1) ||
		hasSuffix(line[:time.start], "up to ")
}

// isWordEnd reports whether the word at line[at] stands alone: it is not a key, nor part of a path.
func isWordEnd(line []byte, at int) bool {
	end := scan.Skip(line, at, scan.IsLetter)
	switch scan.At(line, end) {
	case '=', ':', '_':
		return false
	case '.', '/':
		return !scan.IsLetter(scan.At(line, end+1))
	}
	return true
}
