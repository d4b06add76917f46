package local

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"nav-pilot/lib/local/manifest"
	"nav-pilot/lib/local/weights"
)

// Removal is something that nav-pilot has installed.
type Removal struct {
	What  string
	Bytes int64
	Paths []string
}

// Removals lists the Python environment, the chosen model and the replaced ones,
// or all models. Weights in Hugging Face's own cache are not nav-pilot's, and never listed.
func (m *Managed) Removals(all bool) (removals []Removal) {
	add := func(what string, paths ...string) {
		removal := Removal{What: what}
		for _, path := range paths {
			if _, err := os.Lstat(path); err == nil {
				removal.Paths, removal.Bytes = append(removal.Paths, path), removal.Bytes+weights.SizeOf(path)
			}
		}
		if removal.Paths != nil {
			removals = append(removals, removal)
		}
	}
	add("the Python environment and the server's files", append(m.Python.Folders(), m.Server.Files()...)...)
	choice, _ := m.Choice()
	going := append(m.Manifest.Retired(), choice.Model)
	for _, id := range m.Weights.IDs() {
		if all || slices.ContainsFunc(going, func(model manifest.Model) bool { return model.ID == id }) {
			add(id, m.Weights.Folder(id))
		}
	}
	return removals
}

// Purge stops the server, and deletes what [Managed.Removals] lists.
func (m *Managed) Purge(ctx context.Context, all bool) error {
	unlock, err := m.lockInstall()
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := m.Server.Stop(ctx); err != nil {
		return err
	}
	for _, removal := range m.Removals(all) {
		for _, path := range removal.Paths {
			if err := os.RemoveAll(path); err != nil {
				return err
			}
		}
	}
	_ = os.Remove(filepath.Join(m.dir, installLock))
	for _, folder := range []string{string(m.Weights), m.dir} {
		_ = syscall.Rmdir(folder) // It stays if it holds anything, or is the user's link to another disk.
	}
	return nil
}
