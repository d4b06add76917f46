// Package edits tells what a tool call would write to which file, as far as that
// is the model's own text. A program's output that is sent to a file is not.
package edits

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// Call is what a tool call would do.
type Call struct {
	Command string // a shell command, or input typed into one
	Writes  []Write
}

// Write is the model's text on its way to a file.
type Write struct {
	Path     string // absolute
	Text     string
	Replaces bool // the file's old content is lost

	changes []change // of an edit or a patch
}

type change struct{ old, new string }

// Apply returns the file's content after the write, with each of the model's
// texts passed through prepare first. A change that does not fit is appended.
func (w Write) Apply(content string, prepare func(string) string) string {
	if w.Replaces {
		content = ""
	}
	for _, c := range w.changes {
		if old := prepare(c.old); old != "" && strings.Contains(content, old) {
			content = strings.Replace(content, old, prepare(c.new), 1)
		} else {
			content += prepare(c.new) + "\n"
		}
	}
	return content
}

// Path returns the file that a tool's arguments name, in any client.
func Path(args gjson.Result) string { return first(args, "path", "file_path", "filePath") }

// Of reads a call by its tool's name in Copilot CLI. Relative paths start at dir,
// and a command's variables come from environ.
func Of(tool string, args gjson.Result, dir string, environ []string) Call {
	path := absolute(dir, Path(args))
	switch tool {
	case "bash", "powershell":
		command := first(args, "command")
		return Call{Command: command, Writes: shellWrites(command, dir, environ)}
	case "write_bash":
		return Call{Command: first(args, "input")}
	case "apply_patch":
		return Call{Writes: patchWrites(first(args, "input", "patch", "patchText"), dir)}
	case "create", "edit", "str_replace_editor", "str_replace":
		if args.Type == gjson.String {
			return Call{Writes: patchWrites(args.Str, dir)} // the other dialect calls a patch an edit
		}
		if text := args.Get("file_text"); text.Exists() || tool == "create" {
			content := first(args, "file_text", "content")
			return Call{Writes: []Write{{path, content, true, []change{{"", content}}}}}
		}
		return Call{Writes: []Write{editOf(path, args)}}
	}
	return Call{}
}

// editOf reads one replacement, or pi's list of them.
func editOf(path string, args gjson.Result) Write {
	write := Write{Path: path}
	var text strings.Builder
	for _, edit := range append(args.Get("edits").Array(), args) {
		c := change{first(edit, "old_str", "old_string", "oldString", "oldText"), first(edit, "new_str", "new_string", "newString", "newText")}
		write.changes = append(write.changes, c)
		text.WriteString(c.old + "\n" + c.new + "\n")
	}
	write.Text = text.String()
	return write
}

// first returns the first of the named arguments, or the arguments themselves if they are a string.
func first(args gjson.Result, names ...string) string {
	for _, name := range names {
		if value := args.Get(name); args.IsObject() && value.Exists() {
			return value.String()
		}
	}
	return args.Str
}

// absolute also reads "~/" and file URLs, as pi's tools do.
func absolute(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(os.Getenv("HOME"), rest)
	} else if rest, ok := strings.CutPrefix(path, "file://"); ok {
		// net/url would slow the start of every hook.
		path, _ = strconv.Unquote(`"` + strings.NewReplacer("%", `\x`, `"`, `\"`).Replace(rest) + `"`)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// patchWrites reads the format of apply_patch. "Add File" and "Move to" overwrite a file that exists.
func patchWrites(patch, dir string) (writes []Write) {
	start := 0
	finish := func(end int) {
		if len(writes) > 0 {
			writes[len(writes)-1].Text, writes[len(writes)-1].changes = patch[start:end], hunksOf(patch[start:end])
		}
	}
	at := 0
	for line := range strings.Lines(patch) {
		action, name, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if action == "*** Add File" || action == "*** Update File" || action == "*** Move to" {
			finish(at)
			path := absolute(dir, name)
			inPlace := action == "*** Update File" || action == "*** Move to" && len(writes) > 0 && writes[len(writes)-1].Path == path
			writes, start = append(writes, Write{Path: path, Replaces: !inPlace}), at+len(line)
		}
		at += len(line)
	}
	finish(len(patch))
	return writes
}

func hunksOf(section string) (changes []change) {
	for hunk := range strings.SplitSeq(section, "\n@@") {
		var old, replacement strings.Builder
		for line := range strings.Lines(hunk) {
			if line[0] == ' ' || line[0] == '-' {
				old.WriteString(line[1:])
			}
			if line[0] == ' ' || line[0] == '+' {
				replacement.WriteString(line[1:])
			}
		}
		changes = append(changes, change{old.String(), replacement.String()})
	}
	return changes
}
