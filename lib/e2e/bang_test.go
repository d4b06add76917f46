package e2e

import (
	"context"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"nav-pilot/corpus/fake"
)

// liveRun is a client in a terminal, which the test types into.
type liveRun struct {
	*Home
	cmd      *exec.Cmd
	model    *model
	terminal *os.File
	closed   chan struct{}

	mutex  sync.Mutex
	screen strings.Builder
}

// start leaves out the client's arguments that are in drop.
func (h *Home) start(client Client, script Script, drop []string) *liveRun {
	h.t.Helper()
	r := &liveRun{Home: h, model: newModel(script), closed: make(chan struct{})}
	server := httptest.NewServer(r.model)
	h.t.Cleanup(server.Close)
	env, argv := client.Command(h, server.URL+"/v1", script.Prompt)
	argv = slices.DeleteFunc(argv, func(arg string) bool { return slices.Contains(drop, arg) })
	h.NavPilot("config", "set", "client", "copilot") // With no settings, a terminal gets the wizard.

	ctx, cancel := context.WithTimeout(context.Background(), patience)
	r.cmd = exec.CommandContext(ctx, argv[0], argv[1:]...)
	r.cmd.Dir, r.cmd.Env = h.Project, slices.Concat(h.Env, env)
	var err error
	r.terminal, err = pty.StartWithSize(r.cmd, &pty.Winsize{Rows: 40, Cols: 200})
	h.t.Cleanup(cancel)
	h.must(err)
	h.t.Cleanup(func() {
		_ = syscall.Kill(-r.cmd.Process.Pid, syscall.SIGKILL)
		_, _ = r.wait()
		_ = r.terminal.Close()
	})
	go func() {
		defer close(r.closed)
		_, _ = io.Copy(r, r.terminal)
	}()
	return r
}

func (r *liveRun) Write(p []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.screen.Write(p)
}

func (r *liveRun) shown() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.screen.String()
}

func (r *liveRun) wait() (output string, err error) {
	err = r.cmd.Wait()
	select {
	case <-r.closed:
	case <-time.After(10 * time.Second):
	}
	return r.shown(), err
}

func (r *liveRun) requests() int {
	r.model.mutex.Lock()
	defer r.model.mutex.Unlock()
	return len(r.model.seen.requests)
}

func (r *liveRun) sent(text string) bool {
	r.model.mutex.Lock()
	defer r.model.mutex.Unlock()
	return r.model.seen.Sent(text)
}

func (r *liveRun) await(what string, done func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(patience / 2); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting for %s:\n%q", what, r.shown())
		}
	}
}

// press types each piece apart, or the client would take them for a paste.
func (r *liveRun) press(pieces ...string) {
	for _, keys := range pieces {
		time.Sleep(500 * time.Millisecond)
		_, err := r.terminal.WriteString(keys)
		r.must(err)
	}
}

// The client runs a !command with $SHELL. sh reads no file at its start, so it is the control.
func TestLaunchMasksABangCommand(t *testing.T) {
	for shell, masked := range map[string]bool{"bash": true, "zsh": true, "sh": false} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			c, h, secret := NewCopilot(t), NewHome(t), fake.AWSKeyID()
			h.Env = append(h.Env, "SHELL="+Need(t, shell, "install "+shell))
			h.Write("../.copilot/config.json", encode(object{"trustedFolders": []string{h.Project}}))
			h.Write("id", "key "+secret+"\nprinted\n")
			r := h.start(Launched(c), Script{Prompt: "unused"}, []string{"-p", "unused"})

			r.await("the client", func() bool { return strings.Contains(r.shown(), "scripted") })
			r.press("!", "cat id; touch ran", "\r")
			r.await("the command", func() bool {
				_, err := os.Stat(filepath.Join(h.Project, "ran"))
				return err == nil
			})
			r.press("", "", "\x1b", "", "what now", "\r")
			r.await("its output to be sent", func() bool { return r.sent("\nprinted") })
			if r.sent(secret) == masked || r.sent("key [REDACTED:") != masked {
				t.Errorf("the secret was sent: %v", r.sent(secret))
			}
		})
	}
}
