package opencode

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"nav-pilot/lib/hint"
)

const ignoreList = "node_modules\npackage.json\npackage-lock.json\nbun.lock\n.gitignore\n"

// Ready makes the global folder with the file that opencode would otherwise try
// to write there, and die of in the sandbox.
func (p Places) Ready() error {
	err := os.MkdirAll(p.Global(), 0o700)
	if err == nil {
		err = create(filepath.Join(p.Global(), ".gitignore"), ignoreList)
	}
	if err != nil {
		return hint.With(fmt.Errorf("readying opencode's config folder: %w", err), "make "+p.Global()+" writable")
	}
	return nil
}

// create writes a file unless there is one, or a link in its place.
func create(path, content string) error {
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // Left empty by a full disk, it would never be written again.
	}
	return err
}
