package source

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string][2]string{
		"team/kit":                            {"team/kit", "https://github.com/team/kit.git"},
		"team/.github":                        {"team/.github", "https://github.com/team/.github.git"},
		"/srv/kit/":                           {"/srv/kit", ""},
		"git@example.com:team/kit.git":        {"git@example.com:team/kit.git", "git@example.com:team/kit.git"},
		"ssh://git@example.com/kit":           {"ssh://git@example.com/kit", "ssh://git@example.com/kit"},
		"https://me:word@example.com/kit.git": {"https://example.com/kit.git", "https://me:word@example.com/kit.git"},
	} {
		if s, err := Parse(text, "release/1.0"); err != nil || [2]string{s.Name, s.url} != want {
			t.Errorf("%s: got %+v, %v", text, s, err)
		}
	}
	for _, text := range []string{"", "kit", "../kit", "a/..", "a/b/c", "-a/b", "ext::true", "ssh://-x/kit", "-x:kit", "host:-x", "ftp://example.com/kit", "a/b\n"} {
		if _, err := Parse(text, ""); err == nil {
			t.Errorf("the source %q passed", text)
		}
	}
	for _, ref := range []string{"-x", "a:b", "a b", "+a", "a..b", "*", "a^{tree}", "@{1}"} {
		if _, err := Parse("team/kit", ref); err == nil {
			t.Errorf("the ref %q passed", ref)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("team/kit", "main")
	f.Add("https://a:b@example.com/c", "v1")
	f.Fuzz(func(t *testing.T, name, ref string) {
		s, err := Parse(name, ref)
		if err != nil {
			return
		}
		if strings.HasPrefix(s.url, "-") || strings.HasPrefix(s.Ref, "-") || strings.Contains(s.Ref, ":") {
			t.Errorf("%+v could be an option or a refspec", s)
		}
		if dir := Cache("/cache").clone(s).Dir; !strings.HasPrefix(dir, "/cache/") || strings.Count(dir, "/") != 2 {
			t.Errorf("its clone is at %s", dir)
		}
	})
}
