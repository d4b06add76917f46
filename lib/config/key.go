package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/nearest"
)

// Key describes one setting. Its value is a string, bool, int or []string.
type Key struct {
	Name, Group, Help string

	// Flag is the launch flag that beats the file, without its dashes, and Env the variable that beats both.
	Flag, Env string

	// DefaultEnv is a variable that takes the place of Default, so the file beats it.
	DefaultEnv string

	// Default is nil for a key that is unset by default.
	Default any

	// Choices are all the values that it takes. Where there are too many to list, Form describes them.
	Choices []string
	Form    string

	// Hooks says that a change to it can change the hook file.
	Hooks bool

	field func(*Settings) any
	check func(text string) error

	// lenient makes a bad value in the file a warning, and leaves the default in force.
	lenient bool
}

// Lookup returns the key of that name, in any letter case and with dashes or underscores.
func Lookup(name string) (Key, error) {
	name = canonical(name)
	var names []string
	for _, key := range Keys() {
		if key.Name == name {
			return key, nil
		}
		names = append(names, key.Name)
	}
	// A name that is far from every key is not repeated: it may be a value in the wrong place.
	if meant := nearest.Word(name, names); meant != "" {
		return Key{}, hint.With(fmt.Errorf("there is no setting %q", name), "did you mean "+meant+"?")
	}
	return Key{}, hint.With(errors.New("there is no setting of that name"), "list them with: nav-pilot config explain")
}

func canonical(name string) string { return strings.ReplaceAll(strings.ToLower(name), "-", "_") }

// Value returns the key's value in s.
func (k Key) Value(s Settings) any {
	switch field := k.field(&s).(type) {
	case *string:
		return *field
	case *bool:
		return *field
	case *int:
		return *field
	default:
		return append([]string{}, *field.(*[]string)...)
	}
}

func (k Key) store(s *Settings, value any) {
	switch field := k.field(s).(type) {
	case *string:
		*field = value.(string)
	case *bool:
		*field = value.(bool)
	case *int:
		*field = value.(int)
	case *[]string:
		*field = value.([]string)
	}
}

// IsList reports whether the key holds any number of values.
func (k Key) IsList() bool {
	_, ok := k.Value(Settings{}).([]string)
	return ok
}

// IsSwitch reports whether the key is true or false.
func (k Key) IsSwitch() bool {
	_, ok := k.Default.(bool)
	return ok
}

// FixedChoice returns the key's value if the user has set it to one of a fixed few, which can tell nothing private.
func (k Key) FixedChoice(s Settings) (value string, ok bool) {
	value = Text(k.Value(s))
	return value, s.Origin(k.Name) != FromDefault && !k.IsList() && (k.IsSwitch() || slices.Contains(k.Choices, value))
}

// Takes says in words which values the key takes.
func (k Key) Takes() string {
	words := k.Form
	if last := len(k.Choices) - 1; last > 0 {
		words = strings.Join(k.Choices[:last], ", ") + " or " + k.Choices[last]
	} else if last == 0 {
		words = k.Choices[0]
	}
	switch {
	case k.IsSwitch():
		return "true or false"
	case k.IsList():
		return "a list of " + words
	}
	return words
}

// Parse returns the value that the texts stand for. Only a list takes other
// than one. Its errors never quote a text, which may be secret.
func (k Key) Parse(texts ...string) (any, error) {
	if !k.IsList() {
		if len(texts) != 1 {
			return nil, hint.With(fmt.Errorf("%s takes one value, not %d", k.Name, len(texts)), "it takes "+k.Takes())
		}
		return k.parseOne(strings.TrimSpace(texts[0]))
	}
	list := []string{}
	for _, text := range texts {
		item, err := k.parseOne(text)
		if err != nil {
			return nil, err
		}
		list = append(list, item.(string))
	}
	return list, nil
}

// longestValue keeps a hook's arguments far below what the system allows.
const longestValue = 8 << 10

func (k Key) parseOne(text string) (any, error) {
	switch {
	case text == "":
		return nil, hint.With(fmt.Errorf("%s cannot take an empty value", k.Name), "go back to the default with: nav-pilot config unset "+k.Name)
	case len(text) > longestValue || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return nil, hint.With(fmt.Errorf("%s takes one line of text, of at most 8 KiB", k.Name),
			"remove line breaks, tabs and other control characters")
	case k.IsSwitch():
		word := strings.ToLower(text)
		if on := slices.Contains([]string{"true", "yes", "on", "1"}, word); on || slices.Contains([]string{"false", "no", "off", "0"}, word) {
			return on, nil
		}
		return nil, k.notAmong(text, []string{"true", "false"})
	case k.Choices != nil:
		if i := slices.IndexFunc(k.Choices, func(choice string) bool { return canonical(choice) == canonical(text) }); i >= 0 {
			return k.Choices[i], nil
		}
		return nil, k.notAmong(text, k.Choices)
	case k.check != nil:
		if err := k.check(text); err != nil {
			return nil, fmt.Errorf("%s %w", k.Name, err)
		}
	}
	if _, ok := k.Default.(int); ok {
		return strconv.Atoi(text)
	}
	return text, nil
}

func (k Key) notAmong(text string, choices []string) error {
	advice := "read about them with: nav-pilot config explain " + k.Name
	if meant := nearest.Word(text, choices); meant != "" {
		advice = "did you mean " + meant + "?"
	}
	return hint.With(fmt.Errorf("%s must be %s", k.Name, k.Takes()), advice)
}

// decode is [Key.Parse] for a value from the file. An empty string gives nil, for not set.
func (k Key) decode(raw any) (any, error) {
	if raw == "" {
		return nil, nil
	}
	items, isList := raw.([]any)
	if !isList {
		items = []any{raw}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		switch item.(type) {
		case string, bool, int64:
			texts[i] = fmt.Sprint(item)
		default:
			return nil, hint.With(fmt.Errorf("%s must be %s", k.Name, k.Takes()), "if the value is text, put it in quotes")
		}
	}
	return k.Parse(texts...)
}
