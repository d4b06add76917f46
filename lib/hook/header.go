package hook

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"nav-pilot/lib/scan"
)

// The lines that open and close the header, which holds every filter's notes
// in front of a text.
const (
	HeaderOpen  = "[nav-pilot]"
	HeaderClose = "[/nav-pilot]"
)

// Note is one line of the header. Only the notes that this package declares
// are recognised, so a text cannot hide its own words in a look-alike header.
// For the same reason a slot holds no free text: %d is a number, and %s is one
// word of at most 64 letters, digits and "_.-", such as a tool's name.
type Note string

// MaskedNote goes in front of a text with placeholders.
const MaskedNote Note = "Secrets or identity numbers below were replaced with REDACTED placeholders. " +
	"The files and systems that they came from are intact. Do not try to read the values another way, " +
	"and do not copy a placeholder into a command or to a new place."

const (
	maxSlot        = 64
	maxHeaderLines = 32
)

func knownNote(line []byte) bool {
	matches := func(note Note) bool { return note.matches(line) }
	return matches(MaskedNote) || matches(WorkerNote) || slices.ContainsFunc(injectionNotes, matches) || slices.ContainsFunc(loopNotes, matches)
}

// With fills the note's slots. A string is cut down to what a slot may hold.
func (n Note) With(args ...any) string {
	args = slices.Clone(args)
	for i, arg := range args {
		if word, ok := arg.(string); ok {
			clean := []byte(word[:min(len(word), maxSlot)])
			for at, c := range clean {
				if !inWordSlot(c) {
					clean[at] = '_'
				}
			}
			args[i] = clean
		}
	}
	return fmt.Sprintf(string(n), args...)
}

func inWordSlot(c byte) bool { return scan.IsAlnum(c) || c == '_' || c == '.' || c == '-' }

func (n Note) matches(line []byte) bool {
	literal, rest, more := strings.Cut(string(n), "%")
	line, ok := bytes.CutPrefix(line, []byte(literal))
	if !ok || !more {
		return ok && len(line) == 0
	}
	class := inWordSlot
	if rest[0] == 'd' {
		class = scan.IsDigit
	}
	for end := min(scan.Skip(line, 0, class), maxSlot); end >= 0; end-- {
		if Note(rest[1:]).matches(line[end:]) {
			return true
		}
	}
	return false
}

// cutHeader takes our header off the front of a text, and returns its notes.
// A header with any line that is not ours stays where it is.
func cutHeader(text *scan.Text) (notes []string) {
	if !bytes.HasPrefix(text.Raw, []byte(HeaderOpen)) {
		return nil
	}
	for line := range text.Lines() {
		switch {
		case line.Start() == 0 && string(line.Text) == HeaderOpen:
		case len(notes) > 0 && string(line.Text) == HeaderClose:
			text.Raw = text.Raw[line.Following():]
			return notes
		case line.Start() > 0 && len(notes) < maxHeaderLines && knownNote(line.Text):
			notes = append(notes, string(line.Text))
		default:
			return nil
		}
	}
	return nil
}

// Header returns the notes between their delimiters, ready to stand in front of a text.
func Header(notes []string) string {
	if len(notes) == 0 {
		return ""
	}
	return HeaderOpen + "\n" + strings.Join(notes, "\n") + "\n" + HeaderClose + "\n"
}

// CountHeaders returns how often a plain text holds the opening of a header with one of our notes.
func CountHeaders(plain []byte) (count int) {
	for {
		var found bool
		if _, plain, found = bytes.Cut(plain, []byte(HeaderOpen)); !found {
			return count
		}
		// A patch puts a sign in front of each line.
		line, _, _ := bytes.Cut(bytes.TrimLeft(plain[:min(len(plain), 1024)], "\r\n+ "), []byte("\n"))
		if knownNote(bytes.TrimSpace(line)) {
			count++
		}
	}
}
