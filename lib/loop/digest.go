package loop

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/cespare/xxhash/v2"

	"nav-pilot/lib/scan"
)

// digester hashes a result without its noise. Spacing does not count, since a
// table's columns shift with the noise in them. Nor does the order of the lines,
// which parallel jobs shuffle.
type digester struct {
	reader
	outline outline

	sum    uint64
	shell  uint64 // the hash of the shell id that the client's last line gives
	exited bool   // that line gives an exit code other than 0

	kept   []byte
	values []value // those in kept
	logged map[uint64]bool
}

// A result up to this size is read word by word, and outlined. In a larger one,
// only words with digits can be noise, and only by their form or label.
const smallResult = 32 << 10

const briefResult = 160

// A text this large is hashed on several cores. A table's heading then counts only in its own piece.
const largeText = 512 << 10

func (d *digester) read(texts []*scan.Text) {
	size := 0
	for _, text := range texts {
		size += len(text.Raw)
		if status := lastLine(text); status != nil {
			d.readStatus(status.Text)
		}
	}
	d.closely, d.brief = size <= smallResult, size <= briefResult
	d.failing = d.failing || d.exited || d.closely && slices.ContainsFunc(texts, reportsError)
	for _, text := range texts {
		d.add(text)
	}
}

func (d *digester) add(text *scan.Text) {
	if len(text.Raw) < largeText {
		d.addLines(text)
		return
	}
	for _, sum := range scan.Share(text, 0, 0, func(pieces iter.Seq2[int, int]) uint64 {
		var part digester
		for from, to := range pieces {
			part.reader = d.reader
			part.addLines(&scan.Text{Raw: text.Raw[from:to], Encoding: text.Encoding})
		}
		return part.sum
	}) {
		d.sum += sum
	}
}

func (d *digester) addLines(text *scan.Text) {
	for line := range text.Lines() {
		if !d.closely && !hasDigit(line.Text) {
			d.sum += xxhash.Sum64(line.Text)
			continue
		}
		plain := trimOrnaments(line.Text)
		if d.closely {
			plain = withAgesInDigits(withoutMeter(plain))
		}
		kept := d.signal(plain)
		if len(kept) == 0 && len(d.values) == 0 {
			continue
		}
		hash := xxhash.Sum64(kept)
		if d.closely {
			if d.loggedBefore(hash) {
				continue
			}
			d.outline.add(kept, d.values)
		}
		d.sum += hash
	}
}

// hasDigit looks at eight bytes at a time.
func hasDigit(line []byte) bool {
	const each = 0x0101010101010101
	for ; len(line) >= 8; line = line[8:] {
		// Digits become 0 to 9, which alone borrow from their top bit.
		if w := binary.LittleEndian.Uint64(line) ^ ('0' * each); (w-10*each)&^w&(0x80*each) != 0 {
			return true
		}
	}
	return scan.Has(line, scan.IsDigit)
}

// loggedBefore reports whether the line is a log's entry of the same failure once more.
func (d *digester) loggedBefore(hash uint64) bool {
	if !d.failing || !d.stamped() {
		return false
	}
	if d.logged == nil {
		d.logged = map[uint64]bool{}
	}
	seen := d.logged[hash]
	d.logged[hash] = true
	return seen
}

// What a byte is to the pass over a line.
const (
	spaceByte  = 1 << iota
	stopByte   // a value may be here
	letterByte // likewise, when reading closely
)

var byteClass = func() (class [256]uint8) {
	for c := range byte(26) {
		class['a'+c], class['A'+c], class['0'+c%10] = letterByte, letterByte, stopByte
	}
	class[' '], class['\t'] = spaceByte, spaceByte
	return class
}()

// apart marks a digit that another number follows, since "1 23" is not "12 3".
const apart = 0x80

// signal returns the line without noise and spaces, and lists its values. Both are valid until the next call.
func (d *digester) signal(line []byte) []byte {
	d.begin(line)
	kept := slices.Grow(d.kept[:0], len(line))[:len(line)]
	d.kept, d.values = kept, d.values[:0]
	stops := uint8(stopByte)
	if d.closely {
		stops |= letterByte
	}
	// kept[:size] stands for line[:at], and line[d.settled:at] has been copied but for its spaces.
	size := 0
	for at := 0; at < len(line); {
		if at, size = copyToStop(kept, line, at, size, stops); at == len(line) {
			break
		}
		found := d.readAt(at)
		for ; at > max(found.start, d.settled); at-- {
			size -= 1 - int(byteClass[line[at-1]]&spaceByte)
		}
		from := size
		if found.class >= runID {
			d.settled = found.end
		} else {
			size += copy(kept[size:], line[at:found.end])
		}
		if d.closely {
			d.list(found, from, size)
		}
		at = found.end
		if size > from && at+1 < len(line) && line[at] == ' ' && scan.IsDigit(line[at+1]) && scan.IsDigit(line[at-1]) {
			kept[size-1] |= apart
		}
	}
	return kept[:size]
}

// list records the finding that kept[from:to] stands for, in place of the values that it took in.
func (d *digester) list(found finding, from, to int) {
	for len(d.values) > 0 {
		last := &d.values[len(d.values)-1]
		if last.to <= from && (last.class != runID || found.class != runID || last.end < found.start) {
			break
		}
		d.values = d.values[:len(d.values)-1]
	}
	if found.class != word && found.class != clock {
		d.values = append(d.values, value{found, from, to})
	}
}

// copyToStop is the hot loop. It drops spaces without a branch.
func copyToStop(kept, line []byte, at, size int, stops uint8) (newAt, newSize int) {
	for ; at < len(line); at++ {
		c := line[at]
		class := byteClass[c]
		if class&stops != 0 {
			break
		}
		kept[size] = c
		size += int(^class & spaceByte)
	}
	return at, size
}
