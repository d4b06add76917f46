package redact

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"nav-pilot/lib/hook"
)

// Command is a program whose output is masked on its way out.
type Command struct {
	Options Options
	Argv    []string

	// Heir holds the arguments with which this program runs [Command.TakeOver].
	Heir []string

	// BeforeWrite, if set, is called before each piece of masked text goes out.
	BeforeWrite func()
}

// Run runs the program with this process's stdin, and masks its stdout and stderr
// into ours. It returns when the program has exited and all that it wrote is out.
//
// A daemon that the program leaves behind may keep the pipes open for days. Each
// such pipe is handed to a process of its own, so nobody waits for it.
func (c Command) Run() (*os.ProcessState, error) {
	outputs := []*os.File{os.Stdout, os.Stderr}
	if sameFile(os.Stdout, os.Stderr) {
		outputs = outputs[:1] // One pipe keeps the order of the two.
	}
	var sources, sinks []*os.File
	for range outputs {
		source, sink, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		sources, sinks = append(sources, source), append(sinks, sink)
	}
	cmd := exec.Command(c.Argv[0], c.Argv[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, sinks[0], sinks[len(sinks)-1]
	hook.WidenPipe(sinks[0])
	if err := startInOurPlace(cmd); err != nil {
		return nil, err
	}
	exited, failures := make(chan struct{}), make([]error, len(outputs))
	var relays sync.WaitGroup
	for i, out := range outputs {
		_ = sinks[i].Close()
		relays.Go(func() {
			failures[i] = (&relay{Command: c, source: sources[i], out: out}).run(exited)
			_ = sources[i].Close() // After a failure, the program must not be left blocked.
		})
	}
	_ = cmd.Wait()
	close(exited)
	for _, source := range sources {
		_ = source.SetReadDeadline(time.Now())
	}
	relays.Wait()
	return cmd.ProcessState, errors.Join(failures...)
}

func sameFile(a, b *os.File) bool {
	infoA, errA := a.Stat()
	infoB, errB := b.Stat()
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// startInOurPlace passes on the signals that were meant for the program: whoever
// started us knows only our process id. One that is ignored, as under nohup, stays so.
func startInOurPlace(cmd *exec.Cmd) error {
	signals := make(chan os.Signal, 8)
	for _, s := range []os.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	cmd.SysProcAttr = diesWithUs()
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		for s := range signals {
			_ = cmd.Process.Signal(s)
		}
	}()
	return nil
}

// ExitLike returns the exit code of a program that has ended. If a signal ended
// it, this process dies of the same, which takes a shell: Go would print a stack trace.
func ExitLike(state *os.ProcessState) int {
	status, _ := state.Sys().(syscall.WaitStatus)
	if !status.Signaled() {
		return state.ExitCode()
	}
	number := int(status.Signal())
	_ = syscall.Exec("/bin/sh", []string{"sh", "-c", fmt.Sprintf("ulimit -c 0; kill -%d $$; exit %d", number, 128+number)}, nil)
	return 128 + number
}
