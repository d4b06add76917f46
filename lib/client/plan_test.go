package client

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"nav-pilot/lib/config"
	"nav-pilot/lib/cplt"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/opencode"
)

// input reads words such as "opencode2 mode=plan GH_TOKEN=x -- run hi": the
// client, then settings and variables, then the client's arguments.
func input(t *testing.T, words string) Input {
	t.Helper()
	own, args, _ := strings.Cut(words, " -- ")
	fields := strings.Fields(own)
	in := Input{Args: strings.Fields(args), Host: Host{
		Home: "/h", Project: "/h/p", Terminal: true, Cplt: "/bin/cplt", CpltVersion: cplt.AllowWriteState,
		Version: map[string]Version{"opencode1": {1, 18, 32}, "opencode2": {2, 1, 2}, "opencode3": {3}, "pi": {1, 11}}[fields[0]],
	}}
	overrides := config.Overrides{"client": strings.TrimRight(fields[0], "123")}
	for _, field := range fields[1:] {
		switch name, value, _ := strings.Cut(field, "="); {
		case name == "persona":
			in.Persona = value
		case name == strings.ToUpper(name):
			in.Environ = append(in.Environ, field)
		default:
			overrides[name] = value
		}
	}
	t.Setenv("NAV_PILOT_CONFIG", filepath.Join(t.TempDir(), "absent"))
	t.Setenv("OTEL_LOG_LEVEL", "")
	var err error
	if in.Settings, err = config.Load(overrides); err != nil {
		t.Fatal(err)
	}
	return in
}

func build(t *testing.T, in Input) Plan {
	t.Helper()
	plan, err := Build(in)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestWholePlan(t *testing.T) {
	in := input(t, "copilot persona=lead copilot_auth_mode=gh_only GITHUB_TOKEN=x OTEL_LOG_LEVEL=info "+
		"COPILOT_CUSTOM_INSTRUCTIONS_DIRS=/mine,/h/.copilot/ COPILOT_PROVIDER_API_KEY=x -- -p hi")
	in.Terminal, in.DefaultModel, in.Flags, in.Grants.Localhost = false, "gpt-5.5", []string{"--extra"}, []int{8080}
	in.Setenv("EXTRA", "1")
	plan := build(t, in)

	want := strings.Fields(`/bin/cplt --project-dir /h/p --yes --agent copilot --allow-localhost 8080
		--pass-env COPILOT_CUSTOM_INSTRUCTIONS_DIRS --pass-env COPILOT_PROVIDER_API_KEY --pass-env EXTRA --pass-env OTEL_LOG_LEVEL
		-- --agent lead --model gpt-5.5 --allow-all-tools --allow-all-paths --allow-all-urls --extra -p hi`)
	if diff := cmp.Diff(want, plan.Argv()); diff != "" {
		t.Error(diff)
	}
	want = strings.Fields(`COPILOT_PROVIDER_API_KEY=x COPILOT_CUSTOM_INSTRUCTIONS_DIRS=/mine,/h/.copilot/.github/instructions EXTRA=1 OTEL_LOG_LEVEL=info`)
	if diff := cmp.Diff(want, plan.Environ(in.Environ)); diff != "" {
		t.Error(diff)
	}
}

func TestArguments(t *testing.T) {
	const held = " autonomy=conservative"
	for _, tc := range []struct{ words, args, warning string }{
		{"copilot" + held, "", ""},
		{"copilot persona=--yolo" + held, "--agent=--yolo", ""},
		{"copilot allow_all_tools=true" + held, "--allow-all-tools", ""},
		{"copilot model=github-copilot/m mode=autopilot reasoning_effort=max context_tier=long_context log_level=all" + held,
			"--model m --mode autopilot --effort max --context long_context --no-ask-user --log-level all", ""},
		{"copilot mode=autopilot model=m" + held + " -- --plan --model=n", "--plan --model=n", ""},
		{"copilot" + held + " -- --bash-env off --banner", "--banner", "background commands"},

		{"opencode1", "--auto", ""},
		{"opencode1 persona=lead model=m reasoning_effort=high log_level=all", "--model github-copilot/m --agent lead --auto --log-level DEBUG", ""},
		{"opencode1 persona=lead mode=plan model=auto reasoning_effort=high" + held + " -- run hi", "run --agent plan --variant high hi", ""},
		{"opencode1 model=p/m log_level=warning -- --log-level INFO run -m q/n -- --auto", "run --auto --log-level INFO -m q/n -- --auto", ""},
		{"opencode1 model=m -- --prompt run", "--model github-copilot/m --auto --prompt run", ""},
		{"opencode1 model=m reasoning_effort=low -- auth login", "auth login", ""},
		{"opencode1 reasoning_effort=high", "--auto", "without a model"},
		{"opencode1 mode=autopilot", "--auto", "mode = autopilot has no effect"},
		{"opencode1 context_tier=long_context", "--auto", "context_tier"},
		{"opencode1 ask_user=false", "--auto", "ask_user"},
		{"opencode1 OPENCODE_PURE=true", "--auto", "NOTHING IS MASKED"},

		{"opencode2 persona=lead model=m log_level=warning OPENCODE_PURE=1", "--standalone --auto --log-level warn", ""},
		{"opencode2 persona=lead model=m reasoning_effort=high -- run hi",
			"run --standalone --model github-copilot/m#high --agent lead --auto hi", ""},
		{"opencode2 model=m -- mini --standalone", "mini --model github-copilot/m --standalone", ""},
		{"opencode2 model=m reasoning_effort=high", "--standalone --auto", "only for run"},

		{"pi model=p/m reasoning_effort=none -- -p hi", "--model p/m --thinking off -p hi", ""},
		{"pi model=auto" + held, "", "conservative has no effect in pi"},
		{"pi model=m -- install x", "install x", ""},
	} {
		plan := build(t, input(t, tc.words))
		warnings := strings.Join(plan.Warnings, "\n")
		if got := strings.Join(plan.Args, " "); got != tc.args || !strings.Contains(warnings, tc.warning) || tc.warning == "" && warnings != "" {
			t.Errorf("%s:\n got %s (%s)\nwant %s (%s)", tc.words, got, warnings, tc.args, tc.warning)
		}
	}
}

func TestRefusals(t *testing.T) {
	for words, want := range map[string]string{
		"copilot copilot_auth_mode=env_only":        "GH_TOKEN",
		"opencode3":                                 "newer",
		"opencode1 -- attach url":                   "another opencode server",
		"opencode1 -- run --attach=url hi":          "another opencode server",
		"opencode2 -- --server url":                 "another opencode server",
		"opencode2 -- --standalone=false":           "another opencode server",
		"opencode2 -- run --no-standalone":          "another opencode server",
		"opencode2 -- --pure":                       "no --pure",
		"opencode1 OPENCODE_CONFIG_CONTENT={hidden": "not valid JSON at line 1",
	} {
		if _, err := Build(input(t, words)); err == nil || !strings.Contains(err.Error(), want) ||
			hint.Of(err) == "" || strings.Contains(err.Error(), "hidden") {
			t.Errorf("%s: got %v, want %q and a hint", words, err, want)
		}
	}
	build(t, input(t, "copilot copilot_auth_mode=env_only COPILOT_GITHUB_TOKEN=x"))
}

func TestWarningsAboutTheMachine(t *testing.T) {
	in := input(t, "opencode2")
	in.Version, in.CpltVersion, in.Kernel = Version{2, 2, 0}, cplt.AllowExec, Version{6, 6, 99}
	warnings := build(t, in).Warnings
	for i, want := range []string{"cplt 2026.10.08", "bubblewrap", "6.6.99 is older", ">=1.18.32 <1.19, >=2.1.2 <2.2"} {
		if len(warnings) != 4 || !strings.Contains(warnings[i], want) {
			t.Fatalf("want %q among four: %q", want, warnings)
		}
	}
}

func TestOpencodeConfig(t *testing.T) {
	in := input(t, `opencode1 persona=lead model=m reasoning_effort=high OPENCODE_CONFIG_CONTENT={"z":1,"share":"manual","plugin":["mine"]}`)
	in.OpencodeConfig = []string{`{"plugin":["bridge"],"share":"auto"}`}
	const want = `{"z":1,"share":"disabled","plugin":["mine","bridge"],` +
		`"permission":{"external_directory":{"/h/.config/opencode/*":"allow"},"edit":{"*.config/opencode/*":"deny"}},` +
		`"agent":{"lead":{"model":"github-copilot/m","variant":"high"}},"default_agent":"lead","model":"github-copilot/m",` +
		`"disabled_providers":["opencode"],"autoupdate":"notify","experimental":{"openTelemetry":false}}`
	plan := build(t, in)
	if diff := cmp.Diff(want, plan.Env[opencode.ContentVariable]); diff != "" || plan.Env["OPENCODE_DISABLE_AUTOUPDATE"] != "1" {
		t.Error(diff, plan.Env)
	}
}

// The rules are checked as opencode ends up with them: merged over the user's.
func TestOpencodePermissionsNeverWidenTheUsers(t *testing.T) {
	const allow, deny = `"/h/.config/opencode/*":"allow"`, `"*.config/opencode/*":"deny"`
	for _, tc := range []struct{ autonomy, users, want string }{
		{"sandbox", `{"external_directory":"deny"}`, `{"external_directory":"deny"}`},
		{"sandbox", `{"external_directory":{"*":"deny"}}`, `{"external_directory":{"*":"deny"}}`},
		{"sandbox", `"deny"`, `{"*":"deny"}`},
		{"sandbox", `{"external_directory":{"/h/.config/*":"deny"}}`, `{"external_directory":{"/h/.config/*":"deny"},"edit":{` + deny + `}}`},
		{"sandbox", `{"edit":"deny","external_directory":"ask"}`,
			`{"edit":{"*":"deny",` + deny + `},"external_directory":{"*":"ask",` + allow + `}}`},
		{"conservative", `{"external_directory":"deny"}`, `{"external_directory":"deny","bash":{"*":"ask"},"edit":{"*":"ask"},"webfetch":"ask"}`},
		{"conservative", `{},"permissions":[{"action":"shell","resource":"rm *","effect":"deny"},{"action":"external_directory","resource":"*","effect":"deny"}]`,
			`{"edit":{"*":"ask",` + deny + `},"webfetch":"ask"}`},
		{"conservative", `{"external_directory":"deny","bash":{"*":"allow","rm *":"deny"},"edit":"deny","webfetch":"deny"}`,
			`{"external_directory":"deny","bash":{"*":"ask","rm *":"deny"},"edit":{"*":"deny"},"webfetch":"deny"}`},
		{"conservative", `{"external_directory":"deny","bash":{"rm *":"deny"},"edit":"allow"}`,
			`{"external_directory":"deny","bash":{"rm *":"deny"},"edit":{"*":"ask"},"webfetch":"ask"}`},
	} {
		in := input(t, "opencode1 autonomy="+tc.autonomy)
		users := `{"permission":` + tc.users + `}`
		in.OpencodeLayers = []opencode.Layer{{Path: "opencode.json", JSON: users}}
		if got := gjson.Get(opencode.Merge(users, build(t, in).Env[opencode.ContentVariable]), "permission").Raw; got != tc.want {
			t.Errorf("%s, %s:\n got %s\nwant %s", tc.autonomy, tc.users, got, tc.want)
		}
	}
}

func TestHooksDisabled(t *testing.T) {
	for content, want := range map[string]bool{
		`{"disableAllHooks":true}`:                                true,
		"\ufeff{\r\n// why\r\n\"disableAllHooks\" : true,\r\n}":   true,
		`{"disableAllHook\u0073":true}`:                           true,
		`{"disableAllHooks":false,"disableAllHooks":true}`:        true,
		`{disableAllHooks: true}`:                                 true,
		`{"disableAllHooks":false}`:                               false,
		"{} // \"disableAllHooks\": true":                         false,
		`{"x":{"disableAllHooks":true},"y":"disableAllHooks: 1"}`: false,
		"": false,
	} {
		project := filepath.Join(t.TempDir(), "repo")
		if err := os.MkdirAll(filepath.Join(project, ".github/copilot"), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(project, ".github/copilot/settings.json"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		for dir, args := range map[string][]string{project: nil, filepath.Dir(project): {"-C", "repo"}, "/absent": {"-sC" + project}} {
			if err := HooksDisabled(dir, args); (err != nil) != want {
				t.Errorf("%q with %q: got %v", content, args, err)
			}
		}
	}
}

func FuzzParseVersion(f *testing.F) {
	for text, want := range map[string]Version{"1.18.32\r\n": {1, 18, 32}, "opencode v2.1.2": {2, 1, 2}, "6.5.0-44-generic": {6, 5}} {
		if got, _ := ParseVersion(text); got != want {
			f.Errorf("%q is read as %v", text, got)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v, _ := ParseVersion(text)
		if again, ok := ParseVersion(v.String()); !ok || again != v {
			t.Errorf("%v is read back as %v", v, again)
		}
	})
}
