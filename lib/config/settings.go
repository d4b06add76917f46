// Package config reads and edits the user's settings.
//
// [Keys] is the one table from which validation, explanations and the
// reference page follow. [Load] gives the values in force, and [Set]
// and [Apply] change the file.
package config

import (
	"os"
	"path/filepath"

	"nav-pilot/lib/hint"
)

// Settings has one field for each of [Keys]. An empty string means not set.
type Settings struct {
	Version int

	Client          string // copilot, opencode or pi
	Source          string
	Model           string
	Mode            string
	ReasoningEffort string
	ContextTier     string
	Autonomy        string
	AllowAllTools   bool
	AskUser         bool
	AutoLaunch      bool
	CopilotAuthMode string
	LogLevel        string
	OtelLogLevel    string
	MCPHosts        string

	HookRedactSecrets bool
	HookRedactFnr     bool
	HookInjectionNote bool
	HookLoopGuard     bool
	HookActionCheck   string
	RedactPatterns    []string
	RedactAllowValues []string
	RedactAllowFiles  []string
	RedactAllowKinds  []string

	LocalEnabled       bool
	LocalAutostart     bool
	LocalLoopGuard     int
	LocalModel         string
	LocalEndpoint      string
	LocalEndpointModel string
	LocalDispatch      string

	AutoUpdate bool
	Surveys    bool
	News       bool

	// File is the path of the settings file, and FileExists is false until the user has one.
	File       string
	FileExists bool

	// Warnings are what the user should hear of, though the settings can be used. They have hints.
	Warnings []error

	origins map[string]Origin
}

// Origin is where a value came from.
type Origin string

// The origins, weakest first.
const (
	FromDefault Origin = "default"
	FromFile    Origin = "file"
	FromFlag    Origin = "flag"
	FromEnv     Origin = "env"
)

// Origin returns where the value of a key came from.
func (s Settings) Origin(key string) Origin {
	if origin, ok := s.origins[key]; ok {
		return origin
	}
	return FromDefault
}

// Defaults returns the settings of a user whose file is empty.
func Defaults() Settings {
	var s Settings
	for _, key := range Keys() {
		if key.Default != nil {
			key.store(&s, key.Default)
		}
	}
	return s
}

// Home returns the user's home folder.
func Home() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", hint.With(err, "set HOME")
	}
	return home, nil
}

// Dir returns ~/.nav-pilot, which may not exist yet. NAV_PILOT_CONFIG does not move it.
func Dir() (string, error) {
	home, err := Home()
	if err != nil {
		return "", err
	}
	return filepath.Join(home, ".nav-pilot"), nil
}

// Path returns the absolute path of the settings file, which may not exist yet.
func Path() (string, error) {
	if path := os.Getenv("NAV_PILOT_CONFIG"); path != "" {
		return filepath.Abs(path)
	}
	dir, err := Dir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "config.toml"), nil
}
