package config

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/hint"
)

// An Edit is one change to the file, for [Apply].
type Edit func(*document) (text string, err error)

// Set gives a key its value. Only a list takes other than one.
// An empty value unsets a key that has no default.
func Set(name string, values ...string) error { return Apply(Setting(name, values...)) }

// Setting is [Set] as an Edit.
func Setting(name string, values ...string) Edit {
	return func(doc *document) (string, error) {
		key, err := Lookup(name)
		if err != nil {
			return "", err
		}
		if key.Default == nil && slices.Equal(values, []string{""}) {
			return doc.without(key.Name), nil
		}
		value, err := key.Parse(values...)
		if err != nil {
			return "", err
		}
		return doc.with(key.Name, value), nil
	}
}

// Unsetting takes a key out of the file, so that its default holds. It takes unknown keys out too.
func Unsetting(name string) Edit {
	return func(doc *document) (string, error) {
		if _, err := Lookup(name); err != nil && doc.find(name) == nil {
			return "", err
		}
		return doc.without(name), nil
	}
}

// Adding puts a value last in a list, unless it is there already.
func Adding(name, value string) Edit {
	return func(doc *document) (string, error) {
		list, err := doc.list(name)
		if err != nil {
			return "", err
		}
		parsed, err := list.key.parseOne(value)
		if err != nil {
			return "", err
		}
		switch item := parsed.(string); {
		case list.index(item) >= 0:
			return doc.text, nil
		case list.entry == nil:
			return doc.with(list.key.Name, append(list.items, item)), nil
		default:
			return doc.withItem(list.entry, item), nil
		}
	}
}

// Removing takes a value out of a list. It takes out bad values too, and every copy.
func Removing(name, value string) Edit {
	return func(doc *document) (string, error) {
		list, err := doc.list(name)
		if err != nil {
			return "", err
		}
		i := list.index(value)
		switch {
		case i < 0:
			return "", fault(list.key.Name+" does not hold that value", "see its values with: nav-pilot config get "+list.key.Name)
		case list.entry == nil:
			return doc.with(list.key.Name, slices.DeleteFunc(list.items, list.same(value))), nil
		}
		for ; err == nil && i >= 0; i = list.index(value) {
			if doc, err = parseDocument(doc.withoutItem(list.entry, i)); err != nil {
				return "", err
			}
			list, err = doc.list(name)
		}
		return doc.text, err
	}
}

// fileList is what the file holds for a list key.
type fileList struct {
	key   Key
	items []string
	entry *entry // nil unless the items are strings in brackets
}

func (d *document) list(name string) (list fileList, err error) {
	if list.key, err = Lookup(name); err != nil {
		return list, err
	} else if !list.key.IsList() {
		return list, fault(list.key.Name+" is no list", "run: nav-pilot config set "+list.key.Name+" VALUE")
	}
	e := d.find(name)
	if e == nil || d.values[e.name] == "" {
		return list, nil
	}
	items, inBrackets := d.values[e.name].([]any)
	if !inBrackets {
		items = []any{d.values[e.name]}
	}
	for _, item := range items {
		_, isText := item.(string)
		inBrackets = inBrackets && isText
		list.items = append(list.items, fmt.Sprint(item))
	}
	if inBrackets {
		list.entry = e
		return list, nil
	}
	_, err = list.key.decode(d.values[e.name])
	return list, err
}

func (l fileList) index(value string) int { return slices.IndexFunc(l.items, l.same(value)) }

func (l fileList) same(value string) func(string) bool {
	return func(item string) bool {
		return item == value || l.key.Choices != nil && canonical(item) == canonical(value)
	}
}

// Apply makes all the edits or none, creating the file if need be. Comments,
// order and unknown keys stay. The write is atomic, with mode 0600, and safe
// when several processes edit at once. A file that cannot be parsed is left alone.
func Apply(edits ...Edit) error {
	return rewrite(func(path string) (string, error) {
		doc, err := readDocument(path)
		if errors.Is(err, os.ErrNotExist) {
			doc, err = parseDocument(template())
		}
		if err != nil {
			return "", err
		}
		for _, edit := range edits {
			if doc, err = doc.apply(edit); err != nil {
				return "", err
			}
		}
		return doc.text, nil
	})
}

func (d *document) apply(edit Edit) (*document, error) {
	text, err := edit(d)
	if err != nil {
		return nil, err
	}
	edited, err := parseDocument(text)
	if err != nil {
		return nil, fmt.Errorf("nothing is saved, since the change would break the file at line %w", err)
	}
	return edited, nil
}

// template is a new file. It names the client, since a file without one means copilot.
func template() string {
	var text strings.Builder
	fmt.Fprintf(&text, "# nav-pilot's settings. `nav-pilot config explain NAME` describes each.\nversion = 1\nclient = %q\n", NewUsersClient())
	group := ""
	for _, key := range Keys() {
		if key.Name == "version" || key.Name == "client" {
			continue
		} else if key.Group != group {
			group = key.Group
			fmt.Fprintf(&text, "\n## %s\n", group)
		}
		fmt.Fprintf(&text, "# %-32s # %s\n", key.Name+" = "+Literal(key.Value(Defaults())), key.Takes())
	}
	return text.String()
}

// rewrite replaces the file with the text that change returns, under a lock.
func rewrite(change func(path string) (string, error)) error {
	path, err := Path()
	if err != nil {
		return err
	}
	unwritable := func(err error) error {
		return hint.With(fmt.Errorf("cannot save the settings: %w", err), "make that folder writable, or point NAV_PILOT_CONFIG at another file")
	}
	target, err := atomicfile.Target(path)
	if err != nil {
		return fmt.Errorf("cannot save the settings: %w", err)
	}
	dir := filepath.Dir(target)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return unwritable(err)
	}
	// The lock is on the folder, because each write replaces the file.
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	patience, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if _, err := lock.TryLockContext(patience, 2*time.Millisecond); err != nil {
		return hint.With(fmt.Errorf("cannot lock %s: %w", dir, err), "end any other nav-pilot that is stuck, then try again")
	}
	defer func() { _ = lock.Unlock() }()
	text, err := change(path)
	if err != nil {
		return err
	}
	if err := atomicfile.WritePrivate(target, []byte(text)); err != nil {
		return unwritable(err)
	}
	return nil
}
