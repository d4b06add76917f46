package opencode

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMerge(t *testing.T) {
	got := Merge(`{"b":{"*":1,"x.y":2},"plugin":[1],"list":[1],"m":{"plugin":[1]}}`, "", `{"a":0,"b":{"z":3,"*":{}},"plugin":[2],"list":[2],"m":{"plugin":[2]}}`)
	if want := `{"b":{"*":{},"x.y":2,"z":3},"plugin":[1,2],"list":[2],"m":{"plugin":[2]},"a":0}`; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestLayersComeInTheOrderOfMerging(t *testing.T) {
	home := t.TempDir()
	want := strings.Fields(`.config/opencode/opencode.json .config/opencode/opencode.jsonc named.json repo/opencode.json repo/app/opencode.jsonc
		repo/.opencode/opencode.json .opencode/opencode.json extra/opencode.json`)
	for _, name := range append(want, "opencode.json", "repo/.git") {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("\ufeff// bl\xe5\r\n{\"a\": {env:A},}"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	env := map[string]string{"OPENCODE_CONFIG": home + "/named.json", "OPENCODE_CONFIG_DIR": home + "/extra"}
	var got []string
	for _, layer := range (Places{Home: home, Project: home + "/repo/app", Getenv: func(name string) string { return env[name] }}).Layers() {
		if got = append(got, strings.TrimPrefix(layer.Path, home+"/")); layer.JSON != `{"a":null}` {
			t.Errorf("%s is read as %s", layer.Path, layer.JSON)
		}
	}
	if strings.Join(got, " ") != strings.Join(want, " ") {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func FuzzMerge(f *testing.F) {
	f.Add(`{"a": [1,], /* b */ "c": {"d": "//"}} // e`, `{"c":{"\u0064":1},"plugin":[]}`)
	f.Add(strings.Repeat(`{"a":`, 200)+"1"+strings.Repeat("}", 200), "")
	f.Fuzz(func(t *testing.T, a, b string) {
		under, _ := Content(func(string) string { return a })
		over, _ := Content(func(string) string { return b })
		merged := Merge(under, over)
		if !json.Valid([]byte(merged)) || Merge(merged) != merged {
			t.Errorf("%q and %q give %q", under, over, merged)
		}
	})
}

func FuzzHiddenMarksStayText(f *testing.F) {
	f.Add(`"{env:A} // {file:b}`)
	f.Fuzz(func(t *testing.T, value string) {
		encoded, _ := json.Marshal(strings.ToValidUTF8(value, ""))
		hidden := HideMarks(string(encoded))
		file, err := Parse("f", `{"bare": {env:A}, "plain": `+string(encoded)+`, "hidden": `+hidden+"}")
		if err != nil || HasMarks(hidden) || file.Get("plain").Raw != string(encoded) || file.Get("hidden").Str != file.Get("plain").Str {
			t.Errorf("got %v, %v", file, err)
		}
	})
}
