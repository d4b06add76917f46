// Package state keeps the small JSON files in ~/.nav-pilot that only save time or
// spare the user a repeat. Losing one does no harm, so nothing here fails.
package state

import (
	"encoding/json"
	"os"
	"path/filepath"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/config"
)

// Load returns what a file holds, or the zero value.
func Load[T any](name string) (value T) {
	dir, err := config.Dir()
	if err != nil {
		return value
	}
	var loaded T
	if content, err := os.ReadFile(filepath.Join(dir, name)); err != nil || json.Unmarshal(content, &loaded) != nil {
		return value
	}
	return loaded
}

// Save replaces a file in one step, and reports whether it could.
func Save(name string, value any) bool {
	dir, errDir := config.Dir()
	content, err := json.MarshalIndent(value, "", "  ")
	return errDir == nil && err == nil && atomicfile.Write(filepath.Join(dir, name), append(content, '\n')) == nil
}
