package jsonc

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// TestMain seeds the properties, unless the command line does.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAddAndDelete(t *testing.T) {
	for before, want := range map[string]string{
		"{\n\t\"m\": {}\n}":                                   "{\n\t\"m\": {\n\t\t\"x\": [\n\t\t\t1\n\t\t]\n\t}\n}",
		"{\n \"m\": {\n  \"a\": 1 // why\n }\n} // end":       "{\n \"m\": {\n  \"a\": 1, // why\n  \"x\": [\n   1\n  ]\n }\n} // end",
		"\ufeff{\r\n \"m\": {\r\n  \"a\": 1,\r\n },\r\n}\r\n": "\ufeff{\r\n \"m\": {\r\n  \"a\": 1,\r\n  \"x\": [\r\n   1\r\n  ],\r\n },\r\n}\r\n",
		"{\n \"m\": {\n  // none yet\n }\n}":                  "{\n \"m\": {\n  // none yet\n  \"x\": [\n   1\n  ]\n }\n}",
	} {
		f, err := Parse("f", before)
		must(t, err)
		f.Set([]int{1}, "m", "x")
		if diff := cmp.Diff(want, f.String()); diff != "" {
			t.Error(diff)
		}
		f.Delete("m", "x")
		if diff := cmp.Diff(before, f.String()); diff != "" {
			t.Error(diff)
		}
	}
}

func TestCommentsAndOtherMembersSurvive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var comments []string
		gap := func() string {
			form := rapid.SampledFrom([]string{"", " ", "\n  ", "\r\n", "/* %s, } */", " // %s, {\n"}).Draw(t, "gap")
			if !strings.Contains(form, "%s") {
				return form
			}
			comments = append(comments, fmt.Sprintf(form, fmt.Sprint("note", len(comments))))
			return comments[len(comments)-1]
		}
		key := rapid.SampledFrom([]string{"a", "b", "c.d", "e/f"})
		text, want := "{", map[string]string{}
		for i, name := range rapid.SliceOfN(key, 0, 4).Draw(t, "keys") {
			text, want[name] = text+fmt.Sprintf("%s%q: %d%s,", gap(), name, i, gap()), fmt.Sprint(i)
		}
		if rapid.Bool().Draw(t, "strict") {
			text = strings.TrimSuffix(text, ",")
		}
		f, err := Parse("f", text+gap()+"}")
		if err != nil {
			t.Fatal(err)
		}
		for _, names := range rapid.SliceOfN(rapid.SliceOfN(key, 1, 3), 1, 4).Draw(t, "edits") {
			var members []Member
			for i, name := range names {
				members, want[name] = append(members, Member{name, 10 + i}), fmt.Sprint(10+i)
			}
			if rapid.Bool().Draw(t, "set") {
				f.SetAll(members)
				continue
			}
			named := func(key string) bool { return slices.Contains(names, key) }
			f.DeleteFunc(named)
			maps.DeleteFunc(want, func(key, _ string) bool { return named(key) })
		}
		got := map[string]string{}
		for name, value := range Members(f.Get()) {
			got[name] = value.Raw
		}
		if f.Err() != nil || !cmp.Equal(want, got) {
			t.Fatalf("%v: got %s, want %v", f.Err(), f, want)
		}
		for _, comment := range comments {
			if !strings.Contains(f.String(), strings.TrimSpace(comment)) {
				t.Fatalf("%q is gone from %s", comment, f)
			}
		}
	})
}

func FuzzEdit(f *testing.F) {
	f.Add("{\"m\": {\"x\": 1, /* c */ \"y\": null,}} // d", "x")
	f.Fuzz(func(t *testing.T, text, key string) {
		file, err := Parse("f", text)
		if err != nil || strings.ToValidUTF8(text+" "+key, "") != text+" "+key || strings.Contains(text, `\u`) {
			return
		}
		file.Set(7, key)
		if file.Err() != nil || file.Get(key).Raw != "7" {
			t.Fatalf("after Set: %v in %q", file.Err(), file)
		}
		file.Delete(key)
		if file.Err() != nil || file.Get(key).Exists() {
			t.Fatalf("after Delete: %v in %q", file.Err(), file)
		}
	})
}

func TestBadFilesAreNamedNotQuoted(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"token\": hush}": "f is not valid JSON at line 2, column 10", "[]": "f is not a JSON object",
		strings.Repeat("[", 1<<20): "f has over 100000 objects and lists", "\xff\xfe{\x00": "f is saved as UTF-16, not UTF-8",
	} {
		if _, err := Parse("f", text); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSave(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "dotfile"), filepath.Join(dir, "link")
	must(t, os.WriteFile(target, []byte(`{"a": 1}`), 0o640))
	must(t, os.Symlink(target, link))
	f, err := Read(link)
	must(t, err)
	f.Set(2, "a")
	must(t, f.Save(link+".bak"))
	now, _ := ReadText(target)
	before, _ := ReadText(link + ".bak")
	if info, _ := os.Stat(target); now != `{"a": 2}` || before != `{"a": 1}` || info.Mode() != 0o640 {
		t.Errorf("got %s with mode %v, and the backup %s", now, info.Mode(), before)
	}

	must(t, os.WriteFile(target, []byte(`{"b": 1}`), 0o640))
	if f.Set(3, "a"); f.Save("") == nil {
		t.Error("somebody else's change was overwritten")
	}
	if f.Set(1, "a", "b"); f.Err() == nil {
		t.Error("a number was replaced by an object")
	}
}
