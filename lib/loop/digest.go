package loop

import (
	"bytes"
	"iter"
	"slices"

	"github.com/cespare/xxhash/v2"

	"nav-pilot/lib/scan"
)

// digester hashes a result without its noise. Spacing does not count, since a
// table's columns shift with the noise in them. Nor does the order of the lines,
// which parallel jobs shuffle.
type digester struct {
	bareNoise bool // a number alone on a line is a process id or a time
	failed    bool // the call failed, so a number counts only if something says what it is

	sum    uint64
	shell  uint64 // the hash of the shell id that the client's last line gives
	exited bool   // that line gives an exit code other than 0

	pidColumn int // which field of a table's rows is the process id, from 1
	kept      []byte
}

// Only a text this small is searched for ages in words, which tables have.
const smallText = 8 << 10

// A text this large is hashed on several cores. A table's heading then counts only in its own piece.
const largeText = 512 << 10

func (d *digester) add(text *scan.Text) {
	if status := lastLine(text); status != nil {
		d.readStatus(status.Text)
	}
	if len(text.Raw) < largeText {
		d.addLines(text)
		return
	}
	for _, part := range scan.Share(text, 0, func(pieces iter.Seq2[int, int]) digester {
		part := digester{bareNoise: d.bareNoise, failed: d.failed}
		for from, to := range pieces {
			part.pidColumn = 0
			part.addLines(&scan.Text{Raw: text.Raw[from:to], Encoding: text.Encoding})
		}
		return part
	}) {
		d.sum += part.sum
	}
}

// lastLine returns the line where a client puts a command's status, or nil if it is too long for one.
func lastLine(text *scan.Text) (last *scan.Line) {
	const longest = 512
	tail := &scan.Text{Raw: text.Raw[max(len(text.Raw)-longest, 0):], Encoding: text.Encoding}
	for line := range tail.Lines() {
		last = line
	}
	if last == nil || last.Start() == 0 && len(text.Raw) > longest {
		return nil
	}
	return last
}

func (d *digester) addLines(text *scan.Text) {
	for line := range text.Lines() {
		plain := line.Text
		if len(text.Raw) < smallText {
			plain = withAgesInDigits(plain)
		}
		if kept := d.signal(plain); len(kept) > 0 {
			d.sum += xxhash.Sum64(kept)
		}
	}
}

// readStatus reads a line such as "<shellId: 5 completed with exit code 1>".
func (d *digester) readStatus(line []byte) {
	if scan.At(line, 0) != '<' {
		return
	}
	if _, rest, ok := bytes.Cut(line, []byte("shellId: ")); ok {
		d.shell = xxhash.Sum64(rest[:scan.Skip(rest, 0, inName)])
	}
	_, code, ok := bytes.Cut(line, []byte("exit code "))
	d.exited = ok && scan.At(code, 0) != '0'
	d.failed = d.failed || d.exited
}

// What a byte is to the pass over a line.
const (
	spaceByte  = 1 << iota
	stopByte   // noise may be near
	labelEnd   // likewise, after a byte that a label may end with
	tempFolder // likewise, after the last byte of a temporary folder's name
	idPrefix   // likewise, after the last byte of "req"
)

var byteClass = [256]uint8{
	' ': spaceByte, '\t': spaceByte,
	'0': stopByte, '1': stopByte, '2': stopByte, '3': stopByte, '4': stopByte,
	'5': stopByte, '6': stopByte, '7': stopByte, '8': stopByte, '9': stopByte,
	':': labelEnd, '=': labelEnd, '>': labelEnd, '/': tempFolder, '_': idPrefix, '\r': stopByte,
}

// mayPrecede holds the classes that count after each byte, besides stopByte.
var mayPrecede = [256]uint8{
	'd': labelEnd, 'D': labelEnd, 't': labelEnd, 'e': labelEnd, 'g': labelEnd, 'y': labelEnd, 'Y': labelEnd,
	'-': labelEnd, '"': labelEnd, '\'': labelEnd, 'p': tempFolder, 'T': tempFolder, 'q': idPrefix,
}

// signal returns the line without noise and spaces. It is valid until the next call.
func (d *digester) signal(line []byte) []byte {
	line = d.withoutPID(trimOrnaments(line))
	kept := slices.Grow(d.kept[:0], len(line))[:len(line)]
	d.kept = kept
	// kept[:size] stands for line[:at], and line[settled:at] has been copied but for its spaces.
	size, settled := 0, 0
	for at := 0; at < len(line); {
		if at, size = copyToStop(kept, line, at, size); at == len(line) {
			break
		}
		found := noiseAt(line, at)
		if d.failed && !found.noise && scan.IsDigit(line[at]) {
			found = unexplained(line, at, found)
		}
		if found.noise {
			for ; at > max(found.start, settled); at-- {
				size -= 1 - int(byteClass[line[at-1]]&spaceByte)
			}
			at, settled = found.end, found.end
			continue
		}
		for ; at < found.end; at++ {
			kept[size] = line[at]
			size++
		}
		if at+1 < len(line) && line[at] == ' ' && scan.IsDigit(line[at+1]) && scan.IsDigit(line[at-1]) && !noiseAt(line, at+1).noise {
			// "1 23" is not "12 3".
			kept[size] = ' '
			size, at, settled = size+1, at+1, at+1
		}
	}
	return kept[:size]
}

// copyToStop is the hot loop. It drops spaces without a branch.
func copyToStop(kept, line []byte, at, size int) (newAt, newSize int) {
	for stops := mayPrecede[scan.At(line, at-1)]; at < len(line); at++ {
		c := line[at]
		class := byteClass[c]
		if class&(stops|stopByte) != 0 {
			break
		}
		kept[size] = c
		size += int(^class & spaceByte)
		stops = mayPrecede[c]
	}
	return at, size
}

// trimOrnaments drops a spinner, and the rules around a title, whose length follows the title's.
func trimOrnaments(line []byte) []byte {
	switch {
	case len(line) < 4:
	case line[0] == 0xe2 && line[1]&^3 == 0xa0: // Braille patterns
		return line[3:]
	case line[0] == '=' && line[len(line)-1] == '=' && bytes.IndexByte(line, ' ') > 0:
		return bytes.Trim(line, "=")
	}
	return line
}
