package registry

import "strings"

const maxName = 214 // That of npm, and above the registry's own 200.

func alphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// madeOf reports whether s is short, and has only ASCII letters, digits and these marks.
func madeOf(s, marks string) bool {
	return s != "" && len(s) <= maxName && !strings.ContainsFunc(s, func(r rune) bool {
		return !alphanumeric(r) && !strings.ContainsRune(marks, r)
	})
}

// IsName reports whether s can name a server or a tool. No shell reads such a
// name as anything else, no command as a flag, and no client as a pattern.
func IsName(s string) bool { return madeOf(s, "._-/") && s[0] != '-' && s[len(s)-1] != '/' }

// ToolID returns a name as the clients spell it in the id of a tool.
func ToolID(name string) string {
	return strings.Map(func(r rune) rune {
		if alphanumeric(r) || r == '-' {
			return r
		}
		return '_'
	}, name)
}
