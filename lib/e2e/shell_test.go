package e2e

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/redact"
	"nav-pilot/lib/wire"
)

// shellTool starts bash as Copilot CLI does. NP_BASH names another bash to try.
type shellTool struct {
	*Home
	argv          []string
	plain, masked []string // what the client's environment gains
}

// newShellTool takes the user's own variables.
func newShellTool(t *testing.T, own map[string]string) shellTool {
	t.Helper()
	t.Parallel()
	s := shellTool{Home: NewHome(t), argv: []string{cmp.Or(os.Getenv("NP_BASH"), "bash"), "--norc", "--noprofile"}}
	key := filepath.Join(s.Dir, "key")
	s.must(redact.EnsureKey(key))
	shell, err := wire.InstallShell(filepath.Join(s.Dir, "Åse's \"$HOME\" `x` \\"),
		wire.Settings{BinDir: s.Bin, KeyFile: key}, func(name string) string { return own[name] })
	s.must(err)
	for name, value := range own {
		s.plain = append(s.plain, name+"="+value)
	}
	s.masked = slices.Clone(s.plain)
	for name, value := range shell.Env {
		s.masked = append(s.masked, name+"="+value)
	}
	return s
}

func (s shellTool) command(env []string, script string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	cmd := exec.CommandContext(ctx, Need(s.t, s.argv[0], "install it"), slices.Concat(s.argv[1:], []string{"-c", script})...)
	cmd.Dir, cmd.Env = s.Project, slices.Concat(s.Env, []string{"COPILOT_CLI=1", "COPILOT_AGENT_SESSION_ID=1"}, env)
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setsid: true}, 20*time.Second
	s.t.Cleanup(func() {
		if cancel(); cmd.Process != nil {
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		}
	})
	return cmd
}

type ended struct{ Stdout, Stderr, Status string }

func finish(cmd *exec.Cmd) ended {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	return ended{stdout.String(), stderr.String(), fmt.Sprint(err)}
}

// atExit returns what is in the output file, as a detached command has one, when bash has exited.
func (s shellTool) atExit(script string) string {
	log, err := os.Create(filepath.Join(s.Project, "log"))
	s.must(err)
	cmd := s.command(s.masked, script)
	cmd.Stdout, cmd.Stderr = log, log
	s.must(cmd.Run())
	s.must(log.Close())
	return s.Read("log")
}

func (s shellTool) await(file, text string) string {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if content, _ := os.ReadFile(filepath.Join(s.Project, file)); strings.Contains(string(content), text) {
			return string(content)
		}
	}
	s.t.Fatalf("%s never got %q", file, text)
	return ""
}

func (s shellTool) checkUnchanged(scripts ...string) {
	s.t.Helper()
	for _, script := range scripts {
		if diff := gocmp.Diff(finish(s.command(s.plain, script)), finish(s.command(s.masked, script))); diff != "" {
			s.t.Errorf("%s (-plain +masked):\n%s", script, diff)
		}
	}
}

func TestShellCommandsBehaveAsBefore(t *testing.T) {
	s := newShellTool(t, nil)
	s.Write("id", fake.AWSKeyID())
	s.checkUnchanged(
		"echo out; echo err >&2; exit 7", "false", "no-such-program", "if then", "set -e; false; echo on",
		"printf 'no newline'", `printf 'nul\0 \377 æ\r\n'`, "seq 200000; printf end", "seq 50000 >&2",
		"yes | head -2; echo ${PIPESTATUS[*]}", "cat; echo stdin ended", "echo a >/dev/stderr; echo b >/dev/stdout",
		"sleep 0.1 & sleep 0.1 & wait; echo waited", "echo \"[$!] $0 $# $- $SHLVL\"",
		"trap 'echo bye' EXIT; echo hi", "exec echo replaced", "exec >&- 2>&-; exit 3",
		"kill -TERM $$", "kill -KILL $$", "kill -PIPE $$", "trap; shopt; set -o; ulimit -n; umask",
		"env | grep -v '^_=' | sort; compgen -v __np", "echo one\necho \"t'wo\" $LINENO # three",
		// Only what goes to the client is masked.
		"cat id | cksum", "cat id >copy; cmp id copy", `x=$(bash -c 'cat id'); echo ${#x}; bash -c 'cat id' </dev/null | cksum`,
	)
}

func TestShellMasksBothOutputs(t *testing.T) {
	s, id := newShellTool(t, nil), fake.AWSKeyID()
	// The other stream's line falls inside the secret.
	got := finish(s.command(s.masked, fmt.Sprintf("printf 'id %s'; echo id %s >&2; echo %s", id[:9], id, id[9:])))
	if !strings.HasPrefix(got.Stdout, "id [REDACTED:") || got.Stdout != got.Stderr {
		t.Errorf("want the same placeholder in both: %+v", got)
	}
	if got := s.atExit("echo 1; echo 2 >&2; echo 3"); got != "1\n2\n3\n" {
		t.Errorf("one file for both lost their order: %q", got)
	}
}

func TestShellWaitsForTheRestOfASecret(t *testing.T) {
	s, id := newShellTool(t, nil), fake.AWSKeyID()
	s.Write("block", strings.Repeat(" ", 4096-9)+id[:9])
	for _, first := range []string{"printf " + id[:9] + "; sleep 0.4", "cat block; sleep 2.5"} {
		if got := strings.TrimSpace(s.atExit(first + "; echo " + id[9:])); !strings.HasPrefix(got, "[REDACTED:") {
			t.Errorf("%s: %q", first, got)
		}
	}
	s.atExit("printf 'Starting'; until grep -q Starting log; do sleep 0.1; done")
}

func TestShellReadsTheUsersBashEnv(t *testing.T) {
	for _, value := range []string{"$HOME/project/my env", "~/project/my env", "my env", "absent"} {
		t.Run(value, func(t *testing.T) {
			s := newShellTool(t, map[string]string{"BASH_ENV": value})
			s.Write("my env", "reads=$reads.; export reads; greet() { echo hei; }; echo sourced >&2\n")
			s.checkUnchanged(`greet; echo "$reads $BASH_ENV"; bash -c 'greet; echo $reads'`)
			asHook := func(env []string) ended {
				cmd := s.command(env, "greet; echo $reads; compgen -v __np")
				cmd.Stdin = strings.NewReader("{}")
				return finish(cmd)
			}
			if diff := gocmp.Diff(asHook(s.plain), asHook(s.masked)); diff != "" {
				t.Errorf("in a hook (-plain +masked):\n%s", diff)
			}
		})
	}
}

func TestShellMasksABangCommandInZsh(t *testing.T) {
	zsh := Need(t, "zsh", "install zsh")
	for _, zdotdir := range []string{"", "../project/dot files"} {
		t.Run(zdotdir, func(t *testing.T) {
			own := map[string]string{"SHELL": zsh, "ZDOTDIR": zdotdir}
			maps.DeleteFunc(own, func(_, value string) bool { return value == "" })
			s, id := newShellTool(t, own), fake.AWSKeyID()
			s.Write("id", id)
			s.Write(cmp.Or(zdotdir, "..")+"/.zshenv", "export reads=$reads.\n")
			s.Write(cmp.Or(zdotdir, "..")+"/.zshrc", "mine=yes\n")
			nested := `echo "$reads ${ZDOTDIR-unset} ${BASH_ENV-unset} $0"; $SHELL -c 'cat id' </dev/null | cksum; exit 4`
			s.checkUnchanged(nested)

			s.argv = []string{zsh}
			s.checkUnchanged(nested, "print -l ${(U)reads} *(.); nothing")
			if got := finish(s.command(s.masked, "cat id")); !strings.HasPrefix(got.Stdout, "[REDACTED:") {
				t.Errorf("not masked: %+v", got)
			}
			s.argv = []string{zsh, "-i"}
			s.checkUnchanged("echo $mine $reads ${ZDOTDIR-unset}; cat id")
		})
	}
}

func TestShellLeavesOtherBashesAlone(t *testing.T) {
	s, id := newShellTool(t, nil), fake.AWSKeyID()
	script := "echo " + id + "; echo noise >&2"
	for who, change := range map[string]func(*exec.Cmd){
		"a hook or a server":  func(c *exec.Cmd) { c.Stdin = strings.NewReader("{}") },
		"a hook's child":      func(c *exec.Cmd) { c.Env = append(c.Env, "COPILOT_HOOK_DIR=/") },
		"a server's child":    func(c *exec.Cmd) { c.Env = append(c.Env, "COPILOT_CLI=") },
		"a wrapper in a file": func(c *exec.Cmd) { c.Args = []string{c.Args[0], s.Write("wrapper", script)} },
	} {
		cmd := s.command(s.masked, script)
		if change(cmd); finish(cmd) != (ended{id + "\n", "noise\n", "<nil>"}) {
			t.Errorf("the output of %s was changed", who)
		}
	}
}

func TestShellRunsNothingWithoutItsFilter(t *testing.T) {
	for name, filter := range map[string]string{"missing": "", "no interpreter": "#!/absent\n", "crashing": "#!/bin/sh\nexit 2\n"} {
		t.Run(name, func(t *testing.T) {
			s := newShellTool(t, nil)
			s.Break(wire.Redact, filter)
			got := finish(s.command(s.masked, "touch ran"))
			if _, err := os.Stat(filepath.Join(s.Project, "ran")); err == nil || got.Status == "<nil>" {
				t.Errorf("the command ran, or seemed to: %+v", got)
			}
			if name != "crashing" && !strings.Contains(got.Stderr, "reinstall nav-pilot") {
				t.Errorf("no advice: %+v", got)
			}
		})
	}
}

func TestShellOutputIsOutWhenBashExits(t *testing.T) {
	s := newShellTool(t, nil)
	for _, daemon := range []string{"", "sleep 600 & "} {
		if got := s.atExit(daemon + "seq 300000; printf end"); !strings.HasSuffix(got, "\n299999\n300000\nend") ||
			strings.Count(got, "\n") != 300000 {
			t.Errorf("%q: %d bytes are out", daemon, len(got))
		}
	}
}

func TestShellMasksADaemonWithoutWaitingForIt(t *testing.T) {
	s, id := newShellTool(t, nil), fake.AWSKeyID()
	s.atExit("(until [ -e go ]; do sleep 0.05; done; echo " + id + "; echo later) & echo started")
	s.Write("go", "")
	if log := s.await("log", "later"); !strings.HasPrefix(log, "started\n[REDACTED:") {
		t.Errorf("the daemon's output: %q", log)
	}

	// This one is in mid-line whenever the call returns, and its secret is known by what came before.
	password := fake.Password()
	s.Write("password", password)
	s.atExit(`(printf DB_PASSWORD=; until [ -e on ]; do printf ' '; sleep 0.02; done; cat password; echo; echo later) & sleep 0.1`)
	s.Write("on", "")
	if log := s.await("log", "later"); strings.Contains(log, password) || !strings.HasPrefix(log, "DB_PASSWORD= ") {
		t.Errorf("the daemon's line: %q", log)
	}

	// One that never pauses. It writes to /dev/null, and is killed with the test.
	s.must(s.command(s.masked, "yes & sleep 0.01").Run())
}

func TestShellPassesOnOutputAndSignalsAsTheyCome(t *testing.T) {
	s := newShellTool(t, nil)
	for signal, want := range map[syscall.Signal]string{syscall.SIGTERM: "stopping\nexit status 9",
		syscall.SIGINT: "stopping\nexit status 9", syscall.SIGHUP: "signal: hangup"} {
		cmd := s.command(s.masked, "trap 'echo stopping; exit 9' TERM INT; echo ready; while :; do sleep 0.05; done")
		pipe, err := cmd.StdoutPipe()
		s.must(err)
		s.must(cmd.Start())
		out := bufio.NewReader(pipe)
		_, err = out.ReadString('\n')
		s.must(err)
		s.must(cmd.Process.Signal(signal))
		rest, _ := io.ReadAll(out)
		if got := fmt.Sprint(string(rest), cmd.Wait()); got != want {
			t.Errorf("after %v: got %q, want %q", signal, got, want)
		}
	}
}
