//go:build dist

package e2e

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"nav-pilot/lib/upgrade"
)

func TestDistProtectsCopilot(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dist := filepath.Join(root, "dist")
	for way, install := range map[string]func(h *Home){
		"archive": func(h *Home) {
			h.run(nil, []string{"tar", "-xzf", filepath.Join(dist, upgrade.ArchiveName), "-C", h.Bin, "--exclude", "*.md"})
		},
		"deb": func(h *Home) {
			h.run(nil, []string{Need(h.t, "dpkg-deb", "use Debian"), "-x", filepath.Join(dist, "nav-pilot_"+runtime.GOARCH+".deb"), "../root"})
			h.Bin = filepath.Join(h.Dir, "root", "usr", "bin")
		},
		"clone": func(h *Home) {
			h.run(nil, []string{"git", "clone", "-q", "file://" + root, "clone"})
			h.run(os.Environ(), []string{"make", "-C", "clone", "install", "PREFIX=" + filepath.Dir(h.Bin)})
			h.must(os.RemoveAll(filepath.Join(h.Project, "clone")))
		},
		"upgrade": func(h *Home) {
			read := func(name string) []byte {
				content, err := os.ReadFile(filepath.Join(dist, name))
				h.must(err)
				return content
			}
			h.run(nil, []string{"tar", "-xzf", filepath.Join(dist, upgrade.ArchiveName), "nav-pilot"})
			version := strings.Fields(h.run(nil, []string{"./nav-pilot", "version"}))[1]
			server := httptest.NewServer(Release{version, read(upgrade.ArchiveName), read("SHA256SUMS")})
			defer server.Close()
			h.must(os.Link(Stamped(h.t, "2001.01.01-000000-abcdef0", server.URL), filepath.Join(h.Bin, "nav-pilot")))
			h.NavPilot("upgrade")
		},
	} {
		t.Run(way, func(t *testing.T) {
			c, h := NewCopilot(t), NewHome(t)
			for _, name := range upgrade.Binaries {
				h.Break(name, "")
			}
			install(h)
			h.NavPilot("hooks", "install")
			e := expose(h, c)
			sent := h.Play(c, e.Script)
			e.checkSealed(t, sent)
			checkResult(t, sent, "shell", "DB_PASSWORD=[REDACTED:")
			checkNoted(t, sent, "issue", true)
		})
	}
}
