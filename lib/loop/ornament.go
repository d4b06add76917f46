package loop

import (
	"bytes"
	"unicode/utf8"

	"nav-pilot/lib/scan"
)

// trimOrnaments drops what a terminal would write over, a spinner, and the rules
// around a title, whose length follows the title's.
func trimOrnaments(line []byte) []byte {
	if bytes.IndexByte(line, '\r') >= 0 {
		line = bytes.TrimRight(line, "\r")
		line = line[bytes.LastIndexByte(line, '\r')+1:]
	}
	if len(line) < 4 {
		return line
	}
	if line[0] == '=' && line[len(line)-1] == '=' && bytes.IndexByte(line, ' ') > 0 {
		return bytes.Trim(line, "=")
	}
	if line[0] == '|' && line[len(line)-1] == '|' { // a table's row
		return line
	}
	if first, size := utf8.DecodeRune(line); spins(first) && scan.At(line, size) == ' ' {
		line = line[size:]
	}
	if last, size := utf8.DecodeLastRune(line); spins(last) && scan.At(line, len(line)-size-1) == ' ' {
		line = line[:len(line)-size]
	}
	return line
}

func spins(r rune) bool {
	return r == '|' || r == '/' || r == '-' || r == '\\' || r >= '⠁' && r <= '⣿' || r >= '◐' && r <= '◓'
}

// withoutMeter keeps only the amounts of a line from curl's meter, whose speeds have no unit.
func withoutMeter(line []byte) []byte {
	if !bytes.Contains(line, []byte("--:--:--")) {
		return line
	}
	amounts := bytes.Fields(line)
	return bytes.Join(amounts[:min(len(amounts), 6)], []byte(" "))
}
