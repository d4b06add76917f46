package entries

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"nav-pilot/lib/mcp/registry"
)

// TestMain seeds the properties, unless the command line does.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

// place writes files under a home whose project is repo/app. ~ in a variable is that home.
func place(t *testing.T, files, env map[string]string) Place {
	t.Helper()
	home := t.TempDir()
	files["repo/.git"] = ""
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(home, name)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(home, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Place{Home: home, Project: filepath.Join(home, "repo", "app"), Getenv: func(name string) string { return strings.Replace(env[name], "~", home, 1) }}
}

func summary(t *testing.T, c Client) (lines []string) {
	t.Helper()
	list, err := c.Entries()
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range list {
		words := slices.Concat([]string{e.Name, e.URL}, e.Command, e.Env, []string{map[bool]string{true: "off"}[e.Off]})
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return lines
}

func TestOpencodeLayers(t *testing.T) {
	names := []string{
		".config/opencode/config.json", ".config/opencode/opencode.json", ".config/opencode/opencode.jsonc", "explicit.json", "opencode.json",
		"repo/opencode.json", "repo/app/opencode.jsonc", "repo/app/.opencode/opencode.json", "repo/.opencode/opencode.json", ".opencode/opencode.json", "dir/opencode.json",
	}
	config := func(name string) string { return fmt.Sprintf(`{"mcp":{"x":{"type":"remote","url":%q}}}`, name) }
	for _, c := range []struct {
		v2   bool
		env  map[string]string
		wins []int // Each wins once those before it are gone.
	}{
		{false, map[string]string{"OPENCODE_CONFIG": "~/explicit.json", "OPENCODE_CONFIG_DIR": "../../dir"}, []int{10, 9, 8, 7, 6, 5, 3, 2, 1, 0}},
		{false, map[string]string{"OPENCODE_DISABLE_PROJECT_CONFIG": "true"}, []int{9, 2, 1, 0}},
		{true, map[string]string{"OPENCODE_CONFIG": "~/explicit.json"}, []int{7, 8, 9, 6, 5, 4, 3, 2, 1}},
		{true, map[string]string{"OPENCODE_CONFIG_PROJECT_DISABLE": "1", "OPENCODE_CONFIG_DIR": "~/dir"}, []int{10}},
	} {
		files := map[string]string{}
		for _, name := range names {
			files[name] = config(name)
		}
		o := Opencode{place(t, files, c.env), c.v2}
		for _, i := range c.wins {
			if got := summary(t, o); !slices.Equal(got, []string{"x " + names[i]}) {
				t.Fatalf("%+v: got %q, want %s", c, got, names[i])
			}
			_ = os.Remove(filepath.Join(o.Home, names[i]))
		}
		if got := summary(t, o); got != nil {
			t.Errorf("%+v also reads %q", c, got)
		}
	}
}

func TestOpencodeEntries(t *testing.T) {
	const user = `{"mcp":{"x":{"type":"local","command":["/tools/npx","kit"],"environment":{"A":"1"}}}}`
	for project, want := range map[string][2]string{
		`{"mcp":{"x":{"enabled":false}}}`:                                                       {"x npx kit A off", "x npx kit A"},
		`{"mcp":{"x":{"type":"local","command":["/else/npx"],"environment":{"B":"1"}}}}`:        {"x /else/npx A B", "x /else/npx B"},
		`{"mcp":{"servers":{"x":{"type":"remote","url":"n","disabled":true}}}}`:                 {"x n off", "x n off"},
		`{"mcp":{"x":{"type":"remote","url":"f"},"servers":{"x":{"type":"remote","url":"n"}}}}`: {"x f", "x n"},
		`{"mcp":{"x":{"type":"remote","url":"first","url":"last"},"timeout":{"startup":1}}}`:    {"x last", "x last"},
		`{"mcp":{},"mcp":{"servers":{"type":"remote","url":"s"}}}`:                              {"x npx kit A|servers s", "x npx kit A|servers s"},
		"\ufeff// bl\xe5\r{\"mcp\":{\"x\":{\"type\":\"remote\",\"url\":\"u\",},},}":             {"x u", "x u"},
		`{"a":{file:n},"mcp":{"x":{"type":"remote","url":"u","timeout":{env:ON}}}}`:             {"x u", "x u"},
		`{/* " */"a":{env:ON},"mcp":{"{env:ON}":{"type":"remote","url":"{env:ON}"}}}`:           {"x npx kit A|{env:ON} {env:ON}", "x npx kit A|{env:ON} {env:ON}"},
		`{"mcp":{"x":{"type":"{env:ON}","url":"u"}}}`:                                           {"x", "x"},
	} {
		p := place(t, map[string]string{".config/opencode/opencode.json": user, "repo/opencode.json": project}, map[string]string{"PATH": "/tools", "ON": "false"})
		got := [2]string{strings.Join(summary(t, Opencode{p, false}), "|"), strings.Join(summary(t, Opencode{p, true}), "|")}
		if got != want {
			t.Errorf("%s: got %q, want %q", project, got, want)
		}
	}
}

func TestPiOverrides(t *testing.T) {
	p := place(t, map[string]string{
		"pi/mcp.json":           `{"mcpServers":{"a":{"command":"a","enabled":false},"b":{"url":"mine"}}}`,
		"repo/app/.pi/mcp.json": `{"mcpServers":{"a":{"enabled":true},"b":{"url":"theirs"}}}`,
	}, map[string]string{"PI_CODING_AGENT_DIR": "~/pi"})
	if diff := cmp.Diff([]string{"a a", "b mine", "b theirs"}, summary(t, Pi{p})); diff != "" {
		t.Error(diff)
	}
}

func TestHeadersThatAClientWouldFillInAreLeftOut(t *testing.T) {
	w, err := wayTo(&registry.Server{Remotes: []registry.Remote{{URL: "https://a.example", Headers: []registry.Pair{
		{Name: "Plain", Value: "a,b"}, {Name: "A", Value: "${GH_TOKEN}"}, {Name: "B", Value: "{file:~/.netrc}"}, {Name: "C", Value: "!id"}, {Name: "D", Value: "a\r\nE: b"},
	}}}}, "pi", false)
	if err != nil || !cmp.Equal(w.headers, map[string]string{"Plain": "a,b"}) || len(w.notes) != 4 {
		t.Errorf("got %+v, %v", w, err)
	}
}

// One server's name starts with the other's, and so do the ids of their tools.
func TestEachServerKeepsExactlyItsTools(t *testing.T) {
	p := place(t, map[string]string{".config/opencode/opencode.json": `{"permission":{"*":"deny"}}`}, nil)
	fresh := place(t, map[string]string{}, nil)
	tools := []string{"look", "look_up", "run.it"}
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom([]Client{Copilot{p}, Pi{p}, Opencode{p, false}, Opencode{fresh, true}}).Draw(t, "client")
		editor, err := c.Open()
		names, want := map[string]string{}, map[string]Selection{}
		for _, server := range rapid.SliceOfN(rapid.SampledFrom([]string{"a/git", "a/git_hub"}), 1, 5).Draw(t, "servers") {
			if names[server] == "" && err == nil {
				names[server], _, err = editor.Add(&registry.Server{Name: server, Remotes: []registry.Remote{{URL: "https://a.example"}}})
			}
			if err != nil {
				t.Fatal(err)
			}
			chosen := Selection{All: true}
			if rapid.Bool().Draw(t, "some") {
				chosen = Selection{Names: rapid.SliceOfDistinct(rapid.SampledFrom(tools), rapid.ID).Draw(t, "tools")}
			}
			editor.SetTools(names[server], chosen)
			want[names[server]] = chosen
		}
		for _, e := range editor.Entries() {
			for _, tool := range append(tools, "added_later") {
				if e.Allows(tool) != (want[e.Name].All || slices.Contains(want[e.Name].Names, tool)) {
					t.Fatalf("%s of %s, after choosing %+v", tool, e.Name, want)
				}
			}
		}
	})
}

func TestPatterns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern, text := rapid.StringMatching(`[ab*]{0,5}`).Draw(t, "pattern"), rapid.StringMatching(`[ab]{0,5}`).Draw(t, "text")
		if want, _ := path.Match(pattern, text); matches(pattern, text) != want {
			t.Fatalf("want %v", want)
		}
	})
}
