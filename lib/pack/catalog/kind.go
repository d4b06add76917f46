package catalog

import (
	"fmt"
	"strings"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/tree"
)

// Kind is a kind of item.
type Kind string

// The kinds. A hook is a gate: it is asked before a tool runs.
const (
	Agent       Kind = "agent"
	Skill       Kind = "skill"
	Instruction Kind = "instruction"
	Prompt      Kind = "prompt"
	Hook        Kind = "hook"
	Extension   Kind = "extension"
)

// Kinds holds every kind, in the order that they are listed and installed.
var Kinds = [...]Kind{Agent, Skill, Instruction, Prompt, Hook, Extension}

// ParseKind reads a kind's name, singular or plural, in any letter case.
func ParseKind(name string) (Kind, error) {
	for _, kind := range Kinds {
		if strings.EqualFold(name, string(kind)) || strings.EqualFold(name, kind.Folder()) {
			return kind, nil
		}
	}
	return "", hint.With(fmt.Errorf("%q is not a type of item", name), "the types are agent, skill, instruction, prompt, hook and extension")
}

// Folder returns the name of the folder that holds the kind.
func (k Kind) Folder() string { return string(k) + "s" }

// suffix ends the name of an item that is one file. It is empty if none is.
func (k Kind) suffix() string {
	switch k {
	case Agent, Prompt:
		return "." + string(k) + ".md"
	case Instruction:
		return ".instructions.md"
	case Hook:
		return ".py"
	}
	return ""
}

// File returns the name of the file, or the folder with a slash, that an item usually has.
func (k Kind) File(name string) string {
	if k.suffix() == "" {
		return name + "/"
	}
	return name + k.suffix()
}

// NameOf returns the name of the item that a file, or a folder with a slash, would be.
func (k Kind) NameOf(file string) (name string, ok bool) {
	if name, ok = strings.CutSuffix(file, "/"); ok {
		return name, k.suffix() == "" || k == Prompt
	}
	cut := len(file) - len(k.suffix())
	if k.suffix() == "" || cut < 0 || !strings.EqualFold(file[cut:], k.suffix()) {
		return "", false
	}
	return file[:cut], true
}

// CheckName refuses a name that could lead out of its folder.
func CheckName(name string) error {
	if !tree.ValidPath(name) || strings.Contains(name, "/") || strings.Contains(name, "..") || len(name) > 200 {
		return hint.With(fmt.Errorf("%q is not a valid name", name),
			`a name has at most 200 bytes, and no "..", slash, backslash or control character`)
	}
	return nil
}
