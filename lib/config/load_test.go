package config

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/hint"
)

// useFile makes a settings file with that text the one in force.
func useFile(t *testing.T, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "config.toml")
	t.Setenv("NAV_PILOT_CONFIG", path)
	t.Setenv("OTEL_LOG_LEVEL", "")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustLoad(t *testing.T, overrides Overrides) Settings {
	t.Helper()
	s, err := Load(overrides)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEachKeyHasItsOwnField(t *testing.T) {
	var s Settings
	fields := reflect.ValueOf(&s).Elem()
	for _, key := range Keys() {
		field, _ := fields.Type().FieldByNameFunc(func(name string) bool {
			return strings.EqualFold(name, strings.ReplaceAll(key.Name, "_", ""))
		})
		if field.Name == "" || fields.FieldByIndex(field.Index).Addr().Interface() != key.field(&s) {
			t.Errorf("%s is not stored in the field of its name", key.Name)
		}
	}
}

func TestPrecedence(t *testing.T) {
	useFile(t, "version = 1\nmodel = 'a'\nmode = 'plan'\nask_user = false\notel_log_level = 'info'\nautonomy = 'conservative'\n")
	t.Setenv("OTEL_LOG_LEVEL", "DEBUG")
	s := mustLoad(t, Overrides{"model": "b", "mode": "", "ask_user": "true", "otel_log_level": "all"})
	for name, want := range map[string][2]any{
		"model": {"b", FromFlag}, "mode": {"plan", FromFile}, "ask_user": {true, FromFlag}, "otel_log_level": {"DEBUG", FromEnv},
		"autonomy": {"conservative", FromFile}, "client": {"copilot", FromDefault}, "local_loop_guard": {8, FromDefault},
	} {
		key, _ := Lookup(name)
		if got := [2]any{key.Value(s), s.Origin(name)}; got != want {
			t.Errorf("%s = %v, want %v", name, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "version = 1\nclient = \"pi\"\nnews = false\nlocal_loop_guard = 6\nredact_allow_kinds = [\"h-number\"]\n"
	want := Defaults()
	want.Client, want.News, want.LocalLoopGuard, want.RedactAllowKinds = "pi", false, 6, []string{"h-number"}
	for name, text := range map[string]string{
		"clean":            clean,
		"BOM and CRLF":     bom + strings.ReplaceAll(clean, "\n", "\r\n"),
		"comments":         "# it's [mine]\n\n" + strings.ReplaceAll(clean, "\n", " # a = \"b\n\n\t"),
		"no final newline": strings.TrimSpace(clean),
		"loose":            "Version='1'\nCLIENT=' Pi '\n'news'='No'\nlocal-loop-guard='6'\nredact_allow_kinds='H-number'\nmodel=''",
		"the original's":   clean + "autonomy_chosen = true\nrtk_prompted_client = 'pi'\nrtk_prompted_at = 2026-08-06T10:00:00Z\n",
	} {
		useFile(t, text)
		if diff := cmp.Diff(want, mustLoad(t, nil), cmpopts.IgnoreFields(want, "File", "FileExists", "origins")); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestBadFiles(t *testing.T) {
	secret := fake.AWSKeyID()
	for _, tc := range []struct{ text, problem, advice string }{
		{"client = 'copilto'", ":2: client must be copilot, opencode or pi", "did you mean copilot?"},
		{"\nhook_redact_fnr = 'flase'", ":3: hook_redact_fnr must be true or false", "did you mean false?"},
		{"mode = 'SECRET'", ":2: mode must be", "explain mode"},
		{"mode = SECRET", ":2: the value is missing, or lacks its quotes", "straight quotes"},
		{"mode = “plan”", ":2: the value is missing, or lacks its quotes", "straight quotes"},
		{"mode = \"SECRET\nnews = true", ":2: a quote is not closed", "close it"},
		{"mode = ['plan', 'default']", ":2: mode takes one value", "plan"},
		{"mode =\u00a0'plan'", ":2: the line has a no-break", "ordinary spaces"},
		{"mode = 'plan'\rnews = true", ":2: a line ends in a carriage return", "LF or CRLF"},
		{"mode.x = 1", ":2: mode must be", "quotes"},
		{"mode = 'plan'\nmode = 'plan'", ":3: this name is set twice", "remove"},
		{"mode = 'plan'\nMode = 'plan'", ":3: mode is set on line 2 too", "remove"},
		{`redact_patterns = ["SECRET\d"]`, ":2: a backslash", "single quotes"},
		{"redact_patterns = ['(SECRET']", "missing closing )", "RE2"},
		{"redact_patterns = ['a' 'b']", ":2: a list lacks a comma", "write it as"},
		{"redact_allow_files = ['[a']", "glob", "close every"},
		{"local_endpoint = 'https://example.com/v1'", "localhost or a private", "11434"},
		{"local_endpoint = 'http://me:SECRET@localhost'", "no user name", "11434"},
		{"model = '--yolo'", "must be an id", "nav-pilot models"},
		{"source = '../pakke'", "absolute path", "navikt/copilot"},
		{"# bl\xe5b\xe6r", ":2: the file is not in UTF-8", "save it"},
		{"a = " + strings.Repeat("[", 100_000), ":2: nested more than", "close each"},
		{strings.Repeat("a.", 100_000) + "a = 1", ":2: nested more than", "close each"},
		{strings.Repeat("#\n", largestFile), "larger than 256 KiB", "right file"},
	} {
		useFile(t, "version = 1\n"+strings.ReplaceAll(tc.text, "SECRET", secret))
		s, err := Load(nil)
		if err == nil || !strings.Contains(err.Error(), tc.problem) || !strings.Contains(hint.Of(err), tc.advice) {
			t.Errorf("%.40q gave %v, with the hint %q", tc.text, err, hint.Of(err))
		} else if strings.Contains(err.Error()+hint.Of(err), secret[:4]) {
			t.Errorf("%.40q: the error quotes the value", tc.text)
		}
		if !s.HookRedactFnr || !s.HookRedactSecrets {
			t.Errorf("%.40q switched masking off", tc.text)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"version = 1\nautonomi = 'conservative'":               `:2: there is no setting "autonomi"`,
		"version = 1\n[mine]\nx = 1\nmode = 'plan'":            ":4: mode has no effect",
		"version = 1\nlocal_endpoint = 'http://[::1]:8080/v1'": "local_endpoint_model is not",
		"version = 1\nlocal_loop_guard = 0":                    ":2: local_loop_guard must be a whole number from 2, so 8 is used",
		"news = false":                                         ErrNoVersion.Error(),
	} {
		useFile(t, text)
		if s := mustLoad(t, nil); len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0].Error(), want) {
			t.Errorf("%q gave %v", text, errors.Join(s.Warnings...))
		}
	}
}
