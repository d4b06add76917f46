package loop

import (
	"bytes"
	"time"

	"nav-pilot/lib/scan"
)

// class says what a change in a part of a result means.
type class uint8

const (
	word   class = iota // progress
	name                // progress, unless its place mostly holds a runID
	gauge               // progress, unless it comes back to a value
	serial              // a gauge, but noise if it always changes by more than one, as process ids do
	job                 // a gauge, but noise amid failures: the number of a job that is started anew
	runID               // noise: made up for one run
	clock               // noise that may also come and go: a time, a duration or a speed
)

func (c class) isNumber() bool { return c >= gauge && c < runID }

// finding is a stretch of a line. It holds no space unless it is noise or a time.
type finding struct {
	start, end int
	class      class
}

// reader classes the words and numbers of a result, a line at a time.
type reader struct {
	now       time.Time // when the call ended
	closely   bool      // every word is read, not only those with digits
	failing   bool      // the result is a failure, so a number must do more to count
	brief     bool      // the result is a line or two, so a commit in it is the news
	processes bool      // the command lists processes
	pidTable  bool      // a heading has named a column of process ids
	timeCell  int       // in a table drawn with bars, the number of bars before a column of times, or 0

	line       []byte
	settled    int  // where the last noise ended
	processRow bool // the line's numbers are about a process
}

func (r *reader) begin(line []byte) {
	r.line, r.settled = line, 0
	r.processRow = (r.processes || r.pidTable) && isProcessRow(line)
	r.pidTable = r.pidTable && r.processRow || isProcessHeading(line)
	if r.closely {
		r.timeCell = timeColumn(line, r.timeCell)
	}
}

// readAt classes the word that line[at] is in. The finding ends after that byte.
func (r *reader) readAt(at int) finding {
	line := r.line
	start, digits := at, scan.SkipDigits(line, at)
	for start > r.settled && scan.IsLetter(line[start-1]) {
		start--
	}
	if isEscape(line, start) {
		if start++; start > at {
			return finding{at, start, word}
		}
	}
	if isUUID(line[start:]) {
		return r.spread(start, start+uuidSize)
	}
	numeric := start == at && digits > at
	// An id may begin like a time, as 123d:5f0c does.
	if numeric && (!r.closely || labelBefore(line, start).meaning != idLabel) {
		if found := r.timeAt(start, digits); found.end > 0 {
			return found
		}
	}
	return r.value(start, digits, scan.Skip(line, digits, scan.IsAlnum), numeric)
}

// value classes the word line[start:end], which is no time. If it is numeric, its first digits end at line[digits].
func (r *reader) value(start, digits, end int, numeric bool) finding {
	line := r.line
	switch scan.At(line, start-1) {
	case ':':
		if scan.At(line, end) == ']' && bytes.Contains(line[max(start-64, 0):start], []byte("[REDACTED:")) {
			return finding{start, end, word} // The tag looks random, but a new tag is a new value.
		}
	case '/', '-', '_', '.':
		if found := r.tempName(start); found.end > 0 {
			return found
		}
	}
	before := labelBefore(line, start)
	if before.meaning == idLabel || before.meaning == runLabel && r.failing && line[start-1] == '#' {
		if stop := scan.Skip(line[:min(len(line), end+longestID)], end, inID); before.assigns || !isPlain(line[start:end]) || scan.Has(line[end:stop], scan.IsDigit) {
			return finding{start, stop, runID}
		}
	}
	if stop := isoDuration(line, start); stop > 0 {
		return finding{start, stop, clock}
	}
	if numeric && (end == digits || isSizeUnit(line[digits:end])) {
		return r.number(start, digits, before)
	}
	return r.token(start, end, before)
}

// timeAt finds the point in time or the duration that begins with the digits line[start:end], if any.
func (r *reader) timeAt(start, end int) finding {
	line := r.line
	found := timestamp(line, start, end)
	isDuration := found.end == 0
	if isDuration {
		if stop := presentTime(line, start, end, r.now); stop > 0 && r.closely {
			return finding{start, stop, runID}
		}
		if found = (finding{start, duration(line, skipSpread(line, skipFraction(line, end))), clock}); found.end == 0 {
			return finding{}
		}
	}
	switch {
	case !r.closely:
	case isDuration && measuresLag(line, found):
		return finding{start, skipFraction(line, end), gauge}
	case !isDuration && (measuresLag(line, found) || isOnTheHour(line[start:found.end], r.now)):
		return finding{start, found.end, word}
	}
	// Test runners leave out "(0 ms)" altogether.
	if scan.At(line, found.start-1) == '(' && scan.At(line, found.end) == ')' {
		found.start, found.end = found.start-1, found.end+1
	}
	return found
}

// isEscape reports whether line[at] is the letter of a \n or \t, as text inside JSON has them.
func isEscape(line []byte, at int) bool {
	return at > 0 && line[at-1] == '\\' && (line[at] == 'n' || line[at] == 't')
}

const longestID = 256

func inID(c byte) bool { return scan.InName(c) || scan.IsBase64(c) || c == ':' || c == '=' }

// skipFraction skips the ".25" or ",25" at line[at], if there is one.
func skipFraction(line []byte, at int) int {
	if mark := scan.At(line, at); (mark == '.' || mark == ',') && scan.IsDigit(scan.At(line, at+1)) {
		// In 18.12ab34cd, an id follows.
		if end := scan.SkipDigits(line, at+1); !scan.IsHex(scan.At(line, end)) || scan.Skip(line, end, scan.IsHex) < at+7 {
			return end
		}
	}
	return at
}

func hasPrefix(b []byte, prefix string) bool {
	return len(b) >= len(prefix) && string(b[:len(prefix)]) == prefix
}

func hasSuffix(b []byte, suffix string) bool {
	return len(b) >= len(suffix) && string(b[len(b)-len(suffix):]) == suffix
}
