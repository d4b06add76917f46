package source

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"nav-pilot/lib/hint"
)

const maxFetch = 1 << 30

var errHuge = hint.With(errors.New("it is over 1 GiB"), "keep the package in a smaller repo, or clone it yourself and name the folder")

// download runs git fetch, which has no limit of its own. If the clone grows by more than limit bytes, it is stopped.
func (c clone) download(ctx context.Context, limit int64, options []string, refspecs ...string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer c.removeDrafts()
	before := c.objects()
	// With --keep, what arrives goes straight to a file, and not into git's memory.
	args := append([]string{"fetch", "--quiet", "--keep", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"}, options...)
	done := make(chan error)
	go func() {
		_, err := c.git(ctx, append(append(args, "--", c.url), refspecs...)...)
		done <- err
	}()
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case err := <-done:
			return err
		case <-tick:
		}
		var grown int64
		for path, size := range c.objects() {
			grown += size - before[path]
		}
		if grown > limit {
			stop()
			<-done
			return errHuge
		}
	}
}

// objects returns the size of each file that git stores objects in.
func (c clone) objects() map[string]int64 {
	sizes := map[string]int64{}
	_ = filepath.WalkDir(filepath.Join(c.Dir, "objects"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				sizes[path] = info.Size()
			}
		}
		return nil
	})
	return sizes
}

// removeDrafts removes the packs that a fetch left half written.
func (c clone) removeDrafts() {
	drafts, _ := fs.Glob(os.DirFS(c.Dir), "objects/pack/tmp_*")
	for _, draft := range drafts {
		_ = os.Remove(filepath.Join(c.Dir, draft))
	}
}
