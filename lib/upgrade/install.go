package upgrade

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"nav-pilot/lib/fetch"
	"nav-pilot/lib/hint"
)

// Binaries are what a release holds. nav-pilot is last, so that an upgrade that
// was killed half-way leaves it old, and it upgrades again.
var Binaries = [...]string{"np-hook-redact", "np-hook-inject", "np-hook-loopguard", "np-decide", "nav-pilot"}

const (
	maxArchive       = 128 << 20
	maxUnpacked      = 512 << 20
	maxSums          = 64 << 10
	downloadPatience = 10 * time.Minute

	workName = ".nav-pilot-upgrade"
)

// Owner returns the command that upgrades the binaries in dir, if a package manager put them there.
func Owner(dir string) (command string) {
	switch dir += "/"; {
	case strings.Contains(dir, "/Cellar/"), strings.Contains(dir, "/Caskroom/"):
		return "brew upgrade nav-pilot"
	case dir == "/usr/bin/":
		return "sudo apt update && sudo apt install --only-upgrade nav-pilot"
	case strings.HasPrefix(dir, "/nix/store/"):
		return "nix profile upgrade nav-pilot"
	case strings.Contains(dir, "/mise/installs/"):
		return "mise upgrade nav-pilot"
	}
	return ""
}

// Install replaces the binaries in dir with those of a release. After an error they are as they were.
func Install(ctx context.Context, release Release, dir string) error {
	// The folder itself is the lock, which so leaves no file behind.
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if locked, err := lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return hint.With(errors.New("another upgrade is running"), "wait for it to end")
	}
	defer func() { _ = lock.Close() }()
	work := filepath.Join(dir, workName)
	if err := errors.Join(os.RemoveAll(work), os.Mkdir(work, 0o700)); err != nil {
		return hint.With(fmt.Errorf("the binaries' folder cannot be changed: %w", err), "upgrade as its owner")
	}
	defer func() { _ = os.RemoveAll(work) }()

	archive, err := release.download(ctx)
	if err != nil {
		return err
	}
	if err := unpack(archive, work); err != nil {
		return hint.With(fmt.Errorf("unpacking %s: %w", ArchiveName, err), "check that the disk has room; if it has, tell whoever made the release")
	}
	if err := release.tryOut(ctx, work); err != nil {
		return err
	}
	return swap(work, dir)
}

func (r Release) download(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadPatience)
	defer cancel()
	get := func(name string, limit int) ([]byte, error) {
		if r.files[name] == "" {
			return nil, hint.With(fmt.Errorf("release %s has no %s", r.Version, name), "tell whoever made the release")
		}
		content, err := fetch.Get(ctx, r.files[name], limit)
		if err != nil {
			return nil, hint.With(fmt.Errorf("downloading %s: %w", name, err), "check the network, and try again")
		}
		return content, nil
	}
	sums, err := get(sumsName, maxSums)
	if err != nil {
		return nil, err
	}
	archive, err := get(ArchiveName, maxArchive)
	if err != nil {
		return nil, err
	}
	if sum := sha256.Sum256(archive); !strings.EqualFold(hex.EncodeToString(sum[:]), listedSum(sums, ArchiveName)) {
		return nil, hint.With(fmt.Errorf("%s does not match its checksum in %s", ArchiveName, sumsName),
			"try again; if it happens again, tell whoever made the release")
	}
	return archive, nil
}

// listedSum finds a file's checksum in the output of sha256sum, or returns "".
func listedSum(sums []byte, name string) string {
	for line := range strings.Lines(strings.TrimPrefix(string(sums), "\ufeff")) {
		if words := strings.Fields(line); len(words) == 2 && strings.TrimPrefix(words[1], "*") == name {
			return words[0]
		}
	}
	return ""
}

// unpack writes the binaries, and nothing else, to dir.
func unpack(archive []byte, dir string) error {
	plain, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return err
	}
	missing := slices.Clone(Binaries[:])
	for files := tar.NewReader(io.LimitReader(plain, maxUnpacked)); len(missing) > 0; {
		file, err := files.Next()
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("it lacks %s", strings.Join(missing, ", "))
		} else if err != nil {
			return err
		}
		if at := slices.Index(missing, filepath.Clean(file.Name)); at >= 0 && file.Typeflag == tar.TypeReg {
			if err := writeProgram(filepath.Join(dir, missing[at]), files); err != nil {
				return err
			}
			missing = slices.Delete(missing, at, at+1)
		}
	}
	return nil
}

func writeProgram(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o755)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}

// tryOut runs each new binary: one that cannot start here must not replace one that can.
func (r Release) tryOut(ctx context.Context, dir string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for _, name := range Binaries {
		argument, want := "--help", ""
		if name == "nav-pilot" {
			argument, want = "--version", r.Version
		}
		said, err := exec.CommandContext(ctx, filepath.Join(dir, name), argument).Output()
		if err == nil && !bytes.Contains(said, []byte(want)) {
			err = errors.New("it is another version")
		}
		if err != nil {
			return hint.With(fmt.Errorf("%s of release %s does not work here: %w", name, r.Version, err), "tell whoever made the release")
		}
	}
	return nil
}

// swap renames each binary into place, so a hook that starts meanwhile finds a whole one.
func swap(from, to string) error {
	held := make(chan os.Signal, 1)
	signal.Notify(held, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(held)
	old := func(name string) string { return filepath.Join(from, name+".old") }
	for done, name := range Binaries {
		err := os.Link(filepath.Join(to, name), old(name))
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			err = os.Rename(filepath.Join(from, name), filepath.Join(to, name))
		}
		if err == nil {
			continue
		}
		for _, name := range Binaries[:done] {
			if undo := os.Rename(old(name), filepath.Join(to, name)); !errors.Is(undo, fs.ErrNotExist) {
				err = errors.Join(err, undo)
			}
		}
		return hint.With(fmt.Errorf("replacing %s: %w", name, err), "see that it is a file of your own, and try again")
	}
	return nil
}
