package jsonc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"nav-pilot/lib/hint"
)

// find returns the last value on the path that exists, and how many keys led to it.
func (f *File) find(path []string) (value *hujson.Value, depth int) {
	value = &f.root
	for depth, key := range path {
		member := lastMember(value, key)
		if member == nil {
			return value, depth
		}
		value = &member.Value
	}
	return value, len(path)
}

func membersOf(value *hujson.Value) []hujson.ObjectMember {
	if object, ok := value.Value.(*hujson.Object); ok {
		return object.Members
	}
	return nil
}

func keyOf(member hujson.ObjectMember) string {
	name, _ := member.Name.Value.(hujson.Literal)
	return name.String()
}

func lastMember(value *hujson.Value, key string) *hujson.ObjectMember {
	members := membersOf(value)
	for i := range slices.Backward(members) {
		if keyOf(members[i]) == key {
			return &members[i]
		}
	}
	return nil
}

// Set gives a path a value, as encoding/json writes it. A new member goes last,
// and missing objects on the way are made.
func (f *File) Set(value any, path ...string) {
	at, depth := f.find(path)
	if depth < len(path) && at.Value.Kind() == '{' {
		f.add(at, Member{path[depth], nested(value, path[depth+1:])})
		return
	}
	if depth < len(path) && at.Value.Kind() != 'n' {
		f.err = hint.With(fmt.Errorf("in %s, %q is not an object", f.Path, path[depth-1]), "mend the file; it was left as it is")
		return
	}
	f.change(f.text[:at.StartOffset] + f.encode(nested(value, path[depth:]), f.indentAt(at.StartOffset)) + f.text[at.EndOffset:])
}

// Member is a key and its value.
type Member struct {
	Key   string
	Value any
}

// SetAll does what [File.Set] would for each member of the object at a path, but adds the new ones in one edit.
func (f *File) SetAll(members []Member, path ...string) {
	existing, place := maps.Collect(Members(f.Get(path...))), map[string]int{}
	var added []Member
	for _, m := range members {
		if at, repeated := place[m.Key]; repeated {
			added[at] = m
		} else if existing[m.Key].Exists() {
			f.Set(m.Value, append(slices.Clip(path), m.Key)...)
		} else {
			place[m.Key], added = len(added), append(added, m)
		}
	}
	if len(added) > 0 { // The first makes the object, if there is none.
		f.Set(added[0].Value, append(slices.Clip(path), added[0].Key)...)
	}
	if object, _ := f.find(path); len(added) > 1 && f.err == nil {
		f.add(object, added[1:]...)
	}
}

func nested(value any, path []string) any {
	for _, key := range slices.Backward(path) {
		value = map[string]any{key: value}
	}
	return value
}

func (f *File) add(object *hujson.Value, added ...Member) {
	members, closing := membersOf(object), object.EndOffset-1
	head := strings.TrimRight(f.text[:closing], " \t\r\n")
	tail := f.text[len(head):]
	if i := strings.IndexAny(f.text[len(head):closing], "\r\n"); i >= 0 {
		head, tail = head+tail[:i], tail[i:] // Spaces at the end of a line stay there.
	} else {
		tail = f.newline() + f.indentAt(object.StartOffset) + f.text[closing:]
	}
	indent, comma := f.indentAt(object.StartOffset)+f.step(), ""
	if len(members) > 0 {
		last := members[len(members)-1]
		if strings.Contains(f.text[object.StartOffset:last.Name.StartOffset], "\n") {
			indent = f.indentAt(last.Name.StartOffset)
		}
		if last.Value.AfterExtra != nil {
			comma = ","
		} else {
			head = head[:last.Value.EndOffset] + "," + head[last.Value.EndOffset:]
		}
	}
	newline := f.newline()
	var lines []string
	for _, m := range added {
		lines = append(lines, newline+indent+f.encode(m.Key, "")+": "+f.encode(m.Value, indent))
	}
	f.change(head + strings.Join(lines, ",") + comma + tail)
}

// Delete removes the member at a path, if there is one. Comments around it stay.
func (f *File) Delete(path ...string) {
	f.DeleteFunc(func(key string) bool { return key == path[len(path)-1] }, path[:len(path)-1]...)
}

// DeleteFunc removes the members with such keys from the object at a path. Neighbours go in one edit.
func (f *File) DeleteFunc(unwanted func(key string) bool, path ...string) {
	for f.err == nil {
		object, depth := f.find(path)
		members := membersOf(object)
		last := len(members) - 1
		for last >= 0 && !unwanted(keyOf(members[last])) {
			last--
		}
		if depth < len(path) || last < 0 {
			return
		}
		first := last
		for first > 0 && unwanted(keyOf(members[first-1])) && !f.commentBetween(members[first-1], members[first]) {
			first--
		}
		f.cut(object, first, last)
	}
}

func (f *File) commentBetween(a, b hujson.ObjectMember) bool {
	return strings.Contains(f.text[a.Value.EndOffset:b.Name.StartOffset], "/")
}

// cut removes an object's members from first to last, with one comma, and their line if that leaves it blank.
func (f *File) cut(object *hujson.Value, first, last int) {
	members := membersOf(object)
	end := members[last].Value
	head, tail := f.text[:members[first].Name.StartOffset], f.text[end.EndOffset:]
	without := func(text string, at int) string { return text[:at] + text[at+1:] }
	if last < len(members)-1 || end.AfterExtra != nil {
		tail = without(tail, len(end.AfterExtra))
	} else if first > 0 {
		before := members[first-1].Value
		head = without(head, before.EndOffset+len(before.AfterExtra))
	}
	lineStart, lineEnd := strings.TrimRight(head, " \t"), strings.TrimLeft(tail, " \t\r")
	if strings.HasSuffix(lineStart, "\n") && strings.HasPrefix(lineEnd, "\n") {
		head, tail = lineStart, lineEnd[1:]
	}
	if rest := strings.TrimLeft(tail, " \t\r\n"); rest[0] == '}' && strings.TrimSpace(head[object.StartOffset+1:]) == "" {
		head, tail = head[:object.StartOffset+1], rest
	}
	f.change(head + tail)
}

// Rename gives the member at a path another key, where it stands.
func (f *File) Rename(key string, path ...string) {
	if _, depth := f.find(path); depth == len(path) {
		object, _ := f.find(path[:len(path)-1])
		name := lastMember(object, path[len(path)-1]).Name
		f.change(f.text[:name.StartOffset] + f.encode(key, "") + f.text[name.EndOffset:])
	}
}

func (f *File) change(text string) {
	if err := f.take(text); err != nil {
		f.err = fmt.Errorf("%s was left as it is: after the edit it %w", f.Path, err)
	}
}

func (f *File) encode(value any, indent string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, f.step())
	if err := encoder.Encode(value); err != nil {
		f.err = err
	}
	text := strings.TrimSuffix(out.String(), "\n")
	if strings.Contains(text, "\n") { // Only then is the file searched for its line end.
		text = strings.ReplaceAll(text, "\n", f.newline())
	}
	return text
}

func (f *File) newline() string {
	if strings.Contains(f.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// step returns one level of the file's indentation.
func (f *File) step() (indent string) {
	if members := membersOf(&f.root); len(members) > 0 {
		indent = f.indentAt(members[0].Name.StartOffset)
	}
	return cmp.Or(indent, "  ")
}

func (f *File) indentAt(offset int) string {
	line := f.text[strings.LastIndexByte(f.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
