package loop

import (
	"strings"

	"nav-pilot/lib/scan"
)

// timestamp finds the point in time that begins with the digits line[start:end].
// A date without a time is not noise: it stands still unless something moves it.
func timestamp(line []byte, start, end int) finding {
	if end-start >= 8 {
		return packedTime(line, start, end)
	}
	if end-start > 4 {
		return finding{}
	}
	if scan.At(line, end) == ':' {
		if stop, fields := timeOfDay(line, start, ':'); fields == 3 || fields == 2 && standsAlone(line, start, stop) {
			return noise(start, stop)
		}
		return finding{}
	}
	// Most logs write 2027-01-02T19:42:37, so that form gets a short cut.
	if iso := line[start:]; len(iso) >= 19 && iso[4] == '-' && iso[7] == '-' && iso[10] == 'T' && iso[13] == ':' {
		if stop, fields := timeOfDay(line, start+11, ':'); fields > 1 {
			return noise(start, stop)
		}
	}
	from, stop := date(line, start, end)
	if stop == 0 {
		return finding{}
	}
	for limit := stop + 2; stop < limit && strings.IndexByte("T ,_:-", scan.At(line, stop)) >= 0; {
		stop++
	}
	if hasPrefix(line[stop:], "at ") || hasPrefix(line[stop:], "kl. ") {
		stop = scan.Skip(line, stop+len("at "), scan.IsBlank)
	}
	if packed := skipDigits(line, stop); packed == stop+len("194237") && line[stop-1] == 'T' {
		if scan.At(line, packed) == '.' {
			packed = skipDigits(line, packed+1)
		}
		return noise(from, packed)
	}
	// File names have other marks between the hours and the minutes.
	if mark := scan.At(line, skipDigits(line, stop)); strings.IndexByte(":._-", mark) >= 0 {
		stop, fields := timeOfDay(line, stop, mark)
		if fields == 2 && scan.At(line, stop) == mark && scan.IsDigit(scan.At(line, stop+1)) {
			stop, fields = skipDigits(line, stop+1), 3 // seconds and their fraction in one
		}
		if fields == 3 || fields == 2 && mark == ':' {
			return noise(weekdayBefore(line, from), stop)
		}
	}
	return finding{}
}

// standsAlone tells 12:34 from main.go:12:34.
func standsAlone(line []byte, start, end int) bool {
	return scan.At(line, start-1) != ':' && scan.At(line, end) != ':'
}

// timeOfDay skips 9:41, 09:41:07.250 or 9:41:07 PM, and counts the fields.
func timeOfDay(line []byte, start int, mark byte) (end, fields int) {
	if end = skipDigits(line, start); end == start || end-start > 2 {
		return 0, 0
	}
	for fields = 1; fields < 3 && scan.At(line, end) == mark && skipDigits(line, end+1) == end+3; fields++ {
		end += 3
	}
	if next := scan.At(line, end); (next == '.' || fields == 3 && (next == ',' || next == mark)) && scan.IsDigit(scan.At(line, end+1)) {
		end = skipDigits(line, end+1)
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
			if stop = skipDigits(line, middle+1); stop-middle == 5 || mark != ' ' && stop > middle+1 {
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
	if mark == ',' && skipDigits(line, end+2) == end+len(", 2027") {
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

// packedTime finds 20270102-194237, 20270102194237, and Unix time from seconds to nanoseconds.
func packedTime(line []byte, start, end int) finding {
	digits, after := line[start:end], line[end:]
	switch size := len(digits); {
	case size == 8 && hasPrefix(digits, "20") && strings.IndexByte("T-_.", scan.At(after, 0)) >= 0 && skipDigits(after, 1) == 7:
		if end += 7; scan.At(line, end) == '_' && skipDigits(line, end+1) > end+4 {
			end = scan.Skip(line, end, inName) // a query's id, which begins with its time
		}
		return noise(start, end)
	case scan.IsLetter(scan.At(after, 0)):
	case (size == 14 || size == 17) && hasPrefix(digits, "20"):
		return noise(start, end)
	case size >= 10 && size <= 19 && size%3 == 1 && digits[0] == '1' && digits[1] >= '6' && !isAmount(line, start, end):
		if hasPrefix(after, "-copilot-tool-output-") {
			return noise(start, scan.Skip(line, end, inName))
		}
		if scan.At(after, 0) == '.' {
			end = skipDigits(line, end+1)
		}
		return noise(start, end)
	}
	return finding{}
}

// isAmount tells 1.7 billion bytes from a time.
func isAmount(line []byte, start, end int) bool {
	l := labelBefore(line, start)
	switch string(l.word()) {
	case "bytes", "size", "offset", "length", "count", "total", "position", "written", "copied", "downloaded", "transferred":
		return true
	}
	after := line[end:]
	return end-start == len(line) && len(line) == len("1700000000") || scan.HasPrefixFold(after, " bytes") || hasPrefix(after, " of ") || scan.At(after, 0) == '/' || scan.At(after, 0) == '\t' ||
		scan.At(after, 0) == ' ' && isMonth(after[1:])
}
