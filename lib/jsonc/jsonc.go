// Package jsonc edits a user's JSON file, which may have comments and trailing
// commas. Every byte outside the member that changes stays as it was.
package jsonc

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/hint"
)

const (
	maxSize = 16 << 20

	// maxContainers bounds the nesting too, which the parser does not.
	maxContainers = 100_000

	byteOrderMark = "\ufeff"
)

// File is a JSON object, and the changes to it that are not saved yet.
type File struct {
	Path string

	saved, mark, text string
	root              hujson.Value
	plain             gjson.Result
	err               error
}

// Read returns the file at path. One that is missing or blank is an empty object.
func Read(path string) (*File, error) {
	text, err := ReadText(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// ReadText returns the content of a regular file, and "" for one that is missing.
func ReadText(path string) (string, error) {
	var content []byte
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
	case !info.Mode().IsRegular() || info.Size() > maxSize:
		err = fmt.Errorf("%s is not a file of at most %d MiB", path, maxSize>>20)
	default:
		content, err = os.ReadFile(path)
	}
	if err != nil {
		return "", hint.With(err, "make it readable, or move it away")
	}
	return string(content), nil
}

// Parse returns text as the file at path. The error never quotes the text.
func Parse(path, text string) (*File, error) {
	f := &File{Path: path, saved: text}
	text, marked := strings.CutPrefix(text, byteOrderMark)
	if marked {
		f.mark = byteOrderMark
	}
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	if err := f.take(text); err != nil {
		return nil, hint.With(fmt.Errorf("%s %w", path, err), "mend the file; it was left as it is")
	}
	return f, nil
}

func (f *File) take(text string) error {
	if strings.Count(text, "{")+strings.Count(text, "[") > maxContainers {
		return fmt.Errorf("has over %d objects and lists", maxContainers)
	}
	if isUTF16(text) {
		return errors.New("is saved as UTF-16, not UTF-8")
	}
	root, err := hujson.Parse([]byte(text + "\n")) // A last comment may lack its line end.
	if err != nil {
		var line, column int
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
		return fmt.Errorf("is not valid JSON at line %d, column %d", line, column)
	}
	if root.Value.Kind() != '{' {
		return errors.New("is not a JSON object")
	}
	plain := root.Clone()
	plain.Minimize()
	f.text, f.root, f.plain = text, root, gjson.ParseBytes(plain.Pack())
	return nil
}

// String returns the file's content.
func (f *File) String() string { return f.mark + f.text }

// Get returns the value at a path of keys, as plain JSON.
func (f *File) Get(path ...string) gjson.Result { return Get(f.plain, path...) }

// Get follows a path of keys. Of two equal keys the last counts, as in JavaScript.
func Get(value gjson.Result, path ...string) gjson.Result {
	for _, key := range path {
		var next gjson.Result
		if value.IsObject() {
			for name, member := range value.ForEach {
				if name.Str == key {
					next = member
				}
			}
		}
		value = next
	}
	return value
}

// Members returns an object's members in order, each key once as for [Get].
func Members(object gjson.Result) iter.Seq2[string, gjson.Result] {
	return func(yield func(string, gjson.Result) bool) {
		if !object.IsObject() {
			return
		}
		var names []string
		values := map[string]gjson.Result{}
		for name, value := range object.ForEach {
			if _, seen := values[name.Str]; !seen {
				names = append(names, name.Str)
			}
			values[name.Str] = value
		}
		for _, name := range names {
			if !yield(name, values[name]) {
				return
			}
		}
	}
}

// Err returns the reason why an edit failed. After that the file cannot be saved.
func (f *File) Err() error { return f.err }

// Changed reports whether there is anything to save.
func (f *File) Changed() bool { return f.String() != cmp.Or(f.saved, "{}\n") }

// Save writes the file atomically, through a link and with its mode kept. What
// it held before goes to backup, unless that is "".
func (f *File) Save(backup string) error {
	if f.err != nil || !f.Changed() {
		return f.err
	}
	path, err := atomicfile.Target(f.Path)
	if err != nil {
		return err
	}
	// Another process that has just made the same change is no conflict.
	if now, err := os.ReadFile(path); err == nil && string(now) != f.saved && string(now) != f.String() {
		return hint.With(fmt.Errorf("%s changed meanwhile", f.Path), "run the command again")
	}
	if backup != "" && f.saved != "" {
		err = atomicfile.Write(backup, []byte(f.saved))
	}
	if err == nil {
		err = atomicfile.Write(path, []byte(f.String()))
	}
	if err != nil {
		return hint.With(fmt.Errorf("cannot write %s: %w", f.Path, err), "make its folder writable")
	}
	f.saved = f.String()
	return nil
}
