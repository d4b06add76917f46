package pack

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"nav-pilot/lib/pack/state"
)

type fataler interface {
	Helper()
	Fatal(args ...any)
}

// world is a home, a repo and a package in a folder.
type world struct {
	t   fataler
	dir string
}

func newWorld(t fataler, dir string) world {
	w := world{t, dir}
	w.must(os.MkdirAll(w.repo().Root, 0o700))
	return w
}

func (w world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w world) path(name string) string { return filepath.Join(w.dir, name) }
func (w world) repo() state.Scope       { return state.Scope{Name: state.Repo, Root: w.path("repo")} }
func (w world) manager() *Manager       { return &Manager{Home: w.path("home"), Source: w.path("pkg")} }

func (w world) write(name, content string) {
	w.t.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
	w.must(os.WriteFile(w.path(name), []byte(content), 0o600))
}

// files returns the content of each file below a folder, and "" for each folder.
func (w world) files(top string) map[string]string {
	files := map[string]string{}
	w.must(fs.WalkDir(os.DirFS(w.path(top)), ".", func(name string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(w.path(top + "/" + name))
		before, after, _ := strings.Cut(string(content), `"installed_at": "`)
		files[name] = before + after[min(len(after), len("2006-01-02T15:04:05Z")):]
		return err
	}))
	return files
}

func (w world) install() *Report {
	w.t.Helper()
	r, err := w.manager().Install(w.repo(), InstallOptions{All: true})
	w.must(err)
	return r
}

func (w world) sync(o SyncOptions) *Report {
	w.t.Helper()
	r, err := w.manager().Sync(w.repo(), o)
	w.must(err)
	return r
}
