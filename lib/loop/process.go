package loop

import (
	"bytes"

	"nav-pilot/lib/scan"
)

// A table's header is no longer than this.
const maxHeader = 120

// withoutPID returns what follows the process id in a row from ps, lsof or
// pgrep, and any other line as it is.
func (d *digester) withoutPID(line []byte) []byte {
	if d.pidColumn > 0 {
		start, end := field(line, d.pidColumn)
		if end > start && skipDigits(line, start) == end {
			end, _ = usageFields(line, end)
			return line[end:]
		}
		d.pidColumn = 0
	}
	if end := skipDigits(line, 0); d.bareNoise && end > 0 && (end == len(line) || line[end] == ' ') {
		return line[end:]
	}
	if port := skipDigits(line, 0); d.bareNoise && hasPrefix(line[port:], "/tcp:") {
		return line[:port]
	}
	if len(line) <= maxHeader && scan.IsUpper(scan.At(line, len(line)-1)) {
		for column := 1; column <= 3; column++ {
			if start, end := field(line, column); string(line[start:end]) == "PID" {
				d.pidColumn = column
			}
		}
	}
	return line
}

// field locates a line's nth field, from 1.
func field(line []byte, n int) (start, end int) {
	for range n {
		start = scan.Skip(line, end, scan.IsBlank)
		end = scan.Skip(line, start, func(c byte) bool { return !scan.IsBlank(c) })
	}
	return start, end
}

// usageFields skips the " 0.3  1.2  22040  5120" that follows the process id in `ps aux`.
func usageFields(line []byte, from int) (end int, ok bool) {
	end = from
	for _, decimal := range [...]bool{true, true, false, false} {
		start := scan.Skip(line, end, scan.IsBlank)
		if end = skipDigits(line, start); end == start || decimal != (scan.At(line, end) == '.') {
			return from, false
		}
		if decimal {
			end = skipDigits(line, end+1)
		}
	}
	return end, true
}

// processID returns the end of the process id that begins with the number
// line[start:end], or 0. It knows an id by the marks around it.
func processID(line []byte, start, end int) int {
	if end-start < 2 || end-start > 7 {
		return 0
	}
	if stop := processIDInLog(line, start, end); stop > 0 {
		return stop
	}
	before, after := line[:start], line[end:]
	switch scan.At(after, 0) {
	case ']': // sshd[812]:, and [812] FATAL from PostgreSQL
		level := start > 1 && scan.IsUpper(scan.At(after, 2)) && scan.IsUpper(scan.At(after, 3))
		if scan.At(before, start-1) == '[' && (level || scan.At(after, 1) == ':') {
			return end
		}
	case '=': // ==812== from valgrind and the sanitizers
		if hasSuffix(before, "==") && hasPrefix(after, "==") {
			return end
		}
	case '#': // 812#812: from nginx
		if thread := skipDigits(line, end+1); thread > end+1 && scan.At(line, thread) == ':' {
			return thread
		}
	case ')': // (node:812), and thread 'main' (812)
		if hasSuffix(before, "(node:") || hasSuffix(before, "' (") {
			return end
		}
	case '.': // <0.812.0> from Erlang and Elixir
		if hasSuffix(before, "<0.") && hasPrefix(after, ".0>") {
			return end
		}
	case ' ':
		return processIDInRow(line, start, end)
	case 0: // [1] 812 from a shell
		if start == len("[1] ") && line[0] == '[' && line[2] == ']' {
			return end
		}
	}
	return 0
}

// A log line has its time and its process id within so many bytes.
const logPrefix = 80

// processIDInLog takes a number for an id if it stands beside a log line's time, with marks
// around it and no word that says what it counts: [812], app[812:830], #812], 812:M, "812 830 E".
func processIDInLog(line []byte, start, end int) int {
	if end-start < 3 || end > logPrefix {
		return 0
	}
	opening, stop := scan.At(line, start-1), end
	for scan.At(line, stop) == ':' && scan.IsDigit(scan.At(line, stop+1)) {
		stop = skipDigits(line, stop+1)
	}
	closing := scan.At(line, stop)
	switch {
	case (opening == '[' || opening == '#') && closing == ']', opening == '<' && closing == '>':
	case opening == '(' && closing == ')' && scan.IsLetter(scan.At(line, start-2)):
	case start == 0 && closing == ':' && isLevel(line, stop+1):
	case hasSuffix(line[:start], "[ ") && hasPrefix(line[stop:], " ]"):
	case opening == ' ' && closing == ' ':
		stop = skipDigits(line, scan.Skip(line, stop, scan.IsBlank))
		if scan.At(line, stop) != ' ' || !isLevel(line, stop+1) || !scan.IsDigit(scan.At(line, scan.SkipBack(line, start, scan.IsBlank)-1)) {
			return 0
		}
	default:
		return 0
	}
	if !hasTimeOfDay(line[:min(len(line), logPrefix)]) {
		return 0
	}
	return stop
}

// isLevel reports whether line[at] is a capital on its own, as logs abbreviate a level or a role.
func isLevel(line []byte, at int) bool {
	return scan.IsUpper(scan.At(line, at)) && scan.At(line, at+1) == ' '
}

func hasTimeOfDay(line []byte) bool {
	for at, c := range line {
		if c == ':' && at >= 2 {
			if _, fields := timeOfDay(line, at-2, ':'); fields == 3 {
				return true
			}
		}
	}
	return false
}

func processIDInRow(line []byte, start, end int) int {
	// Kubernetes tools log "E0102 19:42:37.000000     812 main.go:5]".
	if start <= len("E0102 19:42:37.000000      ") && len(line) > 21 && scan.IsUpper(line[0]) && line[8] == ':' && line[14] == '.' {
		return end
	}
	if start == len("[Nest] ") && hasPrefix(line, "[Nest] ") {
		return end
	}
	next := scan.Skip(line, end, scan.IsBlank)
	switch after := line[next:]; scan.At(after, 0) {
	case '-', 'K', 'S', 'A', 'T':
		for _, word := range [...]string{"--- [", "Killed", "Segmentation", "Abort", "Terminated"} {
			if bytes.HasPrefix(after, []byte(word)) {
				return end
			}
		}
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		if start > 24 {
			return 0
		}
		if usage, ok := usageFields(line, end); ok {
			return usage
		}
		// "812 790 0 19:42 pts/0" from `ps -ef`
		if from, to := field(after[:min(len(after), 40)], 4); hasPrefix(after[from:to], "pts/") || string(after[from:to]) == "?" {
			return next + from
		}
	}
	return 0
}
