package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
	"unicode"

	"github.com/gofrs/flock"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/tree"
)

const (
	// Patience is the longest that a command waits for a fetch.
	Patience = 5 * time.Minute

	refreshEvery = time.Hour
)

// ErrNotCached means that a source has never been fetched.
var ErrNotCached = errors.New("the package has not been fetched yet")

// Cache is the folder that holds one bare clone for each source.
type Cache string

// clone is a source's place in the cache. Each ref has a file there that names
// its commit, one whose time is that of the last try, and one if a launch has waited for it.
type clone struct {
	Source
	Repo
}

func (c Cache) clone(s Source) clone {
	slug := strings.Map(func(r rune) rune {
		if isWord(string(r), "") {
			return r
		}
		return '-'
	}, s.Name[max(0, len(s.Name)-40):])
	return clone{s, Repo{filepath.Join(string(c), strings.Trim(slug, "-")+"-"+tree.HashOf(s.Name)), true}}
}

func (c clone) file(kind string) string { return filepath.Join(c.Dir, kind+"-"+tree.HashOf(c.Ref)) }

// Open returns the package without using the network.
func (c Cache) Open(s Source) (*Snapshot, error) {
	if s.IsFolder() {
		return openFolder(s)
	}
	clone := c.clone(s)
	head, _ := os.ReadFile(clone.file("head"))
	sha := string(head)
	if !IsCommit(sha) && IsCommit(s.Ref) {
		sha, _ = clone.resolve(s.Ref)
	}
	if !IsCommit(sha) {
		return nil, ErrNotCached
	}
	return &Snapshot{Reader: clone.at(sha), Source: s, SHA: func() string { return sha }, History: sync.OnceValue(func() Repo {
		ctx, cancel := context.WithTimeout(context.Background(), Patience)
		defer cancel()
		// Without the network, the versions that were fetched before may still do.
		_ = clone.locked(ctx, func() error { return clone.deepen(ctx) })
		return clone.Repo
	})}, nil
}

// Offline returns the snapshot with a History that does not use the network.
func (c Cache) Offline(snapshot *Snapshot) *Snapshot {
	if !snapshot.Source.IsFolder() {
		snapshot.History = func() Repo { return c.clone(snapshot.Source).Repo }
	}
	return snapshot
}

func openFolder(s Source) (*Snapshot, error) {
	if info, err := os.Stat(s.Name); err != nil || !info.IsDir() {
		return nil, hint.With(fmt.Errorf("the source %s is not a folder", s.Name), "name the package with --source; "+forms)
	}
	_, noGit := os.Stat(filepath.Join(s.Name, ".git"))
	_, noObjects := os.Stat(filepath.Join(s.Name, "objects", "pack"))
	repo := Repo{s.Name, noGit != nil && noObjects == nil}
	snapshot := &Snapshot{Source: s, History: func() Repo { return repo }}
	if s.Ref == "" && !repo.bare {
		snapshot.Folder = &tree.Dir{Root: s.Name}
		snapshot.Reader, snapshot.SHA = snapshot.Folder, sync.OnceValue(func() (sha string) {
			if noGit == nil {
				sha = repo.head()
			}
			return cmp.Or(sha, Unknown)
		})
		return snapshot, nil
	}
	sha, err := repo.resolve(cmp.Or(s.Ref, "HEAD"))
	if err != nil {
		return nil, hint.With(fmt.Errorf("%s has no ref %s", s.Name, s.Ref), "name one of its branches, tags or commits with --ref")
	}
	snapshot.Reader, snapshot.SHA = repo.at(sha), func() string { return sha }
	return snapshot, nil
}

// Fetch brings the clone up to date. A folder needs nothing, nor does a commit that is there.
func (c Cache) Fetch(ctx context.Context, s Source) error {
	if s.IsFolder() {
		return nil
	}
	clone := c.clone(s)
	return clone.explain(clone.locked(ctx, func() error { return clone.fetch(ctx) }))
}

// Await is [Cache.Fetch] for the first launches with a source. Those that come at once
// share one fetch, also one in the background. However it ends, the source is then [Cache.Awaited].
func (c Cache) Await(ctx context.Context, s Source) error {
	clone := c.clone(s)
	defer clone.markAwaited() // The time may run out before its turn comes.
	return clone.explain(clone.locked(ctx, func() error {
		if c.Awaited(s) {
			return nil
		}
		defer clone.markAwaited()
		return clone.fetch(ctx)
	}))
}

// Awaited reports whether the source has been fetched, or waited for in vain.
func (c Cache) Awaited(s Source) bool {
	if !c.Fetched(s).IsZero() {
		return true
	}
	_, err := os.Stat(c.clone(s).file("awaited"))
	return err == nil
}

func (c clone) markAwaited() {
	_ = os.WriteFile(c.file("awaited"), nil, 0o600) // Without it, the next launch waits too.
}

// explain words the error of a fetch without credentials or control characters: it may be the server's words.
func (c clone) explain(err error) error {
	if err == nil {
		return nil
	}
	reason := strings.Join(strings.FieldsFunc(err.Error(), unicode.IsControl), " ")
	if strings.Contains(c.url, "@") {
		reason = strings.ReplaceAll(reason, c.url, c.Name)
	}
	advice := "check the source, the ref and the network; a private repo needs a git login, such as: gh auth setup-git"
	if strings.Contains(strings.ToLower(reason), syscall.ENOSPC.Error()) {
		advice = "free some disk space"
	}
	return hint.With(fmt.Errorf("cannot fetch %s: %s", c.Name, reason), cmp.Or(hint.Of(err), advice))
}

// Due reports whether it is time to try a fetch, and if so, takes the turn for the next hour.
func (c Cache) Due(s Source) bool {
	if s.IsFolder() {
		return false
	}
	clone := c.clone(s)
	if info, err := os.Stat(clone.file("tried")); err == nil && time.Since(info.ModTime()).Abs() < refreshEvery {
		return false
	}
	return os.MkdirAll(clone.Dir, 0o700) == nil && clone.markTried() == nil
}

// Fetched returns when a fetch last succeeded, or the zero time.
func (c Cache) Fetched(s Source) time.Time {
	if info, err := os.Stat(c.clone(s).file("head")); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

func (c clone) markTried() error { return os.WriteFile(c.file("tried"), []byte("\n"), 0o600) }

func (c clone) locked(ctx context.Context, work func() error) error {
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(c.Dir, "in-use"))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return fmt.Errorf("waiting for another fetch: %w", err)
	}
	defer func() { _ = lock.Close() }()
	// A git that was killed leaves its locks behind, and would refuse for ever.
	_ = filepath.WalkDir(c.Dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.Name() == "objects" {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ".lock") {
			_ = os.Remove(path)
		}
		return nil
	})
	return work()
}

func (c clone) fetch(ctx context.Context) error {
	if err := c.markTried(); err != nil {
		return err
	}
	if _, err := c.git(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return err
	}
	sha, err := c.resolve(c.Ref)
	if err != nil || !IsCommit(c.Ref) {
		if sha, err = c.fetchRef(ctx); err != nil {
			return err
		}
	}
	return atomicfile.Write(c.file("head"), []byte(sha))
}

func (c clone) fetchRef(ctx context.Context) (string, error) {
	local := "refs/fetched/" + tree.HashOf(c.Ref)
	var depth []string
	if refs, _ := c.git(ctx, "for-each-ref", "--count=1"); refs == "" || c.shallow() {
		depth = []string{"--depth=1"}
	}
	err := c.download(ctx, maxFetch, depth, "+"+cmp.Or(c.Ref, "HEAD")+":"+local)
	if err != nil && depth != nil && strings.Contains(err.Error(), "shallow") {
		err = c.download(ctx, maxFetch, nil, "+"+cmp.Or(c.Ref, "HEAD")+":"+local) // A plain web server cannot cut history.
	}
	if err == nil {
		return c.resolve(local)
	}
	// A server gives no commit by its short id, and some give none but a branch's last.
	if IsCommit(c.Ref) && !errors.Is(err, errHuge) && c.deepen(ctx) == nil {
		if sha, missing := c.resolve(c.Ref); missing == nil {
			return sha, nil
		}
	}
	return "", err
}

func (c clone) shallow() bool {
	_, err := os.Stat(filepath.Join(c.Dir, "shallow"))
	return err == nil
}

func (c clone) deepen(ctx context.Context) error {
	options := []string{"--prune"}
	if c.shallow() {
		options = append(options, "--unshallow")
	}
	return c.download(ctx, maxFetch, options, "+refs/heads/*:refs/all/heads/*", "+refs/tags/*:refs/all/tags/*")
}
