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
// reads a bad escape as the text that it is, and [mender] spells it so in an answer.
func outlineOf(data []byte) (outline, error) { return new(outliner).finish(data) }

// outliner makes an outline, and can do most of that while the data is still arriving.
type outliner struct {
	skeleton []byte
	cuts     []cut
	err      error

	at, copied, depth int
	inString          int  // where the inside of the string that is open begins, or 0
	hasBreak          bool // that string holds a raw line break, which would hide where a line begins
}

// advance takes the data so far, which must begin with what it was given before.
func (o *outliner) advance(data []byte) {
	for ; o.at < len(data) && o.err == nil; o.at++ {
		if o.inString > 0 {
			if !o.closeString(data) {
				return
			}
			continue
		}
		switch data[o.at] {
		case '{', '[':
			if o.depth++; o.depth > MaxDepth {
				o.err = errTooDeep
			}
		case '}', ']':
			o.depth--
		case '"':
			o.inString, o.hasBreak = o.at+1, false
		}
	}
}

// closeString moves to the open string's closing quote, or else to the end of the data.
func (o *outliner) closeString(data []byte) (closed bool) {
	end := stringEnd(data, o.at)
	if closed = end >= 0; !closed {
		end = len(data)
	}
	o.hasBreak = o.hasBreak || bytes.IndexByte(data[o.at:end], '\n') >= 0
	if o.at = end; !closed {
		return false
	}
	if end-o.inString >= longString && !o.hasBreak {
		o.skeleton, o.copied = append(o.skeleton, data[o.copied:o.inString]...), end
		o.cuts = append(o.cuts, cut{len(o.skeleton), end - len(o.skeleton)})
	}
	o.inString = 0
	return true
}

func (o *outliner) finish(data []byte) (outline, error) {
	if o.advance(data); o.err != nil {
		return outline{}, o.err
	} else if o.inString > 0 {
		return outline{}, errInvalid
	}
	doc := outline{data: data, skeleton: view(append(o.skeleton, data[o.copied:]...)), cuts: o.cuts}
	if !gjson.Valid(doc.skeleton) {
		return outline{}, errInvalid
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
