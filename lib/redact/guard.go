package redact

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/edits"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/scan"
)

// The model has never seen the values behind its placeholders. Whatever it
// writes in their place destroys them, so such a write is refused.

// maxGuardedFile is how much of a file is searched for values that a write would drop.
const maxGuardedFile = 8 << 20

const (
	waysOn = "Leave the lines with masked values as they are: make a small edit whose old and new text hold none of them, append with >>, " +
		"or use a program that reads the file itself, such as sed -i or cp. If a masked value has to change, ask the user to do it. " +
		"If it is no secret, the user can allow it with `nav-pilot config add redact_allow_values VALUE`."

	refusePlaceholder = "nav-pilot refused this call: it holds a REDACTED placeholder, which stands for a value that you cannot see. " +
		"Nothing was changed. In a command, pass the value by its variable or file. " + waysOn

	refuseHeader = "nav-pilot refused this call: it would copy the nav-pilot note into a file. " +
		"The note stands in front of a tool result and is no part of the file. Leave it out and try again."

	refuseDrop = "nav-pilot refused this call: it would replace %s, and so destroy %d masked value(s) there, the first on line %d. " +
		"Nothing was changed. " + waysOn
)

// guardWrites asks for the redactor only if the call needs one, since that reads the project's .env files.
func guardWrites(p *hook.Payload, dir string, environ []string, redactor func() *Redactor) {
	args := p.Args()
	call := edits.Of(p.Tool(), args, dir, environ)
	if p.CanRestore() && call.Command == "" && len(call.Writes) > 0 && hasPlaceholder([]byte(args.Raw)) {
		restored, reason := redactor().restore(args.Raw, call.Writes)
		if reason != "" {
			p.Deny(reason)
			return
		}
		p.SetArgs(restored)
		call = edits.Of(p.Tool(), gjson.Parse(restored), dir, environ)
	}
	if reason := refusal(call, redactor); reason != "" {
		p.Deny(reason)
	}
}

func refusal(call edits.Call, redactor func() *Redactor) string {
	if reason := bringsOurText([]byte(call.Command), ""); reason != "" {
		return reason
	}
	for _, write := range call.Writes {
		if reason := bringsOurText([]byte(write.Text), write.Path); reason != "" {
			return reason
		}
		if !write.Replaces {
			continue
		}
		old, _ := readRegular(write.Path, maxGuardedFile)
		if len(old) == 0 {
			continue
		}
		r := redactor()
		if r.allowsFile(write.Path) {
			continue
		}
		if count, line := r.dropped(old, write.Text); count > 0 {
			name, _ := r.Mask([]byte(write.Path))
			return fmt.Sprintf(refuseDrop, name, count, line)
		}
	}
	return ""
}

// bringsOurText refuses a placeholder or a header that the file at path does not already hold.
func bringsOurText(text []byte, path string) (reason string) {
	var old []byte
	file := func() []byte {
		if old == nil && path != "" {
			old, _ = readRegular(path, maxGuardedFile)
		}
		return old
	}
	for start, end := range livePlaceholders(text) {
		if !bytes.Contains(file(), text[start:end]) {
			return refusePlaceholder
		}
	}
	if headers := hook.CountHeaders(text); headers > 0 && headers > hook.CountHeaders(file()) {
		return refuseHeader
	}
	return ""
}

// dropped counts the masked values of old that replacement lacks, and gives the line of the first.
func (r *Redactor) dropped(old []byte, replacement string) (count, line int) {
	text := &scan.Text{Raw: old}
	for _, span := range r.Find(text) {
		if count > 100 || !strings.Contains(replacement, string(narrowed(old[span.Start:span.End]))) {
			if count++; count == 1 {
				line = text.Newlines(0, span.Start) + 1
			}
		}
	}
	return count, line
}
