package secrets

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"nav-pilot/lib/redact"
	"nav-pilot/lib/scan"
)

var trees = flag.String("trees", "", "also list the findings in the source under these `folders`, separated as in PATH")

var (
	isSource = regexp.MustCompile(`\.(go|s|c|h|cc|cpp|py|pyi|js|mjs|cjs|ts|tsx|rs|java|kt|rb|pm|pl|php|cs|sh)$`)
	isTest   = regexp.MustCompile(`(^|/)(testdata|tests?|__tests__|fixtures)/|_test\.\w+$|/test_|\.(test|spec)\.`)
)

// changedSource returns the findings of each source file under root that has any, and the bytes read.
func changedSource(t *testing.T, root string) (changed map[string][]string, size int) {
	r := redact.New(redact.Options{})
	changed = map[string][]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !isSource.MatchString(path) || isTest.MatchString(path) {
			return err
		}
		content, err := os.ReadFile(filepath.Join(root, path))
		size += len(content)
		text := &scan.Text{Raw: content}
		for _, span := range r.Find(text) {
			from := max(text.LineStart(span.Start), span.Start-50)
			after, _, _ := strings.Cut(string(content[span.End:min(len(content), span.End+20)]), "\n")
			changed[path] = append(changed[path], string(content[from:span.Start])+"«"+string(content[span.Start:min(span.End, span.Start+50)])+"»"+after)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return changed, size
}

func TestGoSourceIsLeftAlone(t *testing.T) {
	// These hold a private key or a password.
	holdsSecret := regexp.MustCompile(`(testcert|x509_test_import)\.go$`)
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	changed, size := changedSource(t, strings.TrimSpace(string(root)))
	for path, findings := range changed {
		if !holdsSecret.MatchString(path) {
			t.Errorf("%s: %s", path, findings[0])
		}
	}
	if size < 20<<20 {
		t.Errorf("read only %d bytes", size)
	}
	t.Logf("%d files changed in %d MiB", len(changed), size>>20)
	for _, tree := range filepath.SplitList(*trees) {
		changed, size := changedSource(t, tree)
		for path, findings := range changed {
			t.Logf("%s (%d): %s", filepath.Base(path), len(findings), findings[0])
		}
		t.Logf("%s: %d files changed in %d MiB", tree, len(changed), size>>20)
	}
}
