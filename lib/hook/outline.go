package hook

import (
	"bytes"
	"errors"
	"sort"
	"unicode/utf16"
	"unsafe"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/scan"
)

// MaxDepth is the deepest nesting that a payload may have.
const MaxDepth = 1000

// Strings of this size and up are left out of the skeleton.
const longString = 256

var (
	errInvalid = errors.New("the payload is cut off or is not valid JSON")
	errTooDeep = errors.New("the payload is nested more than 1,000 levels deep")
)

// outline is a valid JSON document beside a copy with its long strings emptied.
// gjson works on that small copy, so that a large result is read only once.
type outline struct {
	data     []byte
	skeleton string
	cuts     []cut
}

// cut says that from this offset on, the skeleton is shift bytes behind the data.
type cut struct{ offset, shift int }

// outlineOf checks data, and turns its lone surrogates into \ufffd: a client
// drops an answer that holds one.
func outlineOf(data []byte) (outline, error) {
	doc := outline{data: data}
	var skeleton []byte
	var reader stringReader
	reader.init()
	copied, depth := 0, 0
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '{', '[':
			if depth++; depth > MaxDepth {
				return doc, errTooDeep
			}
		case '}', ']':
			depth--
		case '"':
			start := i + 1
			if i = reader.end(data, start); i < 0 {
				return doc, errInvalid
			}
			if i-start >= longString {
				skeleton, copied = append(skeleton, data[copied:start]...), i
				doc.cuts = append(doc.cuts, cut{len(skeleton), i - len(skeleton)})
			}
		}
	}
	if doc.skeleton = view(append(skeleton, data[copied:]...)); !gjson.Valid(doc.skeleton) {
		return doc, errInvalid
	}
	return doc, nil
}

func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// get returns the skeleton's value at the first of the paths that exists.
func (o *outline) get(paths ...string) (value gjson.Result) {
	for _, path := range paths {
		if value = gjson.Get(o.skeleton, path); value.Exists() {
			break
		}
	}
	return value
}

// raw returns the data that a value of the skeleton stands for.
func (o *outline) raw(value gjson.Result) []byte {
	locate := func(offset int) int {
		if n := sort.Search(len(o.cuts), func(i int) bool { return o.cuts[i].offset > offset }); n > 0 {
			return offset + o.cuts[n-1].shift
		}
		return offset
	}
	if !value.Exists() {
		return nil
	}
	return o.data[locate(value.Index) : locate(value.Index+len(value.Raw)-1)+1]
}

// whole returns a value of the skeleton with its long strings in place.
func (o *outline) whole(value gjson.Result) gjson.Result { return gjson.Parse(view(o.raw(value))) }

// stringAt returns the inside of a string of the skeleton, still escaped.
func (o *outline) stringAt(value gjson.Result) []byte {
	raw := o.raw(value)
	return raw[1 : len(raw)-1]
}

// stringReader checks JSON strings without a branch per byte. A state is a bit
// offset, and a byte's row holds the next state at each such offset.
type stringReader [256]uint64

const (
	invalid = iota * 6
	inText
	inEscape
	inHex4 // four hex digits are left
	inHex3
	inHex2
	inHex1
	closed
	surrogate // "\ud" was read
	stateMask = 63
)

func (r *stringReader) init() {
	for c := range r {
		r[c] = closed<<closed | surrogate<<surrogate
		if c >= ' ' && c != '"' && c != '\\' {
			r[c] |= inText << inText
		}
		if scan.IsHex(byte(c)) {
			r[c] |= inHex2<<inHex3 | inHex1<<inHex2 | inText<<inHex1
			if c|0x20 == 'd' {
				r[c] |= surrogate << inHex4
			} else {
				r[c] |= inHex3 << inHex4
			}
		}
	}
	for _, c := range []byte(`"\/bfnrt`) {
		r[c] |= inText << inEscape
	}
	r['u'] |= inHex4 << inEscape
	r['\\'] |= inEscape << inText
	r['"'] |= closed << inText
}

func stops(state uint64) bool { return state-inText >= closed-inText }

func (r *stringReader) step(state uint64, b *[4]byte) uint64 {
	return r[b[3]] >> (r[b[2]] >> (r[b[1]] >> (r[b[0]] >> (state & stateMask) & stateMask) & stateMask) & stateMask)
}

// Each step waits for the one before it, so a long string is read in two lanes at once.
const lanes, lane = 2, 512

// skipLanes passes over plain text from data[at], and returns a place in it that is outside any escape.
func (r *stringReader) skipLanes(data []byte, at int) int {
	for at+lanes*lane+8 <= len(data) {
		// A lane must not begin inside an escape.
		second := at + lane
		for second > at && bytes.IndexByte(data[max(second-5, at):second], '\\') >= 0 {
			second--
		}
		size := (second - at) &^ 3
		left, right := data[at:second], data[second:second+size]
		a, b := uint64(inText), uint64(inText)
		for i := 0; i+4 <= len(right) && i+4 <= len(left); i += 4 {
			a, b = r.step(a, (*[4]byte)(left[i:i+4])), r.step(b, (*[4]byte)(right[i:i+4]))
		}
		for _, c := range left[size:] {
			a = r[c] >> (a & stateMask)
		}
		end := second + size
		for ; b&stateMask != inText && !stops(b&stateMask); end++ {
			b = r[data[end]] >> (b & stateMask)
		}
		if size == 0 || a&stateMask != inText || b&stateMask != inText {
			break
		}
		at = end
	}
	return at
}

// end returns the index of the quote that closes the string whose inside
// begins at data[at], or -1 if the string is invalid.
func (r *stringReader) end(data []byte, at int) int {
	for state := uint64(inText); ; state = inText {
		for lanesFrom := at + lanes*lane; at+4 <= len(data); at += 4 {
			if at >= lanesFrom && state&stateMask == inText {
				at = r.skipLanes(data, at) - 4
				lanesFrom = at + 8*lane
				continue
			}
			next := r.step(state, (*[4]byte)(data[at:at+4]))
			if stops(next & stateMask) {
				break
			}
			state = next
		}
		for state &= stateMask; at < len(data) && !stops(state); at++ {
			state = r[data[at]] >> state & stateMask
		}
		if state == closed {
			return at - 1
		} else if state != surrogate {
			return -1
		}
		at -= len(`\ud`)
		char, width := scan.UnicodeEscape(data[at:])
		if width == 0 {
			return -1
		} else if utf16.IsSurrogate(char) {
			copy(data[at:], `\ufffd`)
		}
		at += width
	}
}
