package loop

import (
	"bytes"
	"strings"

	"nav-pilot/lib/scan"
)

// A log line has its time and its process id within so many bytes, and a table's heading is no longer.
const linePrefix = 120

// isUnexplained reports whether a whole number that counts no noun stands where programs put
// their process id: in brackets or before the message, in a failure or in a line of a log.
func (r *reader) isUnexplained(n *numeral) bool {
	line := r.line
	opening, closing := scan.At(line, n.start-1), scan.At(line, n.end)
	if opening == ',' && n.end-n.start == 3 {
		return false
	}
	if opening == ' ' && scan.At(line, n.start-2) == '[' {
		opening = '['
	}
	switch {
	case opening == '[' && hasPrefix(line[n.end:], "]:"), opening == '=' && closing == '=':
		return true
	case r.isLabelled(n), n.before.meaning != noLabel && (opening == '-' || opening == '_'):
		return false
	case strings.IndexByte("[(<#", opening) >= 0 || strings.IndexByte("])>#", closing) >= 0 || opening == ':' && closing == ':':
		// "done (812)" may be a count, while "app(812)" and "[812]" are hardly that.
		isCount := opening == '(' && scan.At(line, n.start-2) == ' ' || closing == ' ' && scan.At(line, n.end+1) != ']'
		return r.failing || !isCount && n.end < linePrefix && r.stamped()
	}
	// The first word after it, past marks and a thread's id.
	near := line[:min(len(line), n.end+32)]
	text := scan.Skip(near, n.end, func(c byte) bool { return !scan.IsLetter(c) })
	if r.failing {
		return text < len(near) || n.end-n.start >= 4 && opening != ' ' && opening != 0 && opening != '\t' && opening != '|'
	}
	return n.end < linePrefix && (isLevel(line, n.before.start) && text > n.end+1 || isLevel(line, text)) && r.stamped()
}

// isJobReport knows what a shell writes before the id of a job or a crash: "[1]+ " or "sh: line 6: ".
func isJobReport(before []byte) bool {
	if len(before) > linePrefix || !hasSuffix(before, " ") {
		return false
	}
	before = bytes.TrimRight(before, " +-")
	return len(before) == len("[1]") && before[0] == '[' && before[2] == ']' ||
		hasSuffix(before, ":") && hasSuffix(before[:scan.SkipBack(before, len(before)-1, scan.IsDigit)], ": line ")
}

// isLevel reports whether a log's level, in capitals or as one capital, begins at line[at].
func isLevel(line []byte, at int) bool {
	m, end := wordAt(line, at)
	return end > at && scan.IsUpper(line[end-1]) &&
		(m == levelLabel || end == at+1 && scan.At(line, end) == ' ' || hasPrefix(line[at:], "ERROR") || hasPrefix(line[at:], "WARNING") || hasPrefix(line[at:], "DEBUG"))
}

// stamped reports whether the line begins as a log's does, with a time of day.
func (r *reader) stamped() bool {
	line := r.line[:min(len(r.line), linePrefix)]
	for at, c := range line {
		if c == ':' && at >= 2 {
			if _, fields := timeOfDay(line, at-2, ':'); fields == 3 {
				return true
			}
		}
	}
	return false
}

// isProcessHeading knows the first line from ps, top and lsof.
func isProcessHeading(line []byte) bool {
	return len(line) <= linePrefix && scan.IsUpper(scan.At(line, len(line)-1)) && bytes.Contains(line, []byte("PID "))
}

// isProcessRow reports whether a line of a process list has a number as one of its first two fields,
// or has one before a program's name, as in 812/node.
func isProcessRow(line []byte) bool {
	column := 0
	for field := range bytes.FieldsSeq(line[:min(len(line), linePrefix)]) {
		column++
		digits := scan.SkipDigits(field, 0)
		if digits > 1 && (digits == len(field) && column <= 2 || scan.At(field, digits) == '/' && scan.IsLetter(scan.At(field, digits+1))) {
			return true
		}
	}
	return false
}
