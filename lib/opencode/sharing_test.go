package opencode

import (
	"os"
	"path/filepath"
	"testing"
)

func TestDisableSharing(t *testing.T) {
	const created = "{\n  \"$schema\": \"https://opencode.ai/config.json\",\n  \"share\": \"disabled\"\n}\n"
	for name, c := range map[string]struct{ file, content, want string }{
		"blank":            {"opencode.json", "", created},
		"silent":           {"opencode.json", "{\n\t\"z\": 1,\n\t\"a\": 2\n}", "{\n\t\"z\": 1,\n\t\"a\": 2,\n\t\"share\": \"disabled\"\n}"},
		"BOM and CRLF":     {"opencode.json", "\ufeff{\r\n  \"a\": 1\r\n}\r\n", "\ufeff{\r\n  \"a\": 1,\r\n  \"share\": \"disabled\"\r\n}\r\n"},
		"chosen":           {"opencode.json", `{"share":"manual"}`, `{"share":"manual"}`},
		"the older key":    {"opencode.json", `{"autoshare":true}`, `{"autoshare":true}`},
		"comments":         {"opencode.json", "// mine\n{}", "// mine\n{}"},
		"broken":           {"opencode.json", `{"a":`, `{"a":`},
		"silent beside it": {"opencode.jsonc", "// mine\n{}", created},
		"chosen beside it": {"opencode.jsonc", `{"share":"auto"}`, ""},
		"chosen under it":  {"config.json", `{"share":"manual"}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := Places{Home: t.TempDir(), Getenv: func(string) string { return "" }}
			if err := p.Ready(); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(p.Global(), c.file), []byte(c.content), 0o600); err != nil {
				t.Fatal(err)
			}
			if err := p.DisableSharing(); (err != nil) != (name == "broken") {
				t.Errorf("error: %v", err)
			}
			if got, _ := os.ReadFile(filepath.Join(p.Global(), "opencode.json")); string(got) != c.want {
				t.Errorf("opencode.json is %q, want %q", got, c.want)
			}
		})
	}
}
