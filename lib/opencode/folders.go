package opencode

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/jsonc"
)

const (
	ignoreList = "node_modules\npackage.json\npackage-lock.json\nbun.lock\n.gitignore\n"

	// emptyLock tells opencode 1 that its plugin package is installed already.
	emptyLock = `{"name":"written-by-nav-pilot","packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}` + "\n"
)

// Ready makes the global folder with the file that opencode would otherwise try
// to write there, and die of in the sandbox.
func (p Places) Ready() error {
	err := os.MkdirAll(p.Global(), 0o700)
	if err == nil {
		err = create(filepath.Join(p.Global(), ".gitignore"), ignoreList)
	}
	if err != nil {
		return hint.With(fmt.Errorf("readying opencode's config folder: %w", err), "make "+p.Global()+" writable")
	}
	return nil
}

// SkipInstall keeps opencode 1 from waiting on an npm install into each config
// folder, which any plugin, ours too, would make it do. Where the user's own
// code needs that install, the mark is taken away again.
// Failing to mark a folder costs only time.
func (p Places) SkipInstall() {
	for _, dir := range p.Dirs() {
		if _, err := os.Stat(dir); err != nil {
			continue
		}
		lock, modules := filepath.Join(dir, "package-lock.json"), filepath.Join(dir, "node_modules")
		if !needsInstall(dir) {
			if create(filepath.Join(dir, ".gitignore"), ignoreList) == nil && create(lock, emptyLock) == nil {
				_ = os.Mkdir(modules, 0o700)
			}
		} else if content, _ := os.ReadFile(lock); string(content) == emptyLock {
			_ = os.Remove(lock)
			_ = os.Remove(modules) // Only if it is empty.
		}
	}
}

// needsInstall reports whether the folder has dependencies, or a plugin or tool that names a package of the install.
func needsInstall(dir string) bool {
	if _, err := os.Lstat(filepath.Join(dir, "package.json")); err == nil {
		return true
	}
	scripts, _ := doublestar.Glob(os.DirFS(dir), "{*,{plugin,plugins,tool,tools}/{*,*/*}}.{js,mjs,ts}")
	return slices.ContainsFunc(scripts, func(name string) bool {
		code, err := jsonc.ReadText(filepath.Join(dir, name))
		return err != nil || strings.Contains(code, "@opencode-ai/") || strings.Contains(code, "zod")
	})
}

// create writes a file unless there is one, or a link in its place.
func create(path, content string) error {
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}
