package redact

import (
	"bytes"
	"slices"

	"nav-pilot/lib/scan"
)

// Windows saves text as UTF-16, and clients pass its bytes on as they are. With
// a NUL after each letter no rule matches, and yet a model reads it with ease.

// wideLetters is how many letters in a row must have a NUL between them.
const wideLetters = 4

func nulIn(encoding scan.Encoding) []byte {
	if encoding == scan.JSON {
		return []byte(`\u0000`)
	}
	return []byte{0}
}

// isWide reports whether raw holds a word in UTF-16, of either byte order.
func isWide(raw, nul []byte) bool {
	for letters := 1; letters < wideLetters; {
		at := bytes.Index(raw, nul)
		if at < 0 {
			return false
		}
		if letters++; at != 1 || !scan.IsAlnum(raw[0]) {
			letters = 1
		}
		raw = raw[at+len(nul):]
	}
	return true
}

// findWide is [Redactor.findNarrow] for the text without its NULs.
func (r *Redactor) findWide(text *scan.Text, from int) outcome {
	raw, nul := text.Raw, nulIn(text.Encoding)
	narrow := &scan.Text{Encoding: text.Encoding}
	var origins []int32 // where each byte of narrow stands in raw
	for at, escaped := 0, false; at < len(raw); at++ {
		if !escaped && bytes.HasPrefix(raw[at:], nul) {
			at += len(nul) - 1
			continue
		}
		escaped = !escaped && raw[at] == '\\' && text.Encoding == scan.JSON
		narrow.Raw, origins = append(narrow.Raw, raw[at]), append(origins, int32(at))
	}
	start, _ := slices.BinarySearch(origins, int32(from))
	found := r.findNarrow(narrow, start)
	for i, span := range found.spans {
		found.spans[i].Start, found.spans[i].End = int(origins[span.Start]), int(origins[span.End-1])+1
	}
	if found.resume == len(origins) {
		found.resume = len(raw)
	} else {
		found.resume = text.LineStart(int(origins[found.resume]))
	}
	return found
}

// narrowed returns a found value as it reads, whichever way its file was saved.
func narrowed(value []byte) []byte {
	if len(value) > 1 && value[1] == 0 {
		return bytes.ReplaceAll(value, nulIn(scan.Plain), nil)
	}
	return value
}
