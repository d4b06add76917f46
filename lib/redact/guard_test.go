package redact

import (
	"strings"
	"testing"

	"nav-pilot/lib/hook"
)

func TestWritesThatWouldDestroyAValueAreRefused(t *testing.T) {
	value := maker.Value("chosen")
	env := "PORT=80\nDB_PASSWORD=" + value + "\n"
	options := project(t, map[string]string{".env": env, "my app/app.properties": env, "build.log": env, "notes.md": "nothing\n"})
	options.Environ = []string{"HOME=" + options.Dir}
	live := strings.TrimSpace(strings.TrimPrefix(mask(options, env), "PORT=80\nDB_PASSWORD="))
	header := hook.Header([]string{string(hook.MaskedNote)})
	check := func(refuse bool, tool string, args any) {
		t.Helper()
		answer := ask(t, options, hook.PreToolUse, object{"toolName": tool, "toolArgs": args})
		if (answer.Get("permissionDecision").Str == "deny") != refuse || !refuse && answer.Raw != hook.NoChange || strings.Contains(answer.Raw, value) {
			t.Errorf("%s %q: got %s", tool, args, answer.Raw)
		}
	}
	patch := func(body string) string { return "*** Begin Patch\n" + body + "\n*** End Patch\n" }

	check(true, "edit", object{"path": ".env", "old_str": "PORT=80", "new_str": "COPY=" + live})
	check(true, "Edit", object{"path": ".env", "old_str": "DB_PASSWORD=" + live, "new_str": ""})
	check(true, "create", object{"path": "new.env", "file_text": "DB_PASSWORD=" + live})
	check(true, "create", `{"path":".env","file_text":"PORT=81\nDB_PASSWORD=******"}`)
	check(true, "create", object{"path": "notes.md", "file_text": header + "nothing"})
	check(true, "apply_patch", patch("*** Update File: .env\n@@\n+COPY="+live))
	check(true, "apply_patch", patch("*** Delete File: .env\n*** Add File: .env\n+PORT=81"))
	check(false, "edit", object{"path": ".env", "old_str": "PORT=80", "new_str": "PORT=81"})
	check(false, "create", object{"path": ".env", "file_text": env + "A=1\n"})
	check(false, "create", object{"path": "notes.md", "file_text": "[nav-pilot]\nshows [REDACTED:secret] or [REDACTED:secret:12345678]"})
	check(false, "apply_patch", patch("*** Update File: .env\n@@\n-PORT=80\n+PORT=81\n*** Add File: other\n+x"))
	check(false, "view", object{"path": live})

	for _, command := range []string{
		"psql --password " + live,
		"echo 'spring.datasource.******' > 'my app/app.properties'",
		`cd "my app" && printf 'A=1\n' >| app.properties`,
		"cat > .env <<EOF\nPORT=81\nAT=$(date)\nEOF",
		"cat <<'EOF' | sudo tee ~/.env >/dev/null\nPORT=81\nEOF",
		"{ echo A=1; echo B=2; } > $PWD/.env",
		"f=.env; echo A=1 > \"$f\"",
		"echo A=1 > draft && mv -f draft .env",
		"bash -lc 'echo A=1 > .env'",
		"> .env; echo A=1 >> .env",
		"sed -i 's/^DB_.*/DB_PASSWORD=******/' .env",
		`python3 -c "open('.env', 'w').write('A=1')"`,
		"echo A=1 > .env\nif then (",
	} {
		check(true, "bash", object{"command": command})
	}
	for _, command := range []string{
		"make > build.log", "make 2>&1 | tee build.log", "echo A=1 >> .env", "echo A=1 | tee -a .env", "echo A=1 > notes.md", "echo A=1 2> .env",
		"sed -i 's/80/81/' .env", "sed 's/80/81/' .env > draft && mv draft .env", `echo "$(grep -v PORT .env)" > .env`,
		"(cd /; true); echo 'echo A > .env'", "(cd /; echo A > .env)", "grep -c '[REDACTED:secret]' notes.md",
		`python3 -c "s = open('.env').read(); open('.env', 'w').write(s.upper())"`,
	} {
		check(false, "bash", object{"command": command})
	}
}

func FuzzGuard(f *testing.F) {
	f.Add("cat > a <<E\n$(b)\nE\nfor x in y; do bash -c 'tee \"$x\"'; done")
	options := project(f, nil)
	f.Fuzz(func(t *testing.T, text string) {
		for _, tool := range []string{"bash", "apply_patch"} {
			ask(t, options, hook.PreToolUse, object{"toolName": tool, "toolArgs": text})
		}
	})
}
