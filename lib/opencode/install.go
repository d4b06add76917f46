package opencode

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/gofrs/flock"
)

const (
	modules  = "node_modules"
	lockFile = "package-lock.json"

	// runningMark is in node_modules from the start of an install until it has succeeded.
	runningMark = ".nav-pilot-installing"

	installPatience = 10 * time.Minute
)

// Run installs the folder's packages with the Bun inside opencode's program. Like opencode's own
// install it runs no package's scripts. The user's package.json and lock files stay as they are.
func (i Install) Run(opencode string) error {
	done, err := i.install(opencode)
	if !done || i.MoveTo == "" {
		return err
	}
	if holdsItsPackage(i.MoveTo) { // opencode has fetched it meanwhile, and may be using it.
		return os.RemoveAll(i.Dir)
	}
	return errors.Join(os.RemoveAll(i.MoveTo), os.Rename(i.Dir, i.MoveTo))
}

func (i Install) install(opencode string) (done bool, err error) {
	f := folder{dir: i.Dir}
	if err := os.MkdirAll(f.path(modules), 0o700); err != nil {
		return false, err
	}
	lock := flock.New(f.path(modules, runningMark))
	if locked, err := lock.TryLock(); !locked {
		return false, err // Without one, an earlier launch's install is still running.
	}
	defer func() { _ = lock.Close() }()
	installed, _ := os.ReadDir(f.path(modules))

	// Bun would take a parent folder with a package.json for the project, and it leaves a lock file of its own.
	// In the cache, package.json stays to tell the name of what a URL brought.
	for _, name := range []string{"package.json", "bun.lock"} {
		if _, err := os.Lstat(f.path(name)); err != nil && i.MoveTo == "" {
			defer func() { _ = os.Remove(f.path(name)) }()
		}
	}
	if err := errors.Join(create(f.path(".gitignore"), ignoreList), create(f.path("package.json"), "{}\n")); err != nil {
		return false, err
	}
	if err = i.runBun(opencode); err == nil {
		return true, os.Remove(lock.Path())
	}
	if len(installed) == 1 { // Left there, it would keep opencode from trying by itself.
		_ = os.RemoveAll(f.path(modules))
	}
	return false, err
}

func (i Install) runBun(opencode string) error {
	// The usual cache is closed to the sandbox, and one that it can write is not for the user's own folders.
	cache := folder{dir: i.Dir}.path(modules, ".nav-pilot-cache")
	defer func() { _ = os.RemoveAll(cache) }()
	args := []string{"install", "--ignore-scripts", "--cache-dir", cache}
	if i.MoveTo == "" {
		args = append(args, "--no-save")
	}
	if i.Add != "" {
		args = append(args, i.Add)
	}
	ctx, cancel := context.WithTimeout(context.Background(), installPatience)
	defer cancel()
	bun := exec.CommandContext(ctx, opencode, args...)
	bun.Dir, bun.Env = i.Dir, append(os.Environ(), "BUN_BE_BUN=1")
	bun.Stdout, bun.Stderr = os.Stdout, os.Stderr
	if err := bun.Run(); err != nil {
		return fmt.Errorf("installing the packages of %s: %w", i.Dir, err)
	}
	return nil
}
