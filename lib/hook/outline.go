package hook

import (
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

// end returns the index of the quote that closes the string whose inside
// begins at data[at], or -1 if the string is invalid.
func (r *stringReader) end(data []byte, at int) int {
	stops := func(state uint64) bool { return state-inText >= closed-inText }
	for state := uint64(inText); ; state = inText {
		for ; at+8 <= len(data); at += 8 {
			b := (*[8]byte)(data[at : at+8])
			next := r[b[3]] >> (r[b[2]] >> (r[b[1]] >> (r[b[0]] >> (state & stateMask) & stateMask) & stateMask) & stateMask)
			next = r[b[7]] >> (r[b[6]] >> (r[b[5]] >> (r[b[4]] >> (next & stateMask) & stateMask) & stateMask) & stateMask)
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
