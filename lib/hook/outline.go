package hook

import (
	"bytes"
	"errors"
	"sort"
	"unsafe"

	"github.com/tidwall/gjson"
)

// MaxDepth is the deepest nesting that a payload may have.
const MaxDepth = 1000

// Strings of this size and up are left out of the skeleton.
const longString = 256

var (
	errInvalid = errors.New("the payload is cut off or is not valid JSON")
	errTooDeep = errors.New("the payload is nested more than 1,000 levels deep")
)

// outline is a JSON document beside a copy with its long strings emptied.
// gjson works on that small copy, so that a large result is read only once.
type outline struct {
	data     []byte
	skeleton string
	cuts     []cut
}

// cut says that from this offset on, the skeleton is shift bytes behind the data.
type cut struct{ offset, shift int }

// outlineOf checks all of data but the spelling inside its long strings. A search
// reads a bad escape as the text that it is, and [spelling.mend] keeps it out of an answer.
func outlineOf(data []byte) (outline, error) {
	doc := outline{data: data}
	var skeleton []byte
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
			if i = stringEnd(data, start); i < 0 {
				return doc, errInvalid
			}
			if i-start >= longString && bytes.IndexByte(data[start:i], '\n') < 0 { // A raw line break would hide where a line begins.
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
