package wire

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"nav-pilot/lib/hint"
)

const writeHint = "make the folder writable, or point COPILOT_HOME at the folder that Copilot CLI uses"

// HooksDir returns the folder that Copilot CLI reads the user's hooks from.
func HooksDir() (string, error) {
	root := os.Getenv("COPILOT_HOME")
	if root == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", hint.With(err, "set HOME or COPILOT_HOME")
		}
		root = filepath.Join(home, ".copilot")
	}
	return filepath.Abs(filepath.Join(root, "hooks"))
}

// Changes says what [Install] or [Uninstall] did.
type Changes struct {
	// File is our hook file, and Written is whether it changed.
	File    string
	Written bool

	// Cleared lists the files that our hooks were taken out of.
	Cleared []string
}

// Install writes the hook file in dir, unless it is right already, and then
// retires the original's built-in hooks. Nobody else's entries are touched.
func Install(dir string, s Settings) (Changes, error) {
	changes := Changes{File: filepath.Join(dir, ownFile)}
	if err := checkFilters(s.BinDir); err != nil {
		return changes, err
	}
	file, err := readHookFile(changes.File)
	if err != nil {
		return changes, err
	}
	if err := file.switchedOff(); err != nil {
		return changes, err
	}
	content, err := file.wired(s)
	if err != nil {
		return changes, hint.With(err, "use folders and settings in plain UTF-8")
	}
	if content == nil {
		if file.hasOurs() {
			err = changes.clear([]hookFile{file})
		}
	} else if !file.holds(content) {
		if err := file.write(content); err != nil {
			return changes, hint.With(fmt.Errorf("writing the hook file: %w", err), writeHint)
		}
		changes.Written = true
	}
	err = errors.Join(err, changes.clear(originalFiles(dir)))
	return changes, err
}

// Uninstall takes our hooks, and the original's built-in ones, out of dir.
func Uninstall(dir string) (Changes, error) {
	changes := Changes{File: filepath.Join(dir, ownFile)}
	file, err := readHookFile(changes.File)
	if err != nil {
		return changes, err
	}
	files := originalFiles(dir)
	if file.hasOurs() {
		files = append(files, file)
	}
	err = changes.clear(files)
	return changes, err
}

func (c *Changes) clear(files []hookFile) error {
	for _, file := range files {
		if err := file.unwire(); err != nil {
			return hint.With(fmt.Errorf("removing hooks: %w", err), writeHint)
		}
		c.Cleared = append(c.Cleared, file.path)
	}
	return nil
}

// originalFiles returns the original's files that still hold a built-in hook.
// One that cannot be read is passed over, as the client does.
func originalFiles(dir string) (files []hookFile) {
	for _, name := range originalHooks {
		if file, err := readHookFile(filepath.Join(dir, name+".json")); err == nil && file.hasOurs() {
			files = append(files, file)
		}
	}
	return files
}
