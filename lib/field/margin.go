package field

import (
	"bytes"

	"nav-pilot/lib/scan"
)

// Margin returns the length of what grep, cat -n or an agent's file reader put
// in front of a line: "path:", "path:12:", "path-12-", "  12\t", "12." or "Line 12:".
func Margin(line []byte) int {
	at := scan.Skip(line, 0, scan.IsBlank)
	if bytes.HasPrefix(line[at:], []byte("Line ")) {
		at += len("Line ")
	}
	if end := scan.Skip(line, at, scan.IsDigit); end > at && end-at < 8 {
		rest := line[end:]
		switch c := scan.At(rest, 0); {
		case bytes.HasPrefix(rest, []byte("→")):
			return end + len("→")
		case c == '\t' || c == '|' || (c == ':' || c == '.' || c == '-' || c == ')') && !scan.IsDigit(scan.At(rest, 1)):
			return end + 1
		}
		return 0
	}
	return pathMargin(line)
}

func pathMargin(line []byte) int {
	isPath := false
	for i, c := range line[:min(len(line), 256)] {
		switch {
		case c == '/' || c == '.':
			isPath = true
		case isPath && (c == ':' || c == '-'):
			// In report.pdf-2024-01 the digits are no line number.
			end := scan.Skip(line, i+1, scan.IsDigit)
			if end > i+1 && scan.At(line, end) == c && (!scan.IsDigit(scan.At(line, end+1)) || scan.Skip(line, end+1, scan.IsBase64) > end+8) {
				return end + 1
			}
			if c == '-' {
				continue
			}
			// "tls.key: value" is a field, and "https://" is no file.
			if next := scan.At(line, i+1); next == 0 || next == '/' || next == ' ' && scan.At(line, i+2) != ' ' && !bytes.Contains(line[:i], []byte("/")) {
				return 0
			}
			return i + 1
		case !scan.IsAlnum(c) && c < 0x80 && c != '_' && c != '-' && c != '~' && c != '@':
			return 0
		}
	}
	return 0
}

// Indent returns where a line's content begins, and how deep it is indented
// beyond the margin. A diff's + or - and a list's dash count as indentation.
func Indent(line []byte) (at, depth int) {
	margin := Margin(line)
	at = margin
	if c := scan.At(line, at); c == '+' || c == '-' && scan.At(line, at+1) != '-' {
		at++
	}
	for at < len(line) && (scan.IsBlank(line[at]) || line[at] == '-' && scan.At(line, at+1) == ' ') {
		at++
	}
	return at, at - margin
}
