package wire

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
)

var settingsEdits = map[string]string{
	"":                             "{\n  \"bashEnv\": true\n}\n",
	"{}":                           "{\n  \"bashEnv\": true}",
	`{"bashEnv":true} // on`:       `{"bashEnv":true} // on`,
	"\ufeff{\r\n  \"a\": 1,\r\n}":  "\ufeff{\r\n  \"bashEnv\": true,\r\n  \"a\": 1,\r\n}",
	`/* { */ {"bashEnv" : false}`:  `/* { */ {"bashEnv" : true}`,
	`{"x":{"bashEnv":false}}`:      "{\n  \"bashEnv\": true,\"x\":{\"bashEnv\":false}}",
	`{"bashEnv":true,"bashEnv":0}`: `{"bashEnv":true,"bashEnv":true}`,
}

func TestBashEnvIsTheOnlyChange(t *testing.T) {
	for before, want := range settingsEdits {
		if got, err := withBashEnv([]byte(before)); string(got) != want || err != nil {
			t.Errorf("%q became %q, %v; want %q", before, got, err, want)
		}
	}
}

func TestBrokenSettingsAreNamedAndKept(t *testing.T) {
	const broken = "{\n  \"a\": 1\n  \"b\": 2\n}"
	path := filepath.Join(t.TempDir(), "settings.json")
	if err := os.WriteFile(path, []byte(broken), 0o600); err != nil {
		t.Fatal(err)
	}
	err := EnableBashEnv(filepath.Dir(path))
	if content, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path+": line 3") || string(content) != broken {
		t.Errorf("got %v, and the file is %q", err, content)
	}
}

func FuzzWithBashEnv(f *testing.F) {
	for before := range settingsEdits {
		f.Add([]byte(before))
	}
	f.Add([]byte("{}/* open"))
	f.Fuzz(func(t *testing.T, before []byte) {
		after, err := withBashEnv(before)
		if err != nil {
			return
		}
		again, err := withBashEnv(after)
		if err != nil || !bytes.Equal(again, after) || !gjson.GetBytes(pretty.Spec(bytes.TrimPrefix(after, []byte("\ufeff"))), "bashEnv").Exists() {
			t.Errorf("%q became %q, then %q, %v", before, after, again, err)
		}
	})
}
