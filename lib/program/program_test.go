package program

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestVersionIsAskedAgainOnlyWhenItMayHaveChanged(t *testing.T) {
	for folder, wantAsked := range map[string]int{"bin": 2, "shims": 4} {
		home := t.TempDir()
		t.Setenv("HOME", home)
		path := filepath.Join(home, folder, "tool")
		must(t, os.Mkdir(filepath.Dir(path), 0o700))
		for _, version := range []string{"1.0", "2.0"} {
			// The same inode, size and time of modification, as after an unpacker.
			time.Sleep(20 * time.Millisecond)
			must(t, os.WriteFile(path, []byte("#!/bin/sh\nprintf x >>\"$HOME/asked\"; echo "+version), 0o700))
			must(t, os.Chtimes(path, time.Unix(1, 0), time.Unix(1, 0)))
			for range 2 {
				if got, err := Version(path); got != version {
					t.Errorf("got %q, %v; want %s", got, err, version)
				}
			}
		}
		if asked, _ := os.ReadFile(filepath.Join(home, "asked")); len(asked) != wantAsked {
			t.Errorf("in %s it was asked %d times, want %d", folder, len(asked), wantAsked)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
