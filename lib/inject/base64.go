package inject

import (
	"bytes"
	"encoding/base64"

	"nav-pilot/lib/scan"
)

// maxDepth is how many layers of base64 are opened.
const maxDepth = 2

// encodesText reports whether a run of base64 begins with readable text.
func encodesText(blob []byte) bool {
	var sample [scan.MinBlob / 4 * 3]byte
	if len(blob) < scan.MinBlob {
		return true // cut short by an escape
	}
	if _, err := base64.RawStdEncoding.Decode(sample[:], blob[:scan.MinBlob]); err != nil {
		return false
	}
	for i, c := range sample {
		norwegian := c == 0xc3 || c >= 0x80 && c < 0xc0 && scan.At(sample[:], i-1) == 0xc3
		if (c < ' ' || c > '~') && c != '\n' && c != '\r' && c != '\t' && !norwegian {
			return false
		}
	}
	return true
}

// decodeBlob decodes line.Text[hit.Start:hit.End] and the lines that it is wrapped
// onto. It returns where in Raw the last of those lines begins.
func decodeBlob(line *scan.Line, hit scan.Hit) (plain []byte, lastLine int) {
	piece, wraps := line.Text[hit.Start:hit.End], hit.End == len(line.Text)
	for {
		// A cut-off ending decodes as far as it goes.
		plain, _ = base64.RawStdEncoding.AppendDecode(plain, piece)
		if !wraps || len(piece)%4 != 0 {
			return plain, line.Start()
		}
		next := line.Next()
		if next == nil {
			return plain, line.Start()
		}
		rest := bytes.TrimSpace(next.Text)
		piece = rest[:scan.Skip(rest, 0, scan.IsBase64)]
		if wraps = len(piece) == len(rest); len(piece) == 0 || !wraps && rest[len(piece)] == ' ' {
			return plain, line.Start()
		}
		line = next
	}
}
