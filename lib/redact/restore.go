package redact

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/edits"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/scan"
)

const (
	refuseUnknown = "nav-pilot refused this call: it holds a REDACTED placeholder for a value that the file does not have, " +
		"and values are only ever put back into the file that they came from. Nothing was changed. " + waysOn

	refuseExposed = "nav-pilot refused this call: it would move a masked value to where nothing shows that it is a secret. " +
		"Nothing was changed. Keep the value beside a name such as password, secret or token."
)

// restore puts the real values back in place of a call's placeholders. Each comes
// from the file that it is written to, and only if exactly one value there fits.
func (r *Redactor) restore(args string, writes []edits.Write) (restored, refusal string) {
	var pairs []string
	for _, write := range writes {
		old, _ := readRegular(write.Path, maxGuardedFile)
		candidates := r.valuesByHash(old)
		var plain []string
		for start, end := range livePlaceholders([]byte(write.Text)) {
			placeholder := write.Text[start:end]
			if bytes.Contains(old, []byte(placeholder)) || slices.Contains(plain, placeholder) {
				continue
			}
			values := candidates[hashIn(placeholder)]
			if len(values) != 1 {
				return "", refuseUnknown
			}
			escaped := gjson.AppendJSONString(nil, values[0])
			plain, pairs = append(plain, placeholder, values[0]), append(pairs, placeholder, string(escaped[1:len(escaped)-1]))
		}
		if r.exposes(write, string(old), plain) {
			return "", refuseExposed
		}
	}
	return strings.NewReplacer(pairs...).Replace(args), ""
}

// expectRestored masks the values that were put back into a call wherever they
// stand in its result: an error may quote one without the name beside it.
func (r *Redactor) expectRestored(p *hook.Payload) {
	if !p.CanRestore() || !hasPlaceholder([]byte(p.Args().Raw)) {
		return
	}
	for _, write := range edits.Of(p.Tool(), p.Args(), r.options.Dir, nil).Writes {
		content, _ := readRegular(write.Path, maxGuardedFile)
		candidates := r.valuesByHash(content)
		for start, end := range livePlaceholders([]byte(write.Text)) {
			hash := hashIn(write.Text[start:end])
			for line := range strings.Lines(strings.Join(candidates[hash], "\n")) {
				if pattern, err := regexp.Compile(regexp.QuoteMeta(strings.TrimSpace(line))); err == nil && pattern.String() != "" {
					r.patterns = append(r.patterns, pattern)
				}
			}
			delete(candidates, hash)
		}
	}
}

func hashIn(placeholder string) string {
	end := len(placeholder) - len("]") - checkSize
	return placeholder[end-hashSize : end]
}

func (r *Redactor) valuesByHash(content []byte) map[string][]string {
	values := map[string][]string{}
	for _, span := range r.Find(&scan.Text{Raw: content}) {
		value := narrowed(content[span.Start:span.End])
		if hash := string(r.tagger.appendHash(nil, value)); !slices.Contains(values[hash], string(value)) {
			values[hash] = append(values[hash], string(value))
		}
	}
	return values
}

// exposes reports whether the next read of the written file would show a restored
// value. Pairs holds placeholders and their values in turn.
func (r *Redactor) exposes(write edits.Write, old string, pairs []string) bool {
	if len(pairs) == 0 {
		return false
	}
	restorer := strings.NewReplacer(pairs...)
	shown := func(content, value string) int {
		text := &scan.Text{Raw: []byte(content)}
		count := strings.Count(content, value)
		for _, span := range r.Find(text) {
			count -= strings.Count(content[span.Start:span.End], value)
		}
		return count
	}
	result := write.Apply(old, restorer.Replace)
	for i := 1; i < len(pairs); i += 2 {
		if shown(result, pairs[i]) > shown(old, pairs[i]) {
			return true
		}
	}
	return false
}
