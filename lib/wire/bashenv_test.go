package wire

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBashEnvIsTheOnlyChange(t *testing.T) {
	for before, want := range map[string]string{
		"":                             "{\n  \"bashEnv\": true\n}\n",
		`{"bashEnv":true} // on`:       `{"bashEnv":true} // on`,
		"\ufeff{\r\n  \"a\": 1,\r\n}":  "\ufeff{\r\n  \"a\": 1,\r\n  \"bashEnv\": true,\r\n}",
		`/* { */ {"bashEnv" : false}`:  `/* { */ {"bashEnv" : true}`,
		`{"x":{"bashEnv":false}}`:      "{\"x\":{\"bashEnv\":false},\n  \"bashEnv\": true\n}",
		`{"bashEnv":true,"bashEnv":0}`: `{"bashEnv":true,"bashEnv":true}`,
	} {
		path := filepath.Join(t.TempDir(), "settings.json")
		err := errors.Join(os.WriteFile(path, []byte(before), 0o600), EnableBashEnv(filepath.Dir(path)))
		if got, _ := os.ReadFile(path); string(got) != want || err != nil {
			t.Errorf("%q became %q, %v; want %q", before, got, err, want)
		}
	}
}

// Such a link waits for a repository of dot-files that is not there just now.
func TestLinksToMissingFilesStay(t *testing.T) {
	link := filepath.Join(t.TempDir(), "settings.json")
	if err := os.Symlink("dotfiles/settings.json", link); err != nil {
		t.Fatal(err)
	}
	for _, err := range []error{EnableBashEnv(filepath.Dir(link)), hookFile{path: link}.write([]byte(emptyFile))} {
		if _, gone := os.Readlink(link); gone != nil || err == nil || !strings.Contains(err.Error(), "link to a missing file") {
			t.Errorf("got %v, and of the link %v", err, gone)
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
	if content, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path+" is not valid JSON at line 3") ||
		string(content) != broken {
		t.Errorf("got %v, and the file is %q", err, content)
	}
}
