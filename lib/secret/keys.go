package secret

import (
	"bytes"
	"encoding/base64"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// A key is masked line by line, so that what grep or diff put in front stays,
// and either of its ends is enough to know it by.

var keyBlock = &scan.Rule{Kind: "private-key", Name: "key block"}

const (
	maxKeyLines = 1000
	fullLine    = 40 // armoured lines have 64 to 76 characters
)

// readArmour handles the BEGIN or END line of PEM, OpenSSH, PGP and OpenVPN.
func (r *Reader) readArmour(hit scan.Hit, _ int) {
	text, from := r.text, max(hit.Start-40, 0)
	opening := bytes.LastIndex(text[from:hit.Start], []byte("---"))
	size := bytes.Index(text[hit.End:min(len(text), hit.End+16)], []byte("---"))
	if opening < 0 || size < 0 || hit.Start < r.doneInLine[jobKey] {
		return
	}
	label := bytes.TrimLeft(text[from+opening:], "- ")
	if bytes.HasPrefix(label, []byte("BEGIN")) {
		r.readKeyDown(scan.Skip(text, hit.End+size, func(c byte) bool { return c == '-' }))
	} else if bytes.HasPrefix(label, []byte("END")) && r.line.Start() >= r.doneInText[jobKey] {
		r.readKeyUp(from + opening)
	}
}

func (r *Reader) readPutty(hit scan.Hit, _ int) {
	if hit.Start >= r.doneInLine[jobKey] {
		r.readKeyDown(scan.Skip(r.text, hit.End+1, scan.IsDigit))
	}
}

// opensPrivateKey reports whether base64 begins as a private key does: OpenSSH's
// magic, or a DER sequence that opens with a version number. Certificates and
// public keys open with another sequence.
func opensPrivateKey(blob []byte) bool {
	blob = bytes.TrimPrefix(blob, []byte("+"))
	if len(blob) < fullLine || blob[0] != 'M' {
		return bytes.HasPrefix(blob, []byte("b3BlbnNzaC1rZXktdjE"))
	}
	var der [12]byte
	if _, err := base64.StdEncoding.Decode(der[:], blob[:16]); err != nil || der[0] != 0x30 {
		return false
	}
	body := der[2:]
	if der[1] == 0x81 || der[1] == 0x82 {
		body = der[2+der[1]-0x80:]
	}
	return body[0] == 2 && body[1] == 1 && body[2] <= 3 && (body[3] == 0x30 || body[3] == 2 || body[3] == 4)
}

func (r *Reader) readBareKey(hit scan.Hit) {
	if hit.Start >= r.doneInLine[jobKey] && r.line.Start() >= r.doneInText[jobKey] && opensPrivateKey(r.text[hit.Start:hit.End]) {
		r.readKeyDown(hit.Start)
	}
}

// readKeyDown reports the key that begins at text[at], and goes on below.
func (r *Reader) readKeyDown(at int) {
	at, started := r.readKeyInLine(at)
	if r.doneInLine[jobKey] = at + 1; at < len(r.text) && started && bytes.Contains(r.text[at:min(len(r.text), at+16)], []byte("---")) || len(r.text)-at > 64 {
		r.doneInLine[jobKey] = at + len("-----END ENCRYPTED P")
		return
	}
	// A blank line may have the prefix that a logger puts in front of every line.
	skipped, prefix := 0, bytes.Index(r.text[:min(len(r.text), judged)], []byte("-----"))
	for line, seen := r.found.Below(r.line), 0; line != nil && seen < maxKeyLines; line, seen = r.found.Below(line), seen+1 {
		body := keyLine(line.Text)
		switch size := body.End - body.Start; {
		case bytes.Contains(line.Text, []byte("-----")) || bytes.Contains(line.Text, []byte("---- END")):
			if size >= fullLine {
				r.found.Report(line, body.Start, body.End, keyBlock)
			}
			r.doneInText[jobKey] = line.Following()
			return
		case !started && skipped < 6 && (len(line.Text) <= prefix && size < 20 || isArmourHeader(line.Text)):
			skipped++
		case size >= 20 && isKeyLike(line.Text[body.Start:body.End]) || started && isLastKeyLine(line.Text, body):
			r.found.Report(line, body.Start, body.End, keyBlock)
			started, r.doneInText[jobKey] = true, line.Following()
			if size < 20 && !r.endsKey(r.found.Below(line)) {
				return
			}
		default:
			return
		}
	}
}

// isArmourHeader reports whether a line is blank, or a header such as "Proc-Type: 4,ENCRYPTED".
func isArmourHeader(text []byte) bool {
	content, _ := field.Indent(text)
	return content == len(text) || len(keyOf(text)) > 0 && scan.IsUpper(text[content])
}

// endsKey reports whether the line may be PGP's checksum, or the END line.
func (r *Reader) endsKey(line *scan.Line) bool {
	return line != nil && (bytes.Contains(line.Text, []byte("END ")) || bytes.Contains(line.Text, []byte("=")))
}

// readKeyInLine reports a key whose line breaks have become spaces or escapes.
func (r *Reader) readKeyInLine(at int) (end int, found bool) {
	text, start := r.text, -1
	for end = at; ; end = at {
		for at < len(text) && (scan.IsBlank(text[at]) || text[at] == '\\' || text[at-min(at, 1)] == '\\' && (text[at] == 'n' || text[at] == 'r')) {
			at++
		}
		piece := scan.Skip(text, at, Class('b'))
		isLast := found && piece > at && (piece == len(text) || bytes.Contains(text[piece:min(len(text), piece+8)], []byte("--")) || text[piece-1] == '=')
		if !isLast && (piece-at < 16 || !isKeyLike(text[at:piece])) {
			break
		}
		if !found {
			start, found = at, true
		}
		at = piece
	}
	if found {
		r.found.Report(r.line, start, end, keyBlock)
	}
	return end, found
}

// readKeyUp reports the key that ends at text[at], whose beginning is cut off.
func (r *Reader) readKeyUp(at int) {
	r.doneInText[jobKey] = r.line.Following()
	from := max(at-maxToken, 0)
	start := from + scan.SkipBack(r.text[from:], at-from, func(c byte) bool { return Class('b')(c) || c == ' ' || c == '\\' || c == '-' })
	for start < at {
		end, found := r.readKeyInLine(start)
		if start = max(end, start+1); found && end >= at-8 {
			break
		}
	}
	if bytes.Contains(r.text[from:at], []byte("-BEGIN ")) {
		return
	}
	short := 0
	for line, seen := r.line.Prev(), 0; line != nil && seen < maxKeyLines; line, seen = line.Prev(), seen+1 {
		body := keyLine(line.Text)
		content := line.Text[body.Start:body.End]
		switch {
		case len(content) >= 20 && isKeyLike(content):
		case seen < 2 && isLastKeyLine(line.Text, body) && followsKeyLine(line):
			short++
		case seen > short && mayBeKeyLine(line.Text):
			r.found.Report(line, body.Start, body.End, keyBlock) // the cut fell in this line
			return
		default:
			return
		}
		r.found.Report(line, body.Start, body.End, keyBlock)
	}
}

func followsKeyLine(line *scan.Line) bool {
	body := keyLine(line.Text)
	for range 2 {
		if line = line.Prev(); line == nil {
			break
		} else if above := keyLine(line.Text); above.End-above.Start >= fullLine {
			return true
		}
	}
	return body.End-body.Start >= 8
}

// keyLine returns the longest run of base64 in a line, without its margin.
func keyLine(text []byte) (longest field.Cell) {
	inBody := Class('b')
	for at := field.Margin(text); at < len(text); at++ {
		start := at
		if at = scan.Skip(text, at, inBody); at-start >= max(longest.End-longest.Start, 1) && scan.At(text, start-1) != '\\' {
			longest = field.Cell{Start: start, End: at}
		}
	}
	// A diff's plus sign makes a full line one too long.
	if size := longest.End - longest.Start; size > 1 && text[longest.Start] == '+' && (size%4 == 1 || size == 71) {
		longest.Start++
	}
	return longest
}

func isKeyLike(run []byte) bool {
	run = run[:min(len(run), 128)]
	return oddness(run) >= randomOddness-6 || bytes.Contains(run, []byte("AAAA"))
}

// isLastKeyLine reports whether a short run of base64 is all that the line holds.
func isLastKeyLine(text []byte, body field.Cell) bool {
	content, _ := field.Indent(text)
	return body.End > body.Start && body.Start <= content+1 && len(bytes.Trim(text[body.End:], ` "'+,\n`)) == 0
}

// mayBeKeyLine reports whether a line looks like one of an armoured key, or like the end of one.
func mayBeKeyLine(text []byte) bool {
	body := keyLine(text)
	run := text[body.Start:body.End]
	return len(run) >= 6 && isLastKeyLine(text, body) && scan.Has(run, scan.IsUpper) && scan.Has(run, scan.IsLower) && isKeyLike(run)
}
