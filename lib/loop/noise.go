package loop

import (
	"bytes"
	"strings"

	"nav-pilot/lib/scan"
)

// finding is a stretch of a line that is noise, or that is not and needs no second look.
type finding struct {
	start, end int
	noise      bool
}

func noise(start, end int) finding { return finding{start, end, true} }

// noiseAt judges the surroundings of the stop byte at line[at]. The finding
// ends after that byte, and holds no space unless it is noise.
func noiseAt(line []byte, at int) finding {
	switch line[at] {
	case ':', '=', '>':
		return afterLabel(line, at)
	case '/':
		return tempPath(line, at)
	case '_':
		if end := scan.Skip(line, at+1, scan.IsAlnum); hasSuffix(line[:at], "req") && end-at > 12 {
			return noise(at, end)
		}
		return finding{end: at + 1}
	case '\r':
		// A terminal writes over what came before.
		return noise(0, at+1)
	}
	start, end := at, skipDigits(line, at)
	for start > 0 && scan.IsLetter(line[start-1]) {
		start--
	}
	if isLogPosition(line, start) {
		return finding{end: scan.Skip(line, at, scan.IsAlnum)}
	}
	switch scan.At(line, start-1) {
	case '@': // Object@1b6d358 from the JVM
		if stop := scan.Skip(line, start, scan.IsHex); stop-start >= 5 && stop >= end && !scan.IsAlnum(scan.At(line, stop)) {
			return noise(start, stop)
		}
	case ' ':
		if scan.At(line, start-2)|0x20 == 'd' && scan.At(line, start-3)|0x20 == 'i' && namesRunID(line, labelBefore(line, start)) {
			return noise(start, scan.Skip(line, start, inID))
		}
	}
	if start == at {
		if found := number(line, start, end); found.end > 0 {
			return found
		}
	}
	end = scan.Skip(line, end, scan.IsAlnum)
	if stop := identifier(line, start, end); stop > 0 {
		return noise(start, stop)
	}
	return finding{end: end}
}

// number judges a word that begins with the digits line[start:end]. It returns
// the zero finding if the word may still be an identifier.
func number(line []byte, start, end int) finding {
	if found := timestamp(line, start, end); found.noise {
		return found
	}
	if stop := ipAddress(line, start, end); stop > 0 {
		return noise(start, stop)
	}
	whole := end
	if next := scan.At(line, end); (next == '.' || next == ',') && scan.IsDigit(scan.At(line, end+1)) {
		end = skipDigits(line, end+1)
	}
	if stop := duration(line, end); stop > 0 && !inUUID(line, start) {
		// Test runners leave out "(0 ms)" altogether.
		if scan.At(line, start-1) == '(' && scan.At(line, stop) == ')' {
			return noise(start-1, stop+1)
		}
		return noise(start, stop)
	}
	if scan.IsLetter(scan.At(line, end)) || inUUID(line, start) {
		return finding{}
	}
	// BuildKit puts the seconds after a step's number: "#7 1.234 text".
	if line[0] == '#' && start == skipDigits(line, 1)+1 && start > len("# ") && end > whole {
		return noise(start, end)
	}
	// The kernel puts the seconds since boot in front: "[    1.234567] text".
	if line[0] == '[' && end-whole == len(".234567") && scan.At(line, end) == ']' && start < len("[123456.") {
		return noise(start, end)
	}
	if stop := processID(line, start, whole); stop > 0 {
		return noise(start, stop)
	}
	if ephemeralPort(line, start, whole) || labelledNumber(line, start, end) || end > whole && isBareDuration(line, start, end) {
		return noise(start, end)
	}
	return finding{end: whole}
}

// unexplained judges digits in a failure that no rule knows as noise. Tools stamp their errors in
// more ways than can be listed, while a count comes with a word, a sign of percent or a total.
func unexplained(line []byte, at int, known finding) finding {
	inWord := func(c byte) bool { return scan.IsAlnum(c) || c == '.' }
	start, end := scan.SkipBack(line, at, scan.IsLetter), scan.Skip(line[:min(len(line), at+64)], at, inWord)
	digits := 0
	for _, c := range line[start:end] {
		if scan.IsDigit(c) {
			digits++
		}
	}
	isNumber := start == at && !scan.Has(line[start:end], scan.IsLetter)
	if !isNumber && digits < 6 || digits < 4 || end-start == len(line) || isLogPosition(line, start) {
		return known
	}
	next := scan.At(line, end)
	isCounted := next == '%' || next == '/' && !scan.IsDigit(scan.At(line, start-2)) || next == ' ' && scan.IsLower(scan.At(line, end+1))
	isLabelled := strings.IndexByte(" =:", scan.At(line, start-1)) >= 0 && labelBefore(line, start).size > 0
	if isNumber && (isCounted || isLabelled) {
		return known
	}
	return noise(start, end)
}

// isLogPosition knows the second half of a place in PostgreSQL's log, such as 2/1A04F3C8. It looks like an id, but is progress.
func isLogPosition(line []byte, start int) bool {
	if scan.At(line, start-1) != '/' || !scan.IsDigit(scan.At(line, start-2)) || scan.At(line, start-3) != ' ' {
		return false
	}
	end := scan.Skip(line, start, scan.IsHex)
	return end-start >= 6 && end-start <= 8 && !scan.Has(line[start:end], scan.IsLower)
}

// ipAddress knows the address of a peer, which may rotate. An address on its own may be a host that was dealt with.
func ipAddress(line []byte, start, end int) int {
	for range 3 {
		if end-start > 3 || scan.At(line, end) != '.' || !scan.IsDigit(scan.At(line, end+1)) {
			return 0
		}
		start, end = end+1, skipDigits(line, end+1)
	}
	if after := line[end:]; scan.At(after, 0) == ':' && scan.IsDigit(scan.At(after, 1)) || scan.At(after, 0) == ')' || hasPrefix(after, " port ") {
		return end
	}
	return 0
}

// ephemeralPort knows the ports that the system hands out.
func ephemeralPort(line []byte, start, end int) bool {
	if end-start != 5 || scan.At(line, start-1) != ':' || string(line[start:end]) < "32768" || string(line[start:end]) > "65535" {
		return false
	}
	host := line[:start-1]
	last := scan.At(host, len(host)-1)
	return scan.IsDigit(last) || last == ']' || last == ':' || hasSuffix(host, "localhost")
}

// identifier returns the end of the made-up id that begins with the word line[start:end], or 0.
func identifier(line []byte, start, end int) int {
	word := line[start:end]
	if inUUID(line, start) {
		return start + uuidSize
	}
	if len(word) < 4 {
		return 0
	}
	const commit = 40 // a new commit is progress
	hex := scan.Skip(word, 0, scan.IsHex) == len(word)
	switch {
	case hasPrefix(word, "0x") && len(word) >= len("0x123456"):
		return end
	case hex && len(word) >= 8 && len(word) != commit:
		// A pod's name has a hash and then five more characters.
		if scan.At(line, start-1) == '-' && scan.At(line, end) == '-' && scan.Skip(line, end+1, scan.IsAlnum) == end+6 {
			return end + 6
		}
		return end
	case !hex && len(word) >= 12 && looksRandom(word), namesRequest(labelBefore(line, start)):
		return end
	}
	return 0
}

const uuidSize = 36

// inUUID reports whether a UUID begins at line[start].
func inUUID(line []byte, start int) bool {
	if len(line)-start < uuidSize {
		return false
	}
	id := line[start : start+uuidSize]
	return id[8] == '-' && id[13] == '-' && id[18] == '-' && id[23] == '-' &&
		scan.Skip(id, 0, func(c byte) bool { return scan.IsHex(c) || c == '-' }) == uuidSize
}

// looksRandom reports whether a word switches between digits, capitals and
// small letters more often than a name does.
func looksRandom(word []byte) bool {
	switches := 0
	for i := 1; i < len(word); i++ {
		a, b := word[i-1], word[i]
		if scan.IsDigit(a) != scan.IsDigit(b) || scan.IsLower(a) && scan.IsUpper(b) || scan.IsUpper(a) && scan.IsUpper(b) {
			switches++
		}
	}
	return switches*10 >= len(word)*3
}

// tempPath finds the random name in a folder for temporary files. line[at] is the slash before it.
func tempPath(line []byte, at int) finding {
	before := line[:at]
	if last := scan.At(line, at-1); last != 'p' && last != 'T' ||
		!hasSuffix(before, "/tmp") && !hasSuffix(before, "/T") && !hasSuffix(before, "/temp") && !hasSuffix(before, "/_temp") {
		return finding{end: at + 1}
	}
	end := scan.Skip(line, at+1, inName)
	name := line[at+1 : end]
	if hasPrefix(bytes.TrimPrefix(name, []byte(".")), "tmp") && len(name) >= len("tmp123456") {
		return noise(at, end)
	}
	for i := 0; i < len(name); i++ {
		word := name[i:scan.Skip(name, i, scan.IsAlnum)]
		digits := len(word) - scan.SkipBack(word, len(word), scan.IsDigit)
		if digits >= 5 && word[len(word)-digits] != '0' || len(word) >= 6 && looksRandom(word) || i > 0 && len(word) == 6 && isJumble(word) {
			return noise(at, end)
		}
		i += len(word)
	}
	return finding{end: at + 1}
}

// isJumble knows the six characters that mkdtemp adds from a word, with or without a number at its end.
func isJumble(word []byte) bool {
	letters := scan.Skip(word, 1, scan.IsLower)
	return skipDigits(word, letters) < len(word)
}

func inName(c byte) bool { return scan.IsAlnum(c) || c == '-' || c == '_' || c == '.' }

func inID(c byte) bool { return inName(c) || scan.IsBase64(c) || c == ':' || c == '=' }

func skipDigits(line []byte, at int) int {
	for at < len(line) && scan.IsDigit(line[at]) {
		at++
	}
	return at
}

func hasPrefix(b []byte, prefix string) bool {
	return len(b) >= len(prefix) && string(b[:len(prefix)]) == prefix
}

func hasSuffix(b []byte, suffix string) bool {
	return len(b) >= len(suffix) && string(b[len(b)-len(suffix):]) == suffix
}
