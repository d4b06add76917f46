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

func TestExecGrants(t *testing.T) {
	for dir, want := range map[string]string{
		"/home/a/.local/bin":  "",
		"/home/a/src/p/bin":   "",
		"/home/a/.local/binx": "/home/a/.local/binx",
		"/opt/tools":          "/opt/tools",
		"/home/a/.cache/bin":  "refused",
		"/home/a":             "refused",
		"/tmp/absent":         "refused",
	} {
		dirs, err := ExecGrants([]string{dir + "/x", dir + "/y"}, "/home/a", "/home/a/src/p", AllowExec)
		if err != nil {
			dirs = append(dirs, "refused")
		}
		if got := strings.Join(dirs, " "); got != want {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
	if dirs, err := ExecGrants([]string{"/opt/tools/x"}, "/home/a", "/p", ""); dirs != nil || err == nil {
		t.Errorf("an old cplt got %q, %v", dirs, err)
	}
}
