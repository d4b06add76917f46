package loop

import (
	"bytes"

	"github.com/cespare/xxhash/v2"

	"nav-pilot/lib/scan"
)

// lastLine returns the line where a client puts a command's status, or nil if it is too long for one.
func lastLine(text *scan.Text) (last *scan.Line) {
	const longest = 512
	tail := &scan.Text{Raw: text.Raw[max(len(text.Raw)-longest, 0):], Encoding: text.Encoding}
	for line := range tail.Lines() {
		last = line
	}
	if last == nil || last.Start() == 0 && len(text.Raw) > longest {
		return nil
	}
	return last
}

// readStatus reads a line such as "<shellId: 5 completed with exit code 1>".
func (d *digester) readStatus(line []byte) {
	if scan.At(line, 0) != '<' {
		return
	}
	if _, rest, ok := bytes.Cut(line, []byte("shellId: ")); ok {
		d.shell = xxhash.Sum64(rest[:scan.Skip(rest, 0, scan.InName)])
	}
	_, code, ok := bytes.Cut(line, []byte("exit code "))
	d.exited = ok && scan.At(code, 0) != '0'
}

// reportsError finds the failure that a pipe, a log or an HTTP client hides from the exit code.
func reportsError(text *scan.Text) bool {
	for line := range text.Lines() {
		if hasServerError(line.Text) {
			return true
		}
		for at := 0; at < len(line.Text); at++ {
			if !scan.IsLetter(line.Text[at]) {
				continue
			}
			// A word, or a hump of one, such as the Error of TypeError.
			end := max(scan.Skip(line.Text, at+1, scan.IsLower), scan.Skip(line.Text, at, scan.IsUpper))
			if namesFailure(line.Text[at:end]) && !isNone(line.Text, at, end) {
				return true
			}
			at = end - 1
		}
	}
	return false
}

// hasServerError knows a status of 500 to 504 in an answer's first line or an access log.
func hasServerError(line []byte) bool {
	if !bytes.Contains(line, []byte("HTTP/")) {
		return false
	}
	for word := range bytes.FieldsSeq(line) {
		if len(word) == 3 && "500" <= string(word) && string(word) <= "504" {
			return true
		}
	}
	return false
}

func namesFailure(word []byte) bool {
	var lower [longestLabel]byte
	for i, c := range word[:min(len(word), len(lower))] {
		lower[i] = c | 0x20
	}
	switch string(lower[:min(len(word), len(lower))]) {
	case "error", "err", "fail", "failed", "failure", "fatal", "emerg", "exception", "panic", "traceback", "refused", "denied",
		"sigsegv", "sigabrt", "nxdomain", "servfail", "feil", "feilet":
		return true
	}
	return false
}

// isNone reports whether the word line[start:end] is denied: 0 failed, failed=0, "error": null.
func isNone(line []byte, start, end int) bool {
	value := bytes.TrimLeft(line[end:min(len(line), end+16)], `"':= `)
	return hasSuffix(line[:start], "0 ") && !scan.IsDigit(scan.At(line, start-3)) ||
		scan.At(value, 0) == '0' && !scan.IsAlnum(scan.At(value, 1)) ||
		hasPrefix(value, "null") || hasPrefix(value, "false") || hasPrefix(value, "None") || hasPrefix(line[end:], `":""`) || hasPrefix(line[end:], `": ""`)
}
