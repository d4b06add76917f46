package config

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
