// Package redact turns secrets and identity numbers into placeholders, in a
// hook's payload or in a stream, and keeps those placeholders out of files.
//
// Start at [New]. [Serve] is the whole of np-hook-redact as a hook.
package redact

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/scan"
	"nav-pilot/lib/secret"
)

// Options are the user's settings. The zero value masks everything.
type Options struct {
	NoSecrets, NoFnr bool

	// KeyFile holds the key of the placeholders' tags. The default is [KeyPath].
	KeyFile string

	// Patterns are regular expressions for more secrets. With a group, only the first group is masked.
	Patterns []string

	// What is never masked: exact values, kinds such as "h-number", and the
	// files that match these globs, when a file-reading tool shows them.
	AllowValues, AllowKinds, AllowFiles []string

	// Dir is the project's folder and Environ the environment. The secrets in its
	// .env files and in those variables are masked wherever they stand.
	Dir     string
	Environ []string

	// Masked, if set, is told the kind of each value that gets a placeholder.
	Masked func(kind string)

	// AlsoNote, if set, adds its notes to the answer of [Serve]. Its failure changes nothing.
	AlsoNote hook.Filter
}

// Redactor finds and masks. It is not safe for concurrent use.
type Redactor struct {
	rules
	options  Options
	patterns []*regexp.Regexp
	now      time.Time
	tagger   tagger

	// Problems are the settings that had to be ignored. Masking goes on without them.
	Problems []error
}

// New returns a Redactor.
func New(options Options) *Redactor {
	return newRules(options.NoSecrets, options.NoFnr).redactor(options)
}

// rules are the part of a Redactor that can be made before the project is known.
type rules struct {
	set     *scan.Set
	secrets *secret.Detector // nil if switched off
}

func newRules(noSecrets, noFnr bool) (r rules) {
	words, runs := ownWords[:], []int{scan.Blob}
	if !noFnr {
		runs = append(runs, scan.Digits)
	}
	if !noSecrets {
		r.secrets, words = secret.New(words...)
	}
	r.set = scan.NewSet(words, runs...)
	return r
}

// redactor adds to the rules, so they serve one Redactor.
func (own rules) redactor(options Options) *Redactor {
	r := &Redactor{rules: own, options: options, now: time.Now(), tagger: tagger{keyFile: options.KeyFile}}
	if r.secrets != nil {
		r.learnKnownValues()
	}
	for i, pattern := range options.Patterns {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			// The parser's error would quote the pattern, which may hold a secret.
			r.Problems = append(r.Problems, fmt.Errorf("pattern %d is not a valid regular expression, and is ignored", i+1))
			continue
		}
		r.patterns = append(r.patterns, compiled)
	}
	return r
}

func (r *Redactor) allowed(value []byte, rule *scan.Rule) bool {
	return slices.Contains(r.options.AllowKinds, rule.Kind) || slices.Contains(r.options.AllowValues, string(value))
}

// Mask returns a plain text with placeholders, and what they replaced.
func (r *Redactor) Mask(plain []byte) ([]byte, []scan.Span) {
	text := &scan.Text{Raw: plain}
	spans := r.Find(text)
	return r.appendMasked(nil, text, 0, len(plain), spans), spans
}

// appendMasked appends Raw[from:to] of a plain text. A span may reach outside that.
func (r *Redactor) appendMasked(out []byte, text *scan.Text, from, to int, spans []scan.Span) []byte {
	for _, span := range spans {
		if span.End > from && span.Start < to {
			out = r.appendPlaceholder(append(out, text.Raw[from:max(span.Start, from)]...), text, span)
			from = span.End
		}
	}
	return append(out, text.Raw[min(from, to):to]...)
}
