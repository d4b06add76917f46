package loop

import (
	"bytes"

	"nav-pilot/lib/scan"
)

// duration returns the end of the duration or speed whose first number ends at line[at], or 0.
// It reads 250ms, 1.5 seconds, 3d4h, 2m3.5s and 4.1 MB/s.
func duration(line []byte, at int) int {
	const parts = 6
	for range parts {
		start, stop := unitAfter(line, at)
		if stop == start {
			return 0
		}
		if scan.At(line, stop) == '/' {
			if per := scan.Skip(line, stop+1, scan.IsLetter); string(line[stop:per]) == "/s" || string(line[stop:per]) == "/sec" {
				return per
			}
		}
		if !isTimeUnit(line[start:stop]) {
			return 0
		}
		if !scan.IsDigit(scan.At(line, stop)) {
			if hasPrefix(line[stop:], ", ") && scan.IsDigit(scan.At(line, stop+2)) && stop-start > 2 {
				return stop + 1 // "1 minute, 5 seconds"
			}
			return stop
		}
		if at = scan.SkipDigits(line, stop); scan.At(line, at) == '.' {
			at = scan.SkipDigits(line, at+1)
		}
		// 5d2 is the start of a hash, so a part counts only once the last has its unit.
		if scan.At(line, at) == ' ' {
			return 0
		}
	}
	return 0
}

// skipSpread skips the rest of a least, a mean and a most, as in 1.2/1.9/3.4 ms, where the first ends at line[at].
func skipSpread(line []byte, at int) int {
	end, more := at, 0
	for ; more < 3 && scan.At(line, end) == '/' && scan.IsDigit(scan.At(line, end+1)); more++ {
		end = skipFraction(line, scan.SkipDigits(line, end+1))
	}
	if more < 2 {
		return at
	}
	return end
}

// isoDuration returns the end of a duration such as PT1M2.5S at line[at], or 0.
func isoDuration(line []byte, at int) int {
	if !hasPrefix(line[at:], "PT") || !scan.IsDigit(scan.At(line, at+2)) {
		return 0
	}
	end := scan.Skip(line, at+2, func(c byte) bool { return scan.IsDigit(c) || c == '.' || c == 'H' || c == 'M' || c == 'S' })
	if scan.IsDigit(line[end-1]) || scan.IsAlnum(scan.At(line, end)) {
		return 0
	}
	return end
}

// unitAfter locates the word that follows the number which ends at line[at].
func unitAfter(line []byte, at int) (start, end int) {
	if start = at; scan.At(line, at) == ' ' {
		start++
	}
	if hasPrefix(line[start:], "wallclock ") {
		start += len("wallclock ")
	}
	if end = start; hasPrefix(line[end:], "µ") || hasPrefix(line[end:], "μ") {
		end += len("µ")
	}
	return start, scan.Skip(line, end, scan.IsLetter)
}

// isBareDuration reports whether a decimal without a unit is a time all the same:
// it is a log's stamp in brackets, has a label such as rt=, or words about time stand near it.
func isBareDuration(line []byte, n *numeral) bool {
	switch {
	case n.after == timeLabel, n.before.start == 0 && hasPrefix(line, "user "), line[0] == '[' && n.before.meaning == noLabel && scan.At(line, n.end) == ']':
		return true
	case n.noun:
		return false
	case n.before.assigns && n.before.meaning != noLabel:
		return keyBegins(line, n.before) == timeLabel || line[n.start-1] == '=' && n.start-n.before.start <= len("urt=") && line[n.start-2] == 't' && !hasPrefix(line[n.before.start:], "pct")
	}
	near := line[max(n.start-32, 0):min(len(line), n.end+32)]
	for at := 0; at < len(near); at++ {
		var m meaning
		if m, at = wordAt(near, at); m == timeLabel {
			return true
		}
	}
	return false
}

// breaksDownTime knows the parts of a duration that follow it in brackets: "2.1 s (load: 0.4, run: 1.7)".
func breaksDownTime(line []byte, n *numeral) bool {
	before := line[max(n.start-linePrefix, 0):n.start]
	end := bytes.LastIndex(before, []byte(" ("))
	return end > 0 && n.before.assigns && !n.before.namesAmount() && bytes.IndexByte(before[end:], ')') < 0 &&
		isTimeUnit(before[scan.SkipBack(before, end, scan.IsLetter):end])
}

// timeColumn returns how many bars stand before the column of times in a table, given that number for the line before.
func timeColumn(line []byte, column int) int {
	if mark := scan.At(line, 0); mark != '|' && mark != '+' || len(line) > linePrefix {
		return 0
	}
	if column > 0 || hasDigit(line) {
		return column
	}
	for i, heading := range bytes.Split(line, []byte("|")) {
		if m, _ := wordAt(bytes.TrimSpace(heading), 0); m == timeLabel {
			return i
		}
	}
	return 0
}

// withAgesInDigits spells "About a minute" as a duration that [duration] knows.
func withAgesInDigits(line []byte) []byte {
	for _, age := range [...]string{" a second", " a minute", " an hour", " a few seconds"} {
		if !bytes.Contains(line, []byte(age)) {
			continue
		}
		for _, hedge := range [...]string{"Less than", "less than", "About", "about", " half", ""} {
			line = bytes.ReplaceAll(line, []byte(hedge+age), []byte(" 0s"))
		}
	}
	if bytes.Contains(line, []byte(" ago")) {
		line = bytes.ReplaceAll(bytes.ReplaceAll(line, []byte("about "), nil), []byte(" ago"), nil)
	}
	if bytes.Contains(line, []byte("just now")) {
		line = bytes.ReplaceAll(line, []byte("just now"), []byte("0s"))
	}
	return line
}

func isTimeUnit(word []byte) bool {
	switch string(word) {
	case "ns", "us", "µs", "μs", "ms", "s", "m", "h", "d", "msec", "millis", "milliseconds", "microseconds", "nanoseconds",
		"sec", "secs", "second", "seconds", "min", "mins", "minute", "minutes", "hr", "hrs", "hour", "hours", "day", "days",
		"sek", "sekund", "sekunder", "minutt", "minutter", "timer":
		return true
	}
	return false
}
