package cplt

import (
	"strings"
	"testing"
)

func TestFlagsFollowTheVersion(t *testing.T) {
	s := Sandbox{Agent: "pi", ProjectDir: "/p", PassEnv: []string{"B", "A", "B"},
		Grants: Grants{Read: []string{"/r"}, State: []string{"/s"}, Exec: []string{"/x"}, Localhost: []int{8080}}}
	for output, grants := range map[string]string{
		"cplt 0.3.0":                     "--allow-write /s",
		"cplt 2026.09.24-192459-38642b4": "--allow-exec /x --allow-write /s",
		"cplt 2026.10.24-160000-38642b4": "--allow-exec /x --allow-write-state /s",
	} {
		s.Version = ParseVersion(output)
		want := "--project-dir /p --agent pi --allow-read /r " + grants + " --allow-localhost 8080 --pass-env A --pass-env B"
		if got := strings.Join(s.Flags(), " "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", output, got, want)
		}
	}
}

func FuzzParseVersion(f *testing.F) {
	f.Add("cplt 2026.09.24-192459-38642b4\r\n")
	f.Add("\xffå 2026.09.24-192459")
	f.Fuzz(func(t *testing.T, output string) {
		if v := string(ParseVersion(output)); v != "" && (len(v) != len(Opencode2) || strings.Trim(v, "0123456789.-") != "") {
			t.Errorf("%q is no version", v)
		}
	})
}

func TestPlaces(t *testing.T) {
	for path, want := range map[string][2]bool{
		"/home/a/.local/bin/x":  {true, false},
		"/home/a/.local/binx/x": {false, false},
		"/home/a/src/p/bin/x":   {true, false},
		"/opt/tools/x":          {false, false},
		"/home/a/.cache/x":      {false, true},
		"/tmp/x":                {false, true},
	} {
		if got := [2]bool{MayRun(path, "/home/a", "/home/a/src/p"), NeverRuns(path, "/home/a")}; got != want {
			t.Errorf("%s: may run and never runs are %v, want %v", path, got, want)
		}
	}
}
