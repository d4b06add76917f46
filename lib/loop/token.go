package loop

import (
	"bytes"
	"strings"

	"nav-pilot/lib/scan"
)

// token classes the word line[start:end], which is not a number.
func (r *reader) token(start, end int, before label) finding {
	line := r.line
	text, mark := line[start:end], scan.At(line, start-1)
	hex := scan.All(text, scan.IsHex)
	// Where ids are to be expected, less will do to look like one.
	expected := r.failing || mark == '@' || before.meaning == runLabel
	switch {
	case mark == '-' && isPodSuffix(text):
		return finding{start, end, runID}
	case r.failing && scan.At(line, end) == '_' && endOfMadeUpName(line, end) > 0:
		return finding{start, endOfMadeUpName(line, end), runID}
	case isPlain(text) && (!hex || len(text) < 6):
		return finding{start, end, word}
	case hex && (isPosition(line, start, end) || isCommit(text) && r.brief && !expected):
	case hex && (len(text) >= 6 || len(text) >= 4 && expected), hasPrefix(text, "0x") && len(text) >= len("0x123456"), looksRandom(text, expected):
		return r.spread(start, end)
	}
	// The letters of worker3 or pid812 are its number's label.
	if digits := scan.Skip(line, start, scan.IsLetter); digits < end && scan.SkipDigits(line, digits) == end {
		switch m, _ := wordAt(line, start); {
		case m == idLabel:
			return finding{start, end, runID}
		case r.closely && (m == runLabel || end-digits >= 9) && r.stamped():
			return finding{start, end, job} // Each try gets its own connection or temporary name in the log.
		case r.failing:
			return finding{start, end, serialUnlessRound(line[digits:end])}
		}
	}
	return finding{start, end, name}
}

// endOfMadeUpName knows the "quiet_lake (5f0c…)" that Docker calls a new container, by its id. It returns 0 for other words.
func endOfMadeUpName(line []byte, joint int) int {
	const idSize = 64
	end := scan.Skip(line, joint+1, scan.IsLower)
	if id := end + len(" ("); !hasPrefix(line[end:], " (") || scan.Skip(line[:min(len(line), id+idSize)], id, scan.IsHex) < id+idSize {
		return 0
	}
	return end
}

// isPodSuffix knows the five characters that Kubernetes adds to a name. They cannot spell a word.
func isPodSuffix(text []byte) bool {
	return len(text) == 5 && scan.All(text, func(c byte) bool { return scan.IsLower(c) && !isVowel(c) || c == '2' || c >= '4' && c <= '9' })
}

func isCommit(hex []byte) bool { return len(hex) == 7 || len(hex) == 40 }

// isPosition knows a place in a database's log, padded with zeros or written as 2/1A04F3C8.
func isPosition(line []byte, start, end int) bool {
	return hasPrefix(line[start:], "0000000") || scan.At(line, start-1) == '/' && scan.IsDigit(scan.At(line, start-2)) &&
		!scan.IsAlnum(scan.At(line, start-3)) && end-start <= 8 && !scan.Has(line[start:end], scan.IsLower)
}

// isPlain reports whether text is surely made of words: order, Order, ORDER or orderService.
func isPlain(text []byte) bool {
	if scan.All(text, scan.IsUpper) {
		return len(text) <= 12
	}
	for at := 0; at < len(text); {
		end := scan.Skip(text, at+1, scan.IsLower)
		whole := end-at == len(text)
		if !scan.IsLetter(text[at]) || !whole && end-at < 3 || (!whole || end-at >= 5) && !scan.Has(text[at:end], isVowel) {
			return false
		}
		at = end
	}
	return true
}

func isVowel(c byte) bool {
	switch c | 0x20 {
	case 'a', 'e', 'i', 'o', 'u', 'y':
		return true
	}
	return false
}

// looksRandom reports whether too little of a token is words, or a number that ends it.
func looksRandom(text []byte, expected bool) bool {
	humps := 0
	for i := 1; i < len(text); i++ {
		if scan.IsUpper(text[i]) && !scan.IsUpper(text[i-1]) {
			humps++
		}
	}
	isMixed := humps > 0 && len(text) >= 6 && scan.Has(text, scan.IsLower)
	if len(text) < 5 || len(text) < 8 && !expected && !isMixed || humps < 2 && len(text) < 12 && scan.All(text, scan.IsLetter) {
		return false
	}
	stem := text[:scan.SkipBack(text, len(text), scan.IsDigit)]
	if digits := len(text) - len(stem); digits > 0 && scan.All(stem, scan.IsLetter) && (len(stem) <= 4 || isPlain(stem)) {
		return (digits >= 13 || expected && digits >= 9) && text[len(stem)] != '0'
	}
	inWords := 0
	for at := 0; at < len(stem); {
		end := scan.Skip(stem, at+1, scan.IsLower)
		if scan.IsLetter(stem[at]) && isSayable(stem[at:end]) {
			inWords += end - at
		} else if !scan.IsLetter(stem[at]) {
			end = at + 1
		}
		at = end
	}
	return inWords*2 < len(stem) || isMixed && scan.Has(stem, scan.IsDigit) && inWords*3 < len(stem)*2
}

// isSayable reports whether letters have the length and the share of vowels that a word has.
func isSayable(letters []byte) bool {
	vowels := 0
	for _, c := range letters {
		if isVowel(c) {
			vowels++
		}
	}
	return len(letters) >= 3 && vowels*5 >= len(letters)
}

// spread widens the id line[start:end] over the parts that are joined to it, up to a word.
// Short parts, as in C4A2:1F3B:8D21E0 or api-7d9f8b6c5-x2k4j, cannot be known on their own.
func (r *reader) spread(start, end int) finding {
	line, joints := r.line, "-_"
	if id := line[start:end]; scan.All(id, scan.IsHex) && len(id) >= 6 {
		joints = "-_:."
	} else if len(id) < 8 {
		joints = "" // It is not known in every round, and must take the same room when it is not.
	} else if len(id) >= 10 && scan.Has(id, scan.IsUpper) && scan.Has(id, scan.IsLower) {
		joints = "-_+/" // base64
	}
	for start > r.settled && strings.IndexByte(joints, line[start-1]) >= 0 {
		from := max(scan.SkipBack(line, start-1, scan.IsAlnum), r.settled)
		if endsID(line[from:start-1], line[start-1]) {
			break
		}
		start = from
	}
	for end < len(line) && strings.IndexByte(joints, line[end]) >= 0 {
		to := scan.Skip(line, end+1, scan.IsAlnum)
		if endsID(line[end+1:to], line[end]) {
			break
		}
		end = to
	}
	return finding{start, end, runID}
}

func endsID(part []byte, joint byte) bool {
	if joint == ':' || joint == '.' {
		return len(part) < 2 || !scan.All(part, scan.IsHex)
	}
	stem := part[:scan.SkipBack(part, len(part), scan.IsDigit)]
	return isPlain(stem) && isSayable(stem) && !scan.All(part, scan.IsHex)
}

const uuidSize = 36

// isUUID reports whether text begins with a UUID.
func isUUID(text []byte) bool {
	return len(text) >= uuidSize && text[8] == '-' && text[13] == '-' && text[18] == '-' && text[23] == '-' &&
		scan.All(text[:uuidSize], func(c byte) bool { return scan.IsHex(c) || c == '-' })
}

// tempName classes the name that line[at] is in, if that is in a folder for temporary files.
func (r *reader) tempName(at int) finding {
	const longest = 96
	line, from := r.line, max(at-longest, 0)
	start := from + scan.SkipBack(line[from:at], at-from, scan.InName)
	if folder := line[:start]; scan.At(line, start-1) != '/' ||
		!hasSuffix(folder, "/tmp/") && !hasSuffix(folder, "/T/") && !hasSuffix(folder, "/temp/") && !hasSuffix(folder, "/_temp/") {
		return finding{}
	}
	found := finding{start, scan.Skip(line, at, scan.InName), name}
	text := bytes.TrimPrefix(line[start:found.end], []byte("."))
	if hasPrefix(text, "tmp") && len(text) >= len("tmp123456") {
		found.class = runID
	}
	for i := 0; i < len(text); i++ {
		part := text[i:scan.Skip(text, i, scan.IsAlnum)]
		stem := part[:scan.SkipBack(part, len(part), scan.IsDigit)]
		switch digits := len(part) - len(stem); {
		case digits >= 6 && part[len(stem)] != '0', len(part) >= 6 && !isPlain(stem), len(part) == 4 && yearFirst(text, i) > 0:
			found.class = runID
			return found
		case digits >= 4:
			found.class = max(found.class, serial)
		}
		i += len(part)
	}
	return found
}
