// Package secrets loads and scores the redactor's model-labelled cases.
//
// Each .txt file here is one kind of tool output, as a txtar archive: a comment,
// then cases that each begin with a line "-- name --". In a case, «slot» is a value
// that must go, and ‹slot› is one that must stay. Slots are filled at run time; see
// [fake.Maker.Value]. "␛" is the escape character. A case with no «slot» must come
// back unchanged. Adding a case takes no code.
package secrets

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"nav-pilot/corpus/fake"
)

// Case is a text with its slots filled.
type Case struct {
	Name    string // kind/name
	Text    string
	Secrets []string
	Rest    []string // the text between the secrets
}

var (
	slot        = regexp.MustCompile(`«[^»]*»`)
	harmless    = regexp.MustCompile(`‹[^›]*›`)
	placeholder = regexp.MustCompile(`\[REDACTED:[a-z0-9-]+:[0-9a-z]{8}\]`)
	word        = regexp.MustCompile(`[\pL\d]{3,}`)
)

// Load reads the files that match a glob, and fills their slots from a seed.
func Load(glob string, seed uint64) ([]Case, error) {
	paths, err := filepath.Glob(glob)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			return nil, err
		}
		for _, file := range archive.Files {
			if len(file.Data) == 0 {
				return nil, fmt.Errorf("%s: the case %s is empty", path, file.Name)
			}
			// Each case has its own values, so that adding one leaves the others as they were.
			maker := fake.New(seed<<32 | uint64(crc32.ChecksumIEEE(file.Data)))
			fill := func(slot string) string { return maker.Value(strings.Trim(slot, "«»‹›")) }
			template := harmless.ReplaceAllStringFunc(strings.ReplaceAll(string(file.Data), "␛", "\x1b"), fill)
			c := Case{Name: strings.TrimSuffix(filepath.Base(path), ".txt") + "/" + file.Name, Rest: slot.Split(template, -1)}
			c.Text = slot.ReplaceAllStringFunc(template, func(slot string) string {
				c.Secrets = append(c.Secrets, fill(slot))
				return c.Secrets[len(c.Secrets)-1]
			})
			cases = append(cases, c)
		}
	}
	return cases, nil
}

// Fault says what is wrong with a masked text, or returns "". A case is sealed when
// no six characters in a row of a secret are left, and every word around them is.
func (c Case) Fault(masked string) string {
	const window = 6
	if len(c.Secrets) == 0 && masked != c.Text {
		return "false alarm"
	}
	visible, rest := placeholder.ReplaceAllString(masked, "\x00"), strings.Join(c.Rest, "\x00")
	for n, secret := range c.Secrets {
		for line := range strings.Lines(secret) {
			line = strings.TrimSpace(line)
			for i := 0; i < max(len(line)-window+1, 1) && !strings.HasPrefix(line, "-----"); i++ {
				if part := line[i:min(i+window, len(line))]; len(part) > 3 && strings.Contains(visible, part) && !strings.Contains(rest, part) {
					return fmt.Sprintf("leak of value %d", n+1)
				}
			}
		}
	}
	for _, kept := range word.FindAllString(rest, -1) {
		if len(c.Secrets) > 0 && !strings.Contains(visible, kept) {
			return "lost " + kept
		}
	}
	return ""
}
