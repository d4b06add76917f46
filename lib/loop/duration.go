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
		if at = skipDigits(line, stop); scan.At(line, at) == '.' {
			at = skipDigits(line, at+1)
		}
		// 5d2 is the start of a hash, so a part counts only once the last has its unit.
		if scan.At(line, at) == ' ' {
			return 0
		}
	}
	return 0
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
