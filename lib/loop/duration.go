package loop

import (
	"bytes"

	"nav-pilot/lib/scan"
)

// duration returns the end of the duration or speed whose first number ends at line[at], or 0.
// It reads 250ms, 1.5 seconds, 3d4h, 2m3.5s and 4.1 MB/s.
func duration(line []byte, at int) (end int) {
	for {
		start, stop := unitAfter(line, at)
		if stop == start {
			return end
		}
		if scan.At(line, stop) == '/' {
			if per := scan.Skip(line, stop+1, scan.IsLetter); string(line[stop:per]) == "/s" || string(line[stop:per]) == "/sec" {
				return per
			}
		}
		if !isTimeUnit(line[start:stop]) {
			return end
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
			return end
		}
	}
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

// isBareDuration reports whether the decimal line[start:end], which has no unit, is a time all the
// same: it has a label such as rt= or query_time:, or words about time stand near it.
func isBareDuration(line []byte, start, end int) bool {
	next := scan.Skip(line, end, scan.IsBlank)
	if c := scan.At(line, next); c == '%' || c == '/' || c == '.' && scan.IsDigit(scan.At(line, next+1)) || scan.At(line, start-1) == '.' {
		return false
	}
	if word := line[next:scan.Skip(line[:min(len(line), next+12)], next, scan.IsLetter)]; len(word) > 0 && !isTimeWord(word) && scan.At(line, next+len(word)) != '=' {
		return false
	}
	if scan.At(line, start-1) == '+' {
		start--
	}
	if l := labelBefore(line, start); l.size > 0 && string(l.word()) != "in" {
		isShortForTime := l.size <= 3 && l.word()[l.size-1] == 't' && string(l.word()) != "pct" && scan.At(line, start-1) == '='
		return isShortForTime || isTimeWord(l.word())
	}
	near := line[max(start-32, 0):min(len(line), end+32)]
	for at := 0; at < len(near); at++ {
		word := near[at:scan.Skip(near, at, scan.IsLetter)]
		if at += len(word); len(word) > 2 && isTimeWord(word) {
			return true
		}
	}
	return false
}

func isTimeWord(word []byte) bool {
	var lower [12]byte
	for i, c := range word[:min(len(word), len(lower))] {
		lower[i] = scan.Lower(c)
	}
	switch word = lower[:min(len(word), len(lower))]; string(word) {
	case "time", "times", "timing", "elapsed", "duration", "took", "wall", "real", "user", "usr", "sys", "system", "cusr", "csys", "cpu", "dur", "rtt":
		return true
	}
	return isTimeUnit(word)
}

// withAgesInDigits spells "About a minute" as a duration that [duration] knows.
func withAgesInDigits(line []byte) []byte {
	for _, age := range [...]string{" a second", " a minute", " an hour", " a few seconds"} {
		if !bytes.Contains(line, []byte(age)) {
			continue
		}
		for _, hedge := range [...]string{"Less than", "less than", "About", "about", ""} {
			line = bytes.ReplaceAll(line, []byte(hedge+age), []byte(" 0s"))
		}
	}
	if bytes.Contains(line, []byte(" ago")) {
		line = bytes.ReplaceAll(line, []byte("about "), nil)
	}
	return line
}

func isTimeUnit(word []byte) bool {
	switch string(word) {
	case "ns", "us", "µs", "μs", "ms", "s", "m", "h", "d", "msec", "millis", "milliseconds", "microseconds", "nanoseconds",
		"sec", "secs", "second", "seconds", "min", "mins", "minute", "minutes", "hr", "hrs", "hour", "hours",
		"sek", "sekund", "sekunder", "minutt", "minutter", "timer":
		return true
	}
	return false
}
