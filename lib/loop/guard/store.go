package guard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/cespare/xxhash/v2"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/loop"
)

const (
	stateSuffix = ".loop"
	maxAge      = 24 * time.Hour
	maxSessions = 256
	lockWait    = time.Second
)

// store is one session's state file. Its name is a hash, so a session id cannot name a path.
type store struct{ dir, session string }

// update runs change on the history under a lock, and saves it if change says
// so. Without create, a session that has no state is left at that.
//
// The file is written in place and never synced: a torn write fails its checksum,
// and the count starts afresh.
func (s store) update(create bool, change func(*loop.History) bool) error {
	file, err := s.open(create)
	if !create && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = errors.Join(rewrite(file, change), file.Close())
	}
	if err != nil {
		err = fmt.Errorf("loops go unnoticed, since the state cannot be kept: %w", err)
		return hint.With(err, "give --state-dir a folder that you can write to")
	}
	return nil
}

func rewrite(file *os.File, change func(*loop.History) bool) error {
	if err := lock(file); err != nil {
		return err
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || !isOurs(info) {
		return fmt.Errorf("%s is not a file of yours", file.Name())
	}
	var history loop.History
	if info.Size() <= maxState && time.Since(info.ModTime()) < maxAge {
		data := make([]byte, info.Size())
		if _, err := file.ReadAt(data, 0); err == nil {
			history = decode(data)
		}
	}
	if !change(&history) {
		return nil
	}
	data := encode(history)
	if _, err := file.WriteAt(data, 0); err != nil || int64(len(data)) >= info.Size() {
		return err
	}
	return file.Truncate(int64(len(data)))
}

// lock holds until the file is closed. It gives up rather than hold up the agent.
func lock(file *os.File) error {
	for deadline := time.Now().Add(lockWait); ; time.Sleep(time.Millisecond) {
		err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) || time.Now().After(deadline) {
			return fmt.Errorf("locking %s: %w", file.Name(), err)
		}
	}
}

// open tries the given folder, or else the two places that the sandbox lets a hook write to.
func (s store) open(create bool) (*os.File, error) {
	if s.dir != "" {
		return s.openIn(s.dir, create)
	}
	if cache, err := os.UserCacheDir(); err == nil {
		if file, err := s.openIn(filepath.Join(cache, "nav-pilot", "loopguard"), create); err == nil {
			return file, nil
		}
	}
	// Others may write to the folder for temporary files, and could have made this one.
	dir := filepath.Join(os.TempDir(), "nav-pilot-loopguard-"+strconv.Itoa(os.Getuid()))
	if create {
		_ = os.Mkdir(dir, 0o700) // Lstat tells how it went.
	}
	if info, err := os.Lstat(dir); err != nil {
		return nil, err
	} else if !info.IsDir() || !isOurs(info) {
		return nil, fmt.Errorf("%s is not a folder of yours", dir)
	}
	return s.openIn(dir, create)
}

func (s store) openIn(dir string, create bool) (*os.File, error) {
	path := filepath.Join(dir, fmt.Sprintf("%016x%s", xxhash.Sum64String(s.session), stateSuffix))
	file, err := openFile(path, 0)
	if !create || !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	sweep(dir)
	return openFile(path, syscall.O_CREAT)
}

// openFile avoids os.OpenFile, which would set up the runtime's poller on every tool call.
func openFile(path string, flags int) (*os.File, error) {
	fd, err := syscall.Open(path, flags|syscall.O_RDWR|syscall.O_NOFOLLOW|syscall.O_CLOEXEC, 0o600)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(fd), path), nil
}

func isOurs(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}

// sweep makes room for a new session. It removes nothing but state files, and
// what it cannot remove is left for the next sweep.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), stateSuffix)
		if _, err := strconv.ParseUint(name, 16, 64); !ok || err != nil || len(name) != 16 {
			continue
		}
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, info := range files {
		if i >= maxSessions-1 || time.Since(info.ModTime()) >= maxAge {
			_ = os.Remove(filepath.Join(dir, info.Name()))
		}
	}
}
