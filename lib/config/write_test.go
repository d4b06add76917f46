package config

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestEdits(t *testing.T) {
	const list = "redact_patterns"
	for _, tc := range []struct {
		before string
		edit   Edit
		after  string
	}{
		{"# top\n  Mode='default'  # why\nodd = 1\n", Setting("mode", "PLAN"), "# top\n  Mode=\"plan\"  # why\nodd = 1\n"},
		{"odd = 1", Setting("news", "no"), "odd = 1\nnews = false\n"},
		{"odd = 1\n\n# mine\n[t]\nmode = 1\n", Setting("mode", "plan"), "odd = 1\nmode = \"plan\"\n\n# mine\n[t]\nmode = 1\n"},
		{"\n# mode = 'x'\nodd = 1\n", Setting("mode", "plan"), "\n# mode = 'x'\nmode = \"plan\"\nodd = 1\n"},
		{"odd = '''\n# mode = 1\nmode = 2\n'''\n", Setting("mode", "plan"), "odd = '''\n# mode = 1\nmode = 2\n'''\nmode = \"plan\"\n"},
		{"mode = 'plan' # why\nodd = 1\n", Unsetting("mode"), "# why\nodd = 1\n"},
		{"local_model = 'a'\nodd = 1\n", Setting("local_model", ""), "odd = 1\n"},
		{"odd = 1\nnews = true\n", Unsetting("odd"), "news = true\n"},
		{"LIST = [ # one\n  'a', # two\n] # three\n", Setting(list, `\d`, `'"`), "# one\n# two\nLIST = ['\\d', \"'\\\"\"] # three\n"},
		{"LIST = []\n", Adding(list, "a"), "LIST = [\"a\"]\n"},
		{"LIST = ['a'] # c\n", Adding(list, "b"), "LIST = ['a', \"b\"] # c\n"},
		{"LIST = ['a']\n", Adding(list, "a"), "LIST = ['a']\n"},
		{"LIST = 'a'\n", Adding(list, "b"), "LIST = [\"a\", \"b\"]\n"},
		{"LIST = [\n\t'a' # c\n]\n", Adding(list, "b"), "LIST = [\n\t'a', # c\n\t\"b\",\n]\n"},
		{"LIST = ['a', 'b', 'a']\n", Removing(list, "a"), "LIST = ['b']\n"},
		{"LIST = [\n  'a',\n  'b', # c\n]\n", Removing(list, "a"), "LIST = [\n  'b', # c\n]\n"},
		{"LIST = [\n  '(', # c\n]\n", Removing(list, "("), "LIST = [\n  # c\n]\n"},
	} {
		for _, saved := range []func(string) string{
			strings.NewReplacer("LIST", list).Replace,
			func(text string) string {
				return bom + strings.NewReplacer("LIST", list, "\n", "\r\n").Replace("\n"+text)
			},
		} {
			path := useFile(t, saved(tc.before))
			if err := Apply(tc.edit); err != nil {
				t.Errorf("%q: %v", saved(tc.before), err)
			} else if got := contentOf(t, path); got != saved(tc.after) {
				t.Errorf("%q became\n%q, want\n%q", saved(tc.before), got, saved(tc.after))
			}
		}
	}
}

func TestRefusedEditsChangeNothing(t *testing.T) {
	for before, edits := range map[string][]Edit{
		"mode = plan\n":            {Setting("news", "false")},
		"news = true\n":            {Setting("news", "false"), Setting("mode", "nonsense")},
		"model = 'a'\n":            {Setting("model", "b\"\nnews = false")},
		"[mode]\n":                 {Setting("mode", "plan")},
		"mode = 'plan'\n":          {Adding("mode", "plan")},
		"redact_patterns = []\n":   {Removing("redact_patterns", "a")},
		"redact_patterns = [[]]\n": {Adding("redact_patterns", "a")},
	} {
		path := useFile(t, before)
		if err := Apply(edits...); err == nil || contentOf(t, path) != before {
			t.Errorf("%q gave %v, and became %q", before, err, contentOf(t, path))
		}
	}
}

func TestNewFileChangesNoSetting(t *testing.T) {
	t.Setenv("NAV_PILOT_CONFIG", filepath.Join(t.TempDir(), "new", "config.toml"))
	before := mustLoad(t, nil)
	if err := Apply(); err != nil {
		t.Fatal(err)
	}
	// Every example in it holds the default, too.
	examples := strings.SplitN(contentOf(t, before.File), "\n", 2)[1]
	useFile(t, strings.ReplaceAll(examples, "\n# ", "\n"))
	if diff := cmp.Diff(before, mustLoad(t, nil), cmpopts.EquateEmpty(), cmpopts.IgnoreFields(before, "File", "FileExists", "origins")); diff != "" {
		t.Error(diff)
	}
}

func TestLinkStaysAndModeNarrows(t *testing.T) {
	target := useFile(t, "version = 1\n")
	link := filepath.Join(t.TempDir(), "link.toml")
	t.Setenv("NAV_PILOT_CONFIG", link)
	if os.Symlink(target, link) != nil || os.Chmod(target, 0o666) != nil {
		t.Fatal("cannot make the link")
	}
	if err := Set("news", "false"); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(target); info.Mode() != 0o600 || !strings.Contains(contentOf(t, target), "news") {
		t.Errorf("the target has mode %v, and holds %q", info.Mode(), contentOf(t, target))
	}
}

func TestEditsAtOnce(t *testing.T) {
	t.Setenv("NAV_PILOT_CONFIG", filepath.Join(t.TempDir(), "config.toml"))
	var all sync.WaitGroup
	for i := range 20 {
		all.Go(func() {
			if err := Apply(Adding("redact_allow_values", fmt.Sprint(i))); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if got := mustLoad(t, nil).RedactAllowValues; len(got) != 20 {
		t.Errorf("kept %v", got)
	}
}

// FuzzEdits holds that an edit of any valid file changes one value, and loses no comment.
func FuzzEdits(f *testing.F) {
	f.Add("# a\nx = \"\"\"\n[b]\\\"\"\"\"\" # c\nredact_allow_values = [ # d\n 'v' # e\n , \"w\"]\n[t] # f\ny.z = {a = 1}", `it's "\`)
	f.Add(bom+"'redact_allow_values' = '''v'''\r\nd = 1979-05-27 07:32:00.5\r\n[[t]]\r\n", "v")
	f.Fuzz(func(t *testing.T, text, value string) {
		const name = "redact_allow_values"
		before, err := parseDocument(text)
		if err != nil {
			return
		}
		for i, edit := range []Edit{Setting(name, value), Adding(name, value), Removing(name, value), Unsetting(name)} {
			edited, err := before.apply(edit)
			if err != nil {
				if list, listErr := before.list(name); listErr == nil && list.entry != nil && i == 2 && list.index(value) >= 0 {
					t.Fatal(err)
				}
				continue
			}
			if list, _ := edited.list(name); slices.Contains(list.items, value) != (i < 2 && value != "") {
				t.Errorf("edit %d gave %q", i, edited.text)
			}
			others := func(doc *document) string {
				values := maps.Clone(doc.values)
				maps.DeleteFunc(values, func(key string, _ any) bool { return canonical(key) == name })
				return fmt.Sprint(values)
			}
			if others(before) != others(edited) || !slices.Equal(comments(before.text), comments(edited.text)) {
				t.Errorf("edit %d gave %q", i, edited.text)
			}
		}
	})
}

func comments(text string) (found []string) {
	for rest := text; rest != ""; rest = rest[tokenSize(rest):] {
		if rest[0] == '#' {
			found = append(found, rest[:tokenSize(rest)])
		}
	}
	return found
}
