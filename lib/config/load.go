package config

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/prompt"
)

// Overrides holds the values of flags as typed, by the name of their key. An empty value means no flag.
type Overrides map[string]string

// ErrNoVersion is in the one warning that is no mistake of the user's.
var ErrNoVersion = errors.New("has no version, and is read as version 1")

// Load returns the settings in force: a flag beats the file, and the file beats the default.
//
// The error joins every bad value, or names the line that cannot be parsed.
// Even then the settings are complete, with defaults for what was bad.
func Load(overrides Overrides) (Settings, error) {
	s := Defaults()
	s.origins = map[string]Origin{}
	for _, key := range Keys() {
		if text := os.Getenv(key.DefaultEnv); text != "" {
			s.take(key, text, FromEnv)
		}
	}
	problems := s.readFile()
	if !s.FileExists {
		s.Client = NewUsersClient()
	}
	problems = append(problems, s.override(overrides)...)
	for _, key := range Keys() {
		if text := os.Getenv(key.Env); text != "" {
			s.take(key, text, FromEnv)
		}
	}
	if s.LocalEndpoint != "" && s.LocalEndpointModel == "" {
		s.Warnings = append(s.Warnings, fault("local_endpoint is set, but local_endpoint_model is not",
			"run: nav-pilot config set local_endpoint_model ID"))
	}
	return s, errors.Join(problems...)
}

// Check returns what is wrong with the overrides alone, which is a fault of the command line.
func (o Overrides) Check() error {
	scratch := Settings{origins: map[string]Origin{}}
	return errors.Join(scratch.override(o)...)
}

func (s *Settings) override(overrides Overrides) (problems []error) {
	for name := range overrides {
		if _, err := Lookup(name); err != nil {
			problems = append(problems, err)
		}
	}
	for _, key := range Keys() {
		if text := overrides[key.Name]; text != "" {
			if value, err := key.Parse(text); err != nil {
				problems = append(problems, fmt.Errorf("--%s: %w", key.Flag, err))
			} else {
				s.take(key, value, FromFlag)
			}
		}
	}
	return problems
}

// NewUsersClient is the client of a user with no file.
func NewUsersClient() string {
	if prompt.Interactive() {
		return "opencode"
	}
	return "copilot"
}

func (s *Settings) take(key Key, value any, origin Origin) {
	key.store(s, value)
	s.origins[key.Name] = origin
}

func (s *Settings) readFile() (problems []error) {
	var err error
	if s.File, err = Path(); err != nil {
		return []error{err}
	}
	doc, err := readDocument(s.File)
	if s.FileExists = !errors.Is(err, os.ErrNotExist); !s.FileExists {
		return nil
	} else if err != nil {
		return []error{err}
	}
	for _, entry := range doc.entries {
		at := func(err error) error { return fmt.Errorf("%s:%d: %w", s.File, entry.line, err) }
		key, err := Lookup(entry.name)
		switch {
		case entry.inTable && err == nil:
			s.Warnings = append(s.Warnings, at(hint.With(fmt.Errorf("%s has no effect under a [heading]", key.Name),
				"move it above the first heading")))
		case entry.inTable || slices.Contains(originalKeys[:], entry.name):
		case err != nil:
			s.Warnings = append(s.Warnings, at(err))
		default:
			if value, err := key.decode(doc.values[entry.name]); err != nil && key.lenient {
				s.Warnings = append(s.Warnings, at(fmt.Errorf("%w, so %v is used", err, key.Default)))
			} else if err != nil {
				problems = append(problems, at(err))
			} else if value != nil {
				s.take(key, value, FromFile)
			}
		}
	}
	if doc.find("version") == nil {
		s.Warnings = append(s.Warnings, fmt.Errorf("%s %w; to say so, run: nav-pilot config set version 1", s.File, ErrNoVersion))
	}
	return problems
}
