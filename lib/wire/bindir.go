package wire

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/program"
)

// BinDir returns the folder with the filters that belong to the running program.
//
// Package managers keep each version in a folder of its own and link it into a
// folder on PATH. Only the link survives an upgrade, so it is preferred.
func BinDir() (string, error) {
	self, err := program.Self()
	if err != nil {
		return "", err
	}
	for _, dir := range append(filepath.SplitList(os.Getenv("PATH")), filepath.Dir(os.Args[0])) {
		dir, err := filepath.Abs(dir)
		if err == nil && sameFile(self, filepath.Join(dir, filepath.Base(self))) && checkFilters(dir) == nil {
			return dir, nil
		}
	}
	return filepath.Dir(self), nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func checkFilters(dir string) error {
	for _, name := range filters {
		if err := checkFilter(dir, name); err != nil {
			return err
		}
	}
	return nil
}

func checkFilter(dir, name string) error {
	path := filepath.Join(dir, name)
	_, err := exec.LookPath(path)
	if err == nil {
		return nil
	}
	fault := "cannot be run"
	if errors.Is(err, fs.ErrNotExist) {
		fault = "is missing"
	}
	return hint.With(fmt.Errorf("%s %s", path, fault), "install all the binaries again (make install), then run: nav-pilot hooks install")
}
