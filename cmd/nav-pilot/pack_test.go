package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"nav-pilot/lib/e2e"
)

// TestPackScripts starts each script in $PROJECT, an empty git repo. $PKG is a git repo
// with testdata/pack/kit/package.txtar in it, and is what github.com/team/kit leads to.
func TestPackScripts(t *testing.T) {
	e2e.Need(t, "git", "install git")
	e2e.Need(t, "python3", "install Python 3")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/pack",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			h := launchHome(t)
			env.Vars = append(env.Vars, h.Env...)
			env.Vars = append(env.Vars, "PROJECT="+h.Project, "BIN="+h.Bin)
			env.Cd = h.Project
			return setUpPackage(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits CODE COMMAND... is exec, for one exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				code, err := 0, ts.Exec(args[1], args[2:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); ok {
					code, err = exit.ExitCode(), nil
				}
				if ts.Check(err); strconv.Itoa(code) != args[0] {
					ts.Fatalf("the exit code is %d, not %s", code, args[0])
				}
			},
			// edit FILE OLD NEW replaces text once. \n and \r stand for line ends.
			"edit": func(ts *testscript.TestScript, _ bool, args []string) {
				unescape, text := strings.NewReplacer(`\n`, "\n", `\r`, "\r").Replace, ts.ReadFile(args[0])
				if !strings.Contains(text, unescape(args[1])) {
					ts.Fatalf("%s lacks %q", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, unescape(args[1]), unescape(args[2]), 1)), 0o600))
			},
			// failure TEXT checks that stdout is one JSON document, whose error has the text.
			"failure": func(ts *testscript.TestScript, _ bool, args []string) {
				var doc struct{ Error string }
				if ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &doc)); !strings.Contains(doc.Error, args[0]) {
					ts.Fatalf("the error is %q", doc.Error)
				}
			},
			// commit DIR commits all that is in a repo.
			"commit": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(ts.Exec("sh", "-c", `cd "$0" && git add -A && git commit -qm change`, args[0]))
			},
		},
	})
}

func setUpPackage(env *testscript.Env) error {
	pkg, settings := filepath.Join(env.WorkDir, "github", "team", "kit.git"), filepath.Join(env.WorkDir, "gitconfig")
	env.Vars = append(env.Vars, "PKG="+pkg, "GIT_CONFIG_GLOBAL="+settings, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_COUNT=0")
	archive, err := txtar.ParseFile("testdata/pack/kit/package.txtar")
	if err != nil {
		return err
	}
	git := exec.Command("sh", "-c", `git init -q "$PROJECT" && cd "$PKG" && git init -q && git add -A && git commit -qm first && git tag v1`)
	git.Env = env.Vars
	return errors.Join(txtar.Write(archive, pkg), os.WriteFile(settings, []byte(
		"[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"+
			`[url "file://`+env.WorkDir+`/github/"]`+"\ninsteadOf = https://github.com/\n"), 0o600), git.Run())
}
