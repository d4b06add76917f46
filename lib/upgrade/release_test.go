package upgrade

import (
	"testing"
	"time"

	"nav-pilot/lib/version"
)

func TestBehind(t *testing.T) {
	const early, late = "2026.01.01-000000-abcdef0", "2026.01.03-000000-0123456"
	for _, c := range []struct {
		running, latest string
		want            time.Duration
	}{{early, late, 48 * time.Hour}, {late, early, 0}, {late, late, 0}, {version.Development, late, 0}, {early, "", 0}} {
		if got := Behind(c.running, c.latest); got != c.want {
			t.Errorf("%s is %v behind %q, want %v", c.running, got, c.latest, c.want)
		}
	}
}

func FuzzReleases(f *testing.F) {
	f.Add(`[{"tag_name":"nav-pilot/2026.01.01-000000-abcdef0","assets":[{"name":"a"}]},{"tag_name":"nav-pilot/../x"}]`)
	f.Fuzz(func(t *testing.T, body string) {
		release, err := newest([]byte(body))
		if _, valid := version.Time(release.Version); valid != (err == nil) {
			t.Errorf("version %q, error %v", release.Version, err)
		}
	})
}

func TestOwner(t *testing.T) {
	for dir, owned := range map[string]bool{
		"/usr/bin": true, "/opt/homebrew/Cellar/nav-pilot/1/bin": true, "/usr/local/bin": false, "/home/kari/usr/bin": false,
	} {
		if got := Owner(dir); (got != "") != owned {
			t.Errorf("%s: got %q", dir, got)
		}
	}
}
