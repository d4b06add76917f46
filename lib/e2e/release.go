package e2e

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path/filepath"
	"testing"

	"nav-pilot/lib/upgrade"
)

// Stamped builds a nav-pilot as a release is built: with a version, and with each
// address at a path of a test's server, such as /Releases and /News.
func Stamped(t testing.TB, version, server string) (path string) {
	t.Helper()
	variables := []string{"nav-pilot/lib/version.stamp=" + version}
	for _, name := range []string{"Releases", "News", "Survey", "Feedback", "Telemetry"} {
		variables = append(variables, fmt.Sprintf("nav-pilot/lib/address.%s=%s/%s", name, server, name))
	}
	dir := t.TempDir()
	if err := buildCommands(dir, "nav-pilot", variables...); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "nav-pilot")
}

// Release serves one release: the list at /Releases, and its two files.
type Release struct {
	Version       string
	Archive, Sums []byte
}

// ScriptRelease returns a release whose binaries are scripts that print its version.
func ScriptRelease(version string, binaries ...string) Release {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	for _, name := range binaries {
		script := "#!/bin/sh\necho " + name + " " + version + "\n"
		// Writing to memory cannot fail.
		_ = files.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: int64(len(script))})
		_, _ = files.Write([]byte(script))
	}
	_, _ = files.Close(), zipped.Close()
	return Release{version, archive.Bytes(), fmt.Appendf(nil, "%x  %s\r\n", sha256.Sum256(archive.Bytes()), upgrade.ArchiveName)}
}

func (r Release) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	switch request.URL.Path {
	case "/Releases":
		fmt.Fprintf(w, `[{"tag_name":"other-tool/2099.01.01-000000-abcdef0"},{"tag_name":"nav-pilot/2098.01.01-000000-abcdef0","draft":true},
			{"tag_name":"nav-pilot/%[1]s","assets":[{"name":%[3]q,"browser_download_url":"http://%[2]s/archive"},
			{"name":"SHA256SUMS","browser_download_url":"http://%[2]s/sums"}]},{"tag_name":"nav-pilot/2001.01.01-000000-abcdef0"}]`,
			r.Version, request.Host, upgrade.ArchiveName)
	case "/archive":
		_, _ = w.Write(r.Archive)
	case "/sums":
		_, _ = w.Write(r.Sums)
	default:
		http.NotFound(w, request)
	}
}
