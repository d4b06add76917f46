package redact

import (
	"bytes"
	"hash"
	"hash/crc32"
	"iter"

	"github.com/dchest/siphash"

	"nav-pilot/lib/scan"
)

// A placeholder is [REDACTED:kind:tag]. The tag begins with a keyed hash of the
// value, so the model can tell one value from another and nobody without the key
// can work back to it. It ends with an unkeyed check, which tells a live
// placeholder from an example in a document.
const (
	opening   = "[REDACTED:"
	hashSize  = 5
	checkSize = 3
	longest   = len(opening) + 32 + len(":") + hashSize + checkSize + len("]")

	// No vowels, so that a tag does not read as a word.
	tagAlphabet = "0123456789bcdfghjkmnpqrstvwxz"
)

// tagger hashes with SipHash. Linking Go's crypto packages would add a tenth to the time of every hook call.
type tagger struct {
	keyFile string
	mac     hash.Hash64
}

func (r *Redactor) appendPlaceholder(out []byte, text *scan.Text, span scan.Span) []byte {
	if r.options.Masked != nil {
		r.options.Masked(span.Rule.Kind)
	}
	start := len(out)
	out = append(append(append(out, opening...), span.Rule.Kind...), ':')
	out = r.tagger.appendHash(out, narrowed(text.Slice(span.Start, span.End)))
	return append(appendCheck(out, out[start:]), ']')
}

func (t *tagger) appendHash(out, value []byte) []byte {
	if t.mac == nil {
		t.mac = siphash.New(loadKey(t.keyFile))
	}
	t.mac.Reset()
	_, _ = t.mac.Write(value)
	return appendDigits(out, t.mac.Sum64(), hashSize)
}

func appendCheck(out, front []byte) []byte {
	return appendDigits(out, uint64(crc32.ChecksumIEEE(front)), checkSize)
}

func appendDigits(out []byte, sum uint64, count int) []byte {
	const base = uint64(len(tagAlphabet))
	for range count {
		out, sum = append(out, tagAlphabet[sum%base]), sum/base
	}
	return out
}

// livePlaceholders yields the start and end of each placeholder whose check holds.
func livePlaceholders(text []byte) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := 0; ; at += len(opening) {
			size := bytes.Index(text[at:], []byte(opening))
			if size < 0 {
				return
			}
			at += size
			size = bytes.IndexByte(text[at:min(len(text), at+longest)], ']')
			front := at + size - checkSize
			if size > len(opening)+hashSize+checkSize && bytes.Equal(appendCheck(nil, text[at:front]), text[front:at+size]) && !yield(at, at+size+1) {
				return
			}
		}
	}
}

func hasPlaceholder(text []byte) bool {
	for range livePlaceholders(text) {
		return true
	}
	return false
}

func touchesPlaceholder(text []byte, start, end int) bool {
	from := max(start-longest, 0)
	for s, e := range livePlaceholders(text[from:min(len(text), end+longest)]) {
		if from+s < end && start < from+e {
			return true
		}
	}
	return false
}
