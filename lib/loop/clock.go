package loop

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/scan"
)

// Spans, in seconds.
const (
	hour    = 3600
	justNow = 120
)

// timestamp finds the point in time that begins with the digits line[start:end].
// A date without a time is not noise: it stands still unless something moves it.
func timestamp(line []byte, start, end int) finding {
	if end-start >= 4 && line[start] == '2' && line[start+1] == '0' {
		if stop := yearFirst(line, start); stop > 0 {
			return finding{weekdayBefore(line, start), stop, clock}
		}
	}
	if end-start > 4 {
		return unixTime(line, start, end)
	}
	if scan.At(line, end) == ':' {
		if stop, fields := timeOfDay(line, start, ':'); fields == 3 || fields == 2 && standsAlone(line, start, stop) {
			return finding{start, stop, clock}
		}
		return finding{}
	}
	from, stop := date(line, start, end)
	if stop == 0 {
		return finding{}
	}
	for limit := stop + 2; stop < limit && strings.IndexByte("T ,_:-/", scan.At(line, stop)) >= 0; {
		stop++
	}
	if hasPrefix(line[stop:], "at ") || hasPrefix(line[stop:], "kl. ") {
		stop = scan.Skip(line, stop+len("at "), scan.IsBlank)
	}
	// File names have other marks between the hours and the minutes.
	if mark := scan.At(line, scan.SkipDigits(line, stop)); strings.IndexByte(":._-", mark) >= 0 {
		stop, fields := timeOfDay(line, stop, mark)
		if fields == 3 || fields == 2 && mark == ':' {
			return finding{weekdayBefore(line, from), stop, clock}
		}
	}
	return finding{}
}

// standsAlone tells 12:34 from main.go:12:34 and 10.0.0.12:34.
func standsAlone(line []byte, start, end int) bool {
	return scan.At(line, start-1) != ':' && !isDotted(line, start-1) && scan.At(line, end) != ':'
}

// timeOfDay skips 9:41, 09:41:07.250 or 9:41:07 PM, and counts the fields.
func timeOfDay(line []byte, start int, mark byte) (end, fields int) {
	if end = scan.SkipDigits(line, start); end == start || end-start > 2 {
		return 0, 0
	}
	for fields = 1; fields < 3 && scan.At(line, end) == mark && scan.SkipDigits(line, end+1) == end+3; fields++ {
		end += 3
	}
	if next := scan.At(line, end); (next == '.' || fields == 3 && (next == ',' || next == mark)) && scan.IsDigit(scan.At(line, end+1)) {
		end = scan.SkipDigits(line, end+1)
	}
	if scan.At(line, end) == 'Z' {
		end++
	} else if hasPrefix(line[end:], " AM") || hasPrefix(line[end:], " PM") {
		end += len(" AM")
	}
	return end, fields
}

// date locates the date around the digits line[start:end]: 2027-01-02, 2.1.2027,
// 02/Jan/2027, 2 January 2027, Jan 2 or Jan 2, 2027. Its end is 0 if there is none.
func date(line []byte, start, end int) (from, stop int) {
	mark, next := scan.At(line, end), scan.At(line, end+1)
	if mark == '-' || mark == '/' || mark == '.' || mark == ' ' && end-start <= 2 && scan.IsUpper(next) {
		middle := scan.Skip(line[:min(len(line), end+11)], end+1, scan.IsAlnum)
		if scan.At(line, middle) == mark && (middle-end <= 3 && scan.IsDigit(next) || isMonth(line[end+1:middle])) {
			if stop = scan.SkipDigits(line, middle+1); stop-middle == 5 || mark != ' ' && stop > middle+1 {
				return start, stop
			}
		}
	}
	if end-start > 2 || mark != ' ' && mark != ',' || !scan.IsDigit(next) && !scan.IsDigit(scan.At(line, end+2)) {
		return 0, 0
	}
	if from = wordBefore(line, start); !isMonth(line[from:start]) {
		return 0, 0
	}
	if mark == ',' && scan.SkipDigits(line, end+2) == end+len(", 2027") {
		end += len(", 2027")
	}
	return from, end
}

func wordBefore(line []byte, at int) int {
	for limit := max(0, at-2); at > limit && (line[at-1] == ' ' || line[at-1] == ','); {
		at--
	}
	return scan.SkipBack(line, at, scan.IsLetter)
}

func isMonth(word []byte) bool {
	switch string(word[:min(len(word), 3)]) {
	case "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec":
		return true
	}
	return false
}

func weekdayBefore(line []byte, at int) int {
	from := wordBefore(line, at)
	switch string(line[from:min(at, from+3)]) {
	case "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun":
		return from
	}
	return at
}

// yearFirst returns the end of a date and time that begins with its year, or 0. Any marks may part the
// fields, or none: 2027-01-02T19:42:37.250, 20270102-194237, 2027-01-02/19-42-37, (2027, 1, 2, 19, 42).
func yearFirst(line []byte, start int) (end int) {
	const toDay, toSecond = len("20270102"), len("20270102194237")
	digits := 0
	for at := start; ; {
		end = scan.SkipDigits(line, at)
		digits += max(end-at, 2)
		if at = end + 1; scan.At(line, start-1) == '(' && hasPrefix(line[end:], ", ") {
			at++
		}
		if !scan.IsDigit(scan.At(line, at)) {
			break
		}
		if next := scan.At(line, scan.SkipDigits(line, at)); digits >= toSecond && scan.IsLetter(next) && next != 'Z' {
			break
		}
		mark := line[end]
		isTime := mark == ' ' && digits == toDay && (scan.At(line, at+2) == ':' || scan.At(line, at+2) == scan.At(line, at+5) && scan.IsDigit(scan.At(line, at+6)))
		if !isTime && mark != '-' && mark != ':' && mark != '.' && mark != '_' && mark != ',' && (digits >= toSecond || mark != 'T' && mark != '/') ||
			mark == ',' && at == end+1 && digits != toSecond {
			break
		}
	}
	if scan.At(line, end) == 'Z' {
		end++
	}
	if digits < toSecond || scan.IsLetter(scan.At(line, end)) {
		return 0
	}
	if hasPrefix(line[end:], " AM") || hasPrefix(line[end:], " PM") {
		end += len(" AM")
	}
	return end
}

// unixTime knows Unix time, from seconds to nanoseconds.
func unixTime(line []byte, start, end int) finding {
	if size := end - start; size < 10 || size > 19 || size%3 != 1 || line[start] != '1' || line[start+1] < '6' ||
		scan.IsLetter(scan.At(line, end)) || isAmount(line, start, end) {
		return finding{}
	}
	if stop := scan.SkipDigits(line, end+1); isDotted(line, end) && !isDotted(line, start-1) && !isDotted(line, stop) {
		end = stop
	}
	return finding{start, end, runID}
}

// presentTime returns the end of _194237, 19.42.37 or 19-42-37 if that was the time in some zone
// within the last two minutes, or 0. The form alone would not tell it from a count or a version.
func presentTime(line []byte, start, end int, now time.Time) int {
	stride := 2
	if mark := scan.At(line, end); end-start == 2 && !scan.IsAlnum(mark) && mark != ' ' && scan.At(line, end+3) == mark && scan.SkipDigits(line, end+1) == end+3 && scan.SkipDigits(line, end+4) == end+6 {
		stride, end = 3, end+6
	} else if end-start != 6 || scan.IsLetter(mark) || start == 0 || line[start-1] == ' ' {
		return 0
	}
	field := func(n int) int { return int(line[start+n*stride]-'0')*10 + int(line[start+n*stride+1]-'0') }
	if ago := (int(now.Unix()%hour) - field(1)*60 - field(2) + hour) % hour; field(0) > 23 || field(1) > 59 || field(2) > 59 || ago < 0 || ago > justNow {
		return 0
	}
	return skipFraction(line, end)
}

// isOnTheHour knows a date and a whole hour that the clock did not give. It names a slice of data.
func isOnTheHour(stamp []byte, now time.Time) bool {
	return len(stamp) >= len("2027-01-02T19:00:00") && hasSuffix(bytes.TrimSuffix(stamp, []byte("Z")), ":00:00") && now.Unix()%hour > justNow
}

// isAmount tells 1.7 billion bytes from a time.
func isAmount(line []byte, start, end int) bool {
	if l := labelBefore(line, start); l.namesAmount() && (!l.counts || countsBytes(line[l.start:])) {
		return true
	}
	after := line[end:]
	return end-start == len(line) && len(line) == len("1700000000") || scan.HasPrefixFold(after, " bytes") || hasPrefix(after, " of ") || scan.At(after, 0) == '/' || scan.At(after, 0) == '\t' ||
		scan.At(after, 0) == ' ' && isMonth(after[1:])
}

// countsBytes tells "copied" from "created" and "expires", which a time follows.
func countsBytes(label []byte) bool {
	return slices.ContainsFunc([]string{"bytes", "copied", "downloaded", "uploaded", "transferred"}, func(word string) bool { return scan.HasPrefixFold(label, word) })
}
