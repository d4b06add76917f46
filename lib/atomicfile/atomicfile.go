// Package atomicfile replaces a file in one step, so that a reader, a crash or a
// full disk meets the whole of the old content or the whole of the new.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"nav-pilot/lib/hint"
)

// Write replaces the file at path, and makes its folder if need be. A file that
// exists keeps its mode, and a new one is for its owner alone. A link is replaced
// like any file: for a file that is the user's, ask [Target] first.
func Write(path string, content []byte) error {
	return write(path, content, renameio.WithPermissions(0o600), renameio.WithExistingPermissions())
}

// WritePrivate is [Write], but takes all rights from others also where they had some.
func WritePrivate(path string, content []byte) error {
	return write(path, content, renameio.WithStaticPermissions(0o600))
}

func write(path string, content []byte, options ...renameio.Option) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// Left to itself, the library would try TMPDIR, which others may read.
	draft, err := renameio.NewPendingFile(path, append(options, renameio.WithTempDir(dir))...)
	if err == nil {
		defer func() { _ = draft.Cleanup() }()
		if _, err = draft.Write(content); err == nil {
			err = draft.CloseAtomicallyReplace()
		}
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "write", Path: path, Err: failure.Err} // The draft's name means nothing to the user.
	}
	return err
}

// Target returns the file that path leads to, so that a link into a repository of
// dot-files stays a link. A path with nothing at it is its own target.
func Target(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		if _, err := os.Readlink(path); err == nil {
			return "", hint.With(fmt.Errorf("%s is a link to a missing file", path), "mend or remove the link")
		}
		return path, nil
	}
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() {
		return "", hint.With(fmt.Errorf("%s is not a regular file", path), "move it away")
	}
	return target, nil
}
