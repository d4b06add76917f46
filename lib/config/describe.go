package config

import (
	"fmt"
	"strings"
)

// Text returns a value as a person reads it: as in the file, but with no quotes around a lone string.
func Text(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return Literal(value)
}

// FlagText returns the key's flag as it is typed, or "".
func (k Key) FlagText() string {
	switch {
	case k.Flag == "":
		return ""
	case k.IsSwitch():
		return "--[no-]" + k.Flag
	}
	return "--" + k.Flag
}

// Reference returns every key as Markdown, one table for each group.
func Reference() string {
	var page strings.Builder
	code := func(text string) string {
		if text == "" {
			return ""
		}
		return "`" + text + "`"
	}
	group := ""
	for _, key := range Keys() {
		if key.Group != group {
			group = key.Group
			fmt.Fprintf(&page, "\n### %s\n\n| Key | Values | Default | Flag | Meaning |\n|---|---|---|---|---|\n", group)
		}
		preset := ""
		if key.Default != nil {
			preset = Text(key.Default)
		}
		fmt.Fprintf(&page, "| %s | %s | %s | %s | %s |\n", code(key.Name), key.Takes(), code(preset), code(key.FlagText()), key.Help)
	}
	return page.String()
}
