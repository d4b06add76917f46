package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestModes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "file")
	expect := func(content string, mode fs.FileMode) {
		t.Helper()
		info, err := os.Stat(path)
		must(t, err)
		entries, _ := os.ReadDir(filepath.Dir(path))
		if got, _ := os.ReadFile(path); string(got) != content || info.Mode() != mode || len(entries) != 1 {
			t.Errorf("got %q with mode %v among %d files, want %q with mode %v alone", got, info.Mode(), len(entries), content, mode)
		}
	}
	must(t, Write(path, []byte("new")))
	expect("new", 0o600)
	must(t, os.Chmod(path, 0o664))
	must(t, Write(path, []byte("shared")))
	expect("shared", 0o664)
	must(t, WritePrivate(path, []byte("private")))
	expect("private", 0o600)
}

func TestTarget(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	link, file := filepath.Join(dir, "link"), filepath.Join(dir, "file")
	if got, err := Target(link); got != link || err != nil {
		t.Errorf("with nothing there: %q, %v", got, err)
	}
	must(t, os.Symlink("file", link))
	for _, bad := range []string{link, dir} {
		if _, err := Target(bad); err == nil {
			t.Errorf("%s is no file, and was accepted", bad)
		}
	}
	must(t, Write(file, nil))
	if got, err := Target(link); got != file || err != nil {
		t.Errorf("through a link: %q, %v", got, err)
	}
}
