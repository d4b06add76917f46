package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/local/gateway"
	"nav-pilot/lib/local/manifest"
	"nav-pilot/lib/local/vitals"
)

const (
	pollInterval = 20 * time.Millisecond
	stopTimeout  = 10 * time.Second
)

// Order is what a server is to load.
type Order struct {
	Model   manifest.Model
	Weights string

	// Port is the gateway's. With 0 it is the last server's if that is free, and else any.
	Port int
}

// Start starts a server and returns at once. If one runs already, that is left alone.
// With replace, it is stopped, and the new one takes over its port.
func (d Dir) Start(ctx context.Context, order Order, replace bool) error {
	return d.change(ctx, func() error {
		last := d.Read()
		if last.Running() && !replace {
			return nil
		}
		listener, err := gateway.Listen(cmp.Or(order.Port, last.Port))
		if err != nil && order.Port != 0 && (order.Port != last.Port || !last.Running()) {
			return hint.With(fmt.Errorf("port %d is taken: %w", order.Port, errors.Unwrap(err)),
				"let it pick a free one: nav-pilot alpha local start")
		} else if err == nil {
			_ = listener.Close()
		}
		if err := d.stop(last); err != nil {
			return err
		}
		if listener, err = gateway.Listen(cmp.Or(order.Port, last.Port)); err != nil {
			if listener, err = gateway.Listen(order.Port); err != nil {
				return err
			}
		}
		defer func() { _ = listener.Close() }()
		return d.spawn(order, listener)
	})
}

// The files that a server inherits, after stdin, stdout and stderr.
const (
	listenerFD = 3
	lockFD     = 4
)

func (d Dir) spawn(order Order, listener *net.TCPListener) error {
	self, selfErr := os.Executable()
	input, inputErr := json.Marshal(order)
	port, portErr := listener.File()
	lock, lockErr := os.OpenFile(d.path(vitals.LifeLock), os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600)
	log, logErr := os.OpenFile(d.path(logFile), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	defer func() { _, _, _ = port.Close(), lock.Close(), log.Close() }()
	if err := cmp.Or(selfErr, inputErr, portErr, lockErr, logErr); err != nil {
		return err
	}
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	cmd := exec.Command(self, "alpha", "local", "serve")
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = string(d), bytes.NewReader(input), log, log
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{port, lock}, &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	fmt.Fprint(lock, cmd.Process.Pid)
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for d.Read().PID != cmd.Process.Pid {
		select {
		case <-time.After(pollInterval):
		case <-ended:
			if d.Read().PID != cmd.Process.Pid {
				return hint.With(errors.New("the local model server ended at once"), "see "+d.path(logFile))
			}
		}
	}
	return nil
}

// Await returns the record once the server is no longer starting, and the reason if it cannot be used then.
func (d Dir) Await(ctx context.Context) (vitals.Record, error) {
	for {
		if r := d.Read(); r.State != vitals.Starting {
			return r, r.Err()
		}
		select {
		case <-time.After(pollInterval):
		case <-ctx.Done():
			return vitals.Record{}, hint.With(errors.New("stopped waiting; the model goes on loading"), "run: nav-pilot alpha local status")
		}
	}
}

// Stop ends the server, and reports whether one was running.
func (d Dir) Stop(ctx context.Context) (ran bool, err error) {
	if _, err := os.Stat(string(d)); errors.Is(err, os.ErrNotExist) {
		return false, nil
	}
	err = d.change(ctx, func() error {
		r := d.Read()
		ran = r.Running() || r.State == vitals.NotStarted && d.locked()
		return d.stop(r)
	})
	return ran, err
}

func (d Dir) change(ctx context.Context, do func() error) error {
	lock := flock.New(d.path(changeLock))
	if _, err := lock.TryLockContext(ctx, pollInterval); err != nil {
		return fmt.Errorf("waiting for another start or stop: %w", err)
	}
	defer func() { _ = lock.Close() }()
	return do()
}

func (d Dir) stop(r vitals.Record) error {
	// While any of a group lives, its id is given to no other process.
	// The lock names the group, so a record that is lost or damaged leaves no server behind.
	holder, _ := os.ReadFile(d.path(vitals.LifeLock))
	pid, _ := strconv.Atoi(string(holder))
	pid = cmp.Or(pid, r.PID)
	target, alive := -pid, d.locked
	if r.Original {
		pid, target, alive = r.PID, r.PID, func() bool { return d.Read().Original }
	}
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		if pid > 1 && alive() {
			_ = syscall.Kill(target, signal)
		}
		for start := time.Now(); alive() && time.Since(start) < stopTimeout; {
			time.Sleep(pollInterval)
		}
	}
	if alive() {
		return hint.With(errors.New("the local model server will not stop"), "end the processes that this lists: lsof "+d.path(vitals.LifeLock))
	}
	return os.RemoveAll(d.path(vitals.RecordFile))
}
