package tree

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"unicode"
	"unicode/utf8"

	"nav-pilot/lib/hint"
)

// The limits of what one [Reader] reads.
const (
	MaxFile  = 16 << 20
	MaxBytes = 256 << 20
	MaxFiles = 20_000
	MaxDepth = 32
)

var (
	// ErrTooLarge means that a Reader has passed [MaxBytes] or [MaxFiles].
	ErrTooLarge = hint.With(errors.New("the package is larger than 256 MiB or 20,000 files"),
		"split it, or move data that no agent reads out of its items")

	// ErrLink means that a path leads through a symbolic link.
	ErrLink = errors.New("is a symbolic link, which nav-pilot never follows")
)

// Entry is a name in a folder.
type Entry struct {
	Name  string
	IsDir bool
}

// Reader reads a package or an install. Paths have slashes and start at its root.
// What is not there is nil, with no error. It is safe for concurrent use.
type Reader interface {
	// List returns a folder's files and folders, in name order.
	List(dir string) ([]Entry, error)

	// Read returns a file, or a folder if the path ends in a slash.
	// Links inside a folder are passed over.
	Read(path string) (Tree, error)
}

// ValidPath reports whether a path stays below its root, outside git's own
// files, and can be printed.
func ValidPath(name string) bool {
	name = strings.TrimSuffix(name, "/")
	if !fs.ValidPath(name) || name == "." || strings.Count(name, "/") >= MaxDepth || !utf8.ValidString(name) {
		return false
	}
	for part := range strings.SplitSeq(name, "/") {
		if strings.EqualFold(part, ".git") {
			return false
		}
	}
	return !strings.ContainsFunc(name, func(r rune) bool {
		return r == '\\' || unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
	})
}

// Holders returns the paths that an item with this file could have: its own, and each folder above it with its slash.
func Holders(file string) []string {
	paths := []string{file}
	for i := range len(file) {
		if file[i] == '/' {
			paths = append(paths, file[:i+1])
		}
	}
	return paths
}

// Budget counts what a Reader has read.
type Budget struct{ files, bytes atomic.Int64 }

// Spend admits one more file, or says why not.
func (b *Budget) Spend(name string, size int64) error {
	switch {
	case !ValidPath(name):
		return fmt.Errorf("%q is nested too deeply, or has a name that is not allowed", name)
	case size > MaxFile:
		return fmt.Errorf("%s is larger than 16 MiB", name)
	case b.files.Add(1) > MaxFiles || b.bytes.Add(size) > MaxBytes:
		return ErrTooLarge
	}
	return nil
}

// Dir reads a folder on disk, and follows no link below it.
type Dir struct {
	Root string

	budget  Budget
	folders sync.Map // the paths known to be real folders
}

// Abs returns where a path is on disk.
func (d *Dir) Abs(name string) string { return filepath.Join(d.Root, name) }

// Stat returns nil if nothing is at the path, and [ErrLink] if it or a folder above it is a link.
func (d *Dir) Stat(name string) (fs.FileInfo, error) {
	name = path.Clean(name)
	if parent := path.Dir(name); parent != "." {
		if _, known := d.folders.Load(parent); !known {
			if info, err := d.Stat(parent); info == nil || !info.IsDir() {
				return nil, err
			}
		}
	}
	info, err := os.Lstat(d.Abs(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case info.Mode()&fs.ModeSymlink != 0:
		return nil, fmt.Errorf("%s %w", name, ErrLink)
	case info.IsDir():
		d.folders.Store(name, true)
	}
	return info, nil
}

// List implements [Reader].
func (d *Dir) List(dir string) (entries []Entry, err error) {
	if info, err := d.Stat(dir); info == nil || !info.IsDir() {
		return nil, err
	}
	return d.list(dir)
}

func (d *Dir) list(dir string) (entries []Entry, err error) {
	found, err := os.ReadDir(d.Abs(dir))
	for _, entry := range found {
		if (entry.IsDir() || entry.Type().IsRegular()) && entry.Name() != ".git" {
			entries = append(entries, Entry{entry.Name(), entry.IsDir()})
		}
	}
	return entries, err
}

// Read implements [Reader].
func (d *Dir) Read(name string) (Tree, error) {
	info, err := d.Stat(name)
	if info == nil {
		return nil, err
	}
	t := Tree{}
	switch folder := strings.HasSuffix(name, "/"); {
	case folder && info.IsDir():
		err = d.readFolder(t, name, "")
		if len(t) == 0 {
			return nil, err
		}
	case folder:
		return nil, fmt.Errorf("%s is not a folder", name)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", name)
	default:
		t[""], err = d.readFile(name)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (d *Dir) readFolder(t Tree, top, below string) error {
	entries, err := d.list(top + below)
	for _, entry := range entries {
		if err != nil {
			break
		}
		if name := below + entry.Name; entry.IsDir {
			err = d.readFolder(t, top, name+"/")
		} else {
			t[name], err = d.readFile(top + name)
		}
	}
	return err
}

// readFile does without os.File, whose set-up costs as much as reading a small file.
func (d *Dir) readFile(name string) (File, error) {
	fail := func(err error) error { return &fs.PathError{Op: "read", Path: d.Abs(name), Err: err} }
	fd, err := syscall.Open(d.Abs(name), syscall.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return File{}, fail(err)
	}
	defer func() { _ = syscall.Close(fd) }()
	var info syscall.Stat_t
	if err := syscall.Fstat(fd, &info); err != nil {
		return File{}, fail(err)
	}
	if err := d.budget.Spend(name, info.Size); err != nil {
		return File{}, err
	}
	file := File{make([]byte, info.Size), info.Mode&0o100 != 0}
	for rest := file.Data; len(rest) > 0; {
		n, err := syscall.Read(fd, rest)
		if n <= 0 {
			return File{}, fail(cmp.Or(err, io.ErrUnexpectedEOF))
		}
		rest = rest[n:]
	}
	return file, nil
}

// Stamp writes the size and time of everything below dir, which tells cheaply whether it has changed.
func (d *Dir) Stamp(w io.Writer, dir string) {
	entries, _ := d.list(dir)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name)
		if entry.IsDir {
			d.Stamp(w, name)
		} else {
			d.StampOne(w, name)
		}
	}
}

// StampOne is [Dir.Stamp] for one file, or for the list of names in one folder.
func (d *Dir) StampOne(w io.Writer, name string) {
	if info, err := os.Lstat(d.Abs(name)); err == nil {
		_, _ = io.WriteString(w, name+" "+strconv.FormatInt(info.Size(), 36)+" "+strconv.FormatInt(info.ModTime().UnixNano(), 36)+"\n")
	}
}
