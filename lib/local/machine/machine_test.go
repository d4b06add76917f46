package machine

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/local/manifest"
	"nav-pilot/lib/prompt"
)

func TestSudoRunsOnlyAfterAYes(t *testing.T) {
	const raise = "sysctl -w iogpu.wired_limit_mb=2097152"
	for _, c := range []struct {
		limit, answer string
		sudo, ok      bool
	}{
		{"echo 0", "y\n", true, true},
		{"echo 1024", "ja\n", true, true},
		{"echo 0", "\n", false, false},
		{"echo 0", "no terminal", false, false},
		{"echo 2097152", "y\n", false, true},
		{"exit 1", "y\n", false, true},
	} {
		dir := t.TempDir()
		t.Setenv("PATH", dir)
		for name, script := range map[string]string{"sysctl": c.limit, "sudo": `echo "$@" >"$0.ran"`} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		asker := &prompt.Asker{In: strings.NewReader(c.answer), Out: io.Discard}
		if c.answer == "no terminal" {
			asker = nil
		}
		err := RaiseLimit(manifest.Model{WiredLimitGB: 2048}, asker)
		ran, _ := os.ReadFile(filepath.Join(dir, "sudo.ran"))
		if (string(ran) == raise+"\n") != c.sudo || (err == nil) != c.ok || err != nil && !strings.Contains(hint.Of(err), "sudo "+raise) {
			t.Errorf("%+v: sudo got %q; %v; %s", c, ran, err, hint.Of(err))
		}
	}
}
