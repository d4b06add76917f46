// Package repo finds the git repository around a folder, without starting git.
package repo

import (
	"os"
	"path/filepath"
	"slices"
)

// Descent returns the folders from the repository's root down to dir, which is
// absolute. Outside a repository they start at the file system's root.
func Descent(dir string) (dirs []string, inRepo bool) {
	for ; ; dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
			slices.Reverse(dirs)
			return dirs, err == nil
		}
	}
}
