package state

import (
	"strings"
	"testing"

	"nav-pilot/lib/pack/tree"
)

const written = `{
  "collection": "(à la carte)",
  "version": "2026.08.06-131157-11ad3c7",
  "future": {
    "n": 1.50
  },
  "scope": "repo",
  "source_repo": "team/kit",
  "source_sha": "unknown",
  "installed_at": "2026-08-07T09:00:00Z",
  "files": [
    {
      "path": ".github/skills/demo/",
      "hash": "b3c593f43ae77fe7",
      "mode": "x",
      "status": "conflict"
    }
  ]
}
`

func TestStateIsWrittenAsItWasRead(t *testing.T) {
	for _, text := range []string{written, "\ufeff" + strings.ReplaceAll(written, "\n", "\r\n")} {
		s, err := Decode(tree.Lone([]byte(text)), Scope{Name: Repo})
		if err != nil || string(s.Encode()) != written {
			t.Fatalf("got %v\n%s", err, s.Encode())
		}
		s.Files[0].Status = ""
		if want := strings.Replace(written, ",\n      \"status\": \"conflict\"", "", 1); string(s.Encode()) != want {
			t.Errorf("without its status:\n%s", s.Encode())
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(written)
	f.Add(`{"files":[{"path":".github/agents/../../x"}]}`)
	f.Add(`{"files":[null]}`)
	f.Add(`{"fiLes":[]}`)
	f.Add(`{"files":[{"path":"","PATh":""}],"files":[{"pAth":".github/agents/0"}]}`)
	f.Add(`{"files":[{"path":".github/agents/a","PATH":".github/agents/b"}],"files":[{"path":".github/agents/c"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		scope := Scope{Name: Repo}
		s, err := Decode(tree.Lone([]byte(text)), scope)
		if err != nil {
			return
		}
		for _, record := range s.Files {
			if !strings.HasPrefix(record.Path, ".github/") || strings.Contains(record.Path+"/", "/../") {
				t.Fatalf("%q passed", record.Path)
			}
		}
		if again, err := Decode(tree.Lone(s.Encode()), scope); err != nil || len(again.Files) != len(s.Files) {
			t.Fatalf("what was written cannot be read: %v\n%s", err, s.Encode())
		}
	})
}
