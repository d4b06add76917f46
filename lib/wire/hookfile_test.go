package wire

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyWhatTheClientMindsMakesAFileStale(t *testing.T) {
	dir, s := t.TempDir(), standIn(t, "#!/bin/sh\n")
	changes, err := Install(dir, s)
	if err != nil {
		t.Fatal(err)
	}
	clean, _ := os.ReadFile(changes.File)
	for saved, stale := range map[string]bool{
		"\r\n" + strings.NewReplacer("\n  ", "\r\n\t", "\n", "\r\n").Replace(string(clean)): false,
		"\ufeff" + string(clean): true,
	} {
		if err := os.WriteFile(changes.File, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		changes, err := Install(dir, s)
		if now, _ := os.ReadFile(changes.File); err != nil || changes.Written != stale || stale && !bytes.Equal(now, clean) {
			t.Errorf("%.10q: got %+v, %v", saved, changes, err)
		}
	}
}

// FuzzInstall holds that any file is either left as it is, or wired for good.
func FuzzInstall(f *testing.F) {
	for _, seed := range []string{
		"", "null", "[]", "{}", `{"hooks":null}`, `{"hooks":{"a.b":[1],"preToolUse":null}}`, `{"hooks":[]}`, "// note\n{}",
		`{"x":1,"hooks":{"postToolUse":[{"bash":"mine"},{"navPilot":"np-hook-redact"}]}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, before []byte) {
		dir, s := t.TempDir(), standIn(t, "#!/bin/sh\n")
		path := filepath.Join(dir, ownFile)
		if err := os.WriteFile(path, before, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Install(dir, s)
		after, _ := os.ReadFile(path)
		if err != nil {
			if !bytes.Equal(before, after) {
				t.Fatalf("changed the file, yet failed: %v", err)
			}
			return
		}
		again, err := Install(dir, s)
		if err != nil || again.Written || !json.Valid(after) || !Inspect(dir, s).Installed {
			t.Fatalf("second install: %+v, %v\n%s", again, err, after)
		}
	})
}
