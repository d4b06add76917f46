package pack

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// ready makes the world as it is before the command: a sync has a merge, an update, an addition and a removal to do.
func (w world) ready(command string) {
	w.write("pkg/agents/a.agent.md", "1\n2\n3\n4\n5\n")
	w.write("pkg/skills/s/SKILL.md", "old\n")
	w.write("pkg/skills/s/ref", "a file that becomes a folder\n")
	w.write("pkg/hooks/g.py", "pass\n")
	if command == "install" {
		return
	}
	w.install()
	w.write(installed+"agents/a.agent.md", "mine\n1\n2\n3\n4\n5\n")
	w.write("pkg/agents/a.agent.md", "1\n2\n3\n4\n5\ntheirs\n")
	w.write("pkg/skills/s/SKILL.md", strings.Repeat("new\n", 2000))
	w.must(errors.Join(os.Remove(w.path("pkg/skills/s/ref")), os.RemoveAll(w.path("pkg/hooks"))))
	w.write("pkg/skills/s/ref/a.md", "inside\n")
}

func (w world) run(m *Manager, command string) (err error) {
	switch command {
	case "install":
		_, err = m.Install(w.repo(), InstallOptions{All: true})
	case "sync":
		_, err = m.Sync(w.repo(), SyncOptions{Apply: true})
	}
	return err
}

func (w world) failingAt(step int, fail func() error) *Manager {
	m := w.manager()
	m.beforeStep = func() error {
		if step--; step == -1 {
			return fail()
		}
		return nil
	}
	return m
}

// TestMain makes the test binary into a command that dies at a step, or that has little disk.
func TestMain(m *testing.M) {
	if len(os.Args) != 5 || os.Args[1] != "doomed" {
		os.Exit(m.Run())
	}
	w := world{dir: os.Args[2]}
	step, err := strconv.Atoi(os.Args[4])
	if err != nil {
		_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: 100})
		step = -1
	}
	manager := w.failingAt(step, func() error {
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		select {}
	})
	if err := w.run(manager, os.Args[3]); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func TestAllOrNothing(t *testing.T) {
	for _, command := range []string{"install", "sync"} {
		t.Run(command, func(t *testing.T) {
			w := newWorld(t, t.TempDir())
			reset := func() {
				w.must(os.RemoveAll(w.dir))
				newWorld(t, w.dir).ready(command)
			}
			reset()
			before := w.files("repo")
			w.must(w.run(w.manager(), command))
			after := w.files("repo")
			finish := func(fault string) {
				t.Helper()
				_, _ = w.manager().Status(w.repo()) // Any command clears up.
				if now := w.files("repo"); !cmp.Equal(now, before) && !cmp.Equal(now, after) {
					t.Fatalf("%s left half a change:\n%s", fault, cmp.Diff(before, now))
				}
				w.must(w.run(w.manager(), command))
				if diff := cmp.Diff(after, w.files("repo")); diff != "" {
					t.Fatalf("after %s, the next run did not finish:\n%s", fault, diff)
				}
			}

			step := 0
			for ; ; step++ {
				if reset(); exec.Command(os.Args[0], "doomed", w.dir, command, strconv.Itoa(step)).Run() == nil {
					break
				}
				finish(fmt.Sprint("a kill at step ", step))

				reset()
				if err := w.run(w.failingAt(step, func() error { return syscall.ENOSPC }), command); err != nil && !errors.Is(err, syscall.ENOSPC) {
					t.Fatal(err)
				}
				finish(fmt.Sprint("a full disk at step ", step))
			}
			if step < 8 {
				t.Fatalf("there were only %d steps", step)
			}

			reset()
			if out, _ := exec.Command(os.Args[0], "doomed", w.dir, command, "small").Output(); !strings.Contains(string(out), "nothing was changed") {
				t.Fatalf("with no room for a file, it said %q", out)
			}
			finish("a write that was cut short")
		})
	}
}

func TestEditAfterAKillIsKept(t *testing.T) {
	w := newWorld(t, t.TempDir())
	for step := 0; ; step++ {
		w.must(os.RemoveAll(w.dir))
		newWorld(t, w.dir).ready("sync")
		if exec.Command(os.Args[0], "doomed", w.dir, "sync", strconv.Itoa(step)).Run() == nil {
			return
		}
		const name = ".github/agents/a.agent.md"
		w.write("repo/"+name, strings.Replace(w.files("repo")[name], "3", "later", 1))
		w.sync(SyncOptions{Apply: true})
		if got := w.files("repo")[name]; got != "mine\n1\n2\nlater\n4\n5\ntheirs\n" {
			t.Fatalf("after a kill at step %d the file is %q", step, got)
		}
	}
}

func TestInstallsAtOnce(t *testing.T) {
	w := newWorld(t, t.TempDir())
	const count = 12
	for i := range count {
		w.write(fmt.Sprintf("pkg/agents/a%d.agent.md", i), "text\n")
	}
	var all sync.WaitGroup
	for i := range count {
		all.Go(func() {
			if _, err := w.manager().Install(w.repo(), InstallOptions{Name: fmt.Sprint("a", i)}); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if status, err := w.manager().Status(w.repo()); err != nil || status.OK != count {
		t.Fatalf("got %+v, %v", status, err)
	}
}

// Within one second, a forced sync leaves the state's bytes as they were.
func TestRollbackOfAChangeThatLeftTheStateAlone(t *testing.T) {
	w := newWorld(t, t.TempDir())
	w.ready("install")
	w.install()
	w.write(installed+"agents/a.agent.md", "mine\n")
	w.sync(SyncOptions{Apply: true, Force: true})
	_, err := w.manager().Rollback(w.repo(), false)
	if got := w.files("repo")[".github/agents/a.agent.md"]; err != nil || got != "mine\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnInstallThatIsTakenBackLeavesTheUsersEmptyFolders(t *testing.T) {
	for _, folder := range []string{".github", ".github/agents", ".github/skills/s"} {
		w := newWorld(t, t.TempDir())
		w.ready("install")
		w.must(os.MkdirAll(w.path("repo/"+folder), 0o700))
		before := w.files("repo")
		for step, installed := 0, false; !installed; step++ {
			installed = w.run(w.failingAt(step, func() error { return syscall.ENOSPC }), "install") == nil
			if installed {
				_, err := w.manager().Rollback(w.repo(), false)
				w.must(err)
			}
			if diff := cmp.Diff(before, w.files("repo")); diff != "" {
				t.Fatalf("with %s, after step %d:\n%s", folder, step, diff)
			}
		}
	}
}
