package secret

import (
	"bytes"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// Undecided returns where the lines begin that a later line could turn into
// secrets, or len(text.Raw): a key's body before its END line, a JWK's members
// before its "kty", and data before `kind: Secret`. A stream holds them back.
// It looks no further back than from.
func Undecided(text *scan.Text, from int) int {
	if from >= len(text.Raw) {
		return len(text.Raw)
	}
	last := text.LineAt(text.LineStart(len(text.Raw) - 1))
	above := func(line *scan.Line) *scan.Line {
		if line.Start() <= from {
			return nil
		}
		return line.Prev()
	}
	return min(openKey(last, above), openJWK(last, above), openData(last, above))
}

func openKey(last *scan.Line, above func(*scan.Line) *scan.Line) int {
	start := last.Following()
	for line, seen := last, 0; line != nil; line, seen = above(line), seen+1 {
		if mayBeKeyLine(line.Text) {
			start = line.Start()
		} else if seen > 1 || start < last.Following() || !isLastKeyLine(line.Text, keyLine(line.Text)) {
			break
		}
	}
	return start
}

func openJWK(last *scan.Line, above func(*scan.Line) *scan.Line) int {
	start := last.Following()
	for line, seen := last, 0; line != nil && seen < jwkReach && !bytes.Contains(line.Text, []byte("}")); line, seen = above(line), seen+1 {
		privateMembersIn(line.Text, func(int, int) { start = line.Start() })
	}
	return start
}

func openData(last *scan.Line, above func(*scan.Line) *scan.Line) int {
	start, shallowest, decided := last.Following(), 1<<30, false
	for line := last; line != nil; line = above(line) {
		content, depth := field.Indent(line.Text)
		if content == len(line.Text) || depth > shallowest || line.Text[content] == '#' {
			continue
		}
		if depth < shallowest {
			shallowest, decided = depth, false
		}
		key := keyOf(line.Text)
		decided = decided || string(key) == "kind"
		if isDataKey(key) && !decided && opensBlock(line.Text) {
			start = line.Start()
		}
		if decided = decided || opensItem(line.Text, depth) || leavesObject(line.Text, depth); decided && depth == 0 {
			break
		}
	}
	return start
}

// opensBlock tells `data:` in YAML and JSON from the same word in a stream of events.
func opensBlock(text []byte) bool {
	text = bytes.TrimRight(text, " \t")
	return bytes.HasSuffix(text, []byte(":")) || bytes.HasSuffix(text, []byte("{"))
}
