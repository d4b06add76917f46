package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"nav-pilot/lib/local/gateway"
	"nav-pilot/lib/local/mlx"
	"nav-pilot/lib/local/vitals"
)

const (
	loadTimeout  = 15 * time.Minute
	saveInterval = 5 * time.Second
	drainTimeout = 2 * time.Second // for callers to hear why their requests failed

	// mlxRoot stands for the socket, and is never looked up.
	mlxRoot = "http://localhost"
)

// supervisor is the process that [Dir.Start] starts.
type supervisor struct {
	dir       Dir
	transport *http.Transport
	end       context.CancelFunc

	mutex  sync.Mutex
	record vitals.Record
}

// Serve runs the server until ctx ends or mlx-lm fails. Only [Dir.Start] can set up its process.
func (d Dir) Serve(ctx context.Context, input io.Reader) error {
	port := os.NewFile(listenerFD, "port")
	listener, err := net.FileListener(port)
	if err != nil {
		return errors.New("this command is run by nav-pilot alpha local start")
	}
	var order Order
	if err := cmp.Or(port.Close(), json.NewDecoder(input).Decode(&order), os.RemoveAll(socketFile)); err != nil {
		return err
	}
	ctx, end := context.WithCancel(ctx)
	defer end()
	s := &supervisor{dir: d, end: end, transport: &http.Transport{DisableCompression: true, DialContext: dialMLX}, record: vitals.Record{
		PID: os.Getpid(), Port: listener.Addr().(*net.TCPAddr).Port, Model: order.Model.ID,
		Started: time.Now().Truncate(time.Second), Log: d.path(logFile),
	}}
	s.enter(vitals.Starting, "")

	child := mlx.Environment(d).Server(order.Model, order.Weights, socketFile)
	child.Stdout, child.Stderr, child.ExtraFiles = os.Stdout, os.Stderr, []*os.File{os.NewFile(lockFD, vitals.LifeLock)}
	if _, err := child.StdinPipe(); cmp.Or(err, child.Start()) != nil {
		s.enter(vitals.Crashed, "its Python environment is broken; nav-pilot alpha local purge --yes and init make a new one")
		return nil
	}
	var watchers sync.WaitGroup
	watchers.Go(func() { s.ended(child.Wait()) })
	watchers.Go(func() { s.warmUp(ctx) })

	limits := order.Model.Params.Limits()
	front := gateway.New(gateway.Options{
		Upstream: s.upstream, Transport: s.transport, Model: order.Model.ID, UpstreamModel: mlx.DefaultModel,
		Limits: limits, Patience: gateway.Patience, Remedy: vitals.RestartHint, Usage: d.savedUsage(),
		OnHang: func() { s.enter(vitals.Hung, fmt.Sprintf("it sent nothing for %s, and was stopped", limits.Silence)) },
	})
	web := front.Server()
	go func() { _ = web.Serve(listener) }()
	d.keepUsage(ctx, front)

	s.enter(vitals.NotStarted, "")
	_ = child.Process.Kill()
	watchers.Wait()
	drain, cancel := context.WithTimeout(context.Background(), drainTimeout)
	defer cancel()
	_ = web.Shutdown(drain)
	defer func() { _ = child.ExtraFiles[0].Close() }() // Until here the collector must not close the lock.
	return d.save(usageFile, front.Activity().Usage)
}

// dialMLX goes by a relative path, since a socket's may have only some 100 bytes.
func dialMLX(ctx context.Context, _, _ string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "unix", socketFile)
}

// enter records a state. The first one in which the server does not run is final.
func (s *supervisor) enter(state vitals.State, reason string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.record.State != "" && !s.record.Running() {
		return
	}
	s.record.State, s.record.Reason = state, reason
	var err error
	if state == vitals.NotStarted {
		err = os.RemoveAll(s.dir.path(vitals.RecordFile))
	} else {
		err = s.dir.save(vitals.RecordFile, s.record)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	if err != nil || !s.record.Running() {
		s.end()
	}
}

func (s *supervisor) upstream() (string, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return mlxRoot, s.record.Err()
}

// ended records why mlx-lm is gone.
func (s *supervisor) ended(err error) {
	var status syscall.WaitStatus
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, _ = exit.Sys().(syscall.WaitStatus)
	}
	_, unready := s.upstream()
	reason := "mlx-lm ended, most likely out of memory"
	switch {
	case status.Signal() == syscall.SIGTERM: // The whole group gets it, at a stop or a shutdown.
		s.enter(vitals.NotStarted, "")
		return
	case errors.Is(unready, vitals.ErrLoading):
		reason = "mlx-lm could not load the model; if its files are damaged, purge and init fetch them anew"
	case status.ExitStatus() == mlx.ExitThreadDied:
		reason = "generation thread died, most likely out of memory"
	}
	s.enter(vitals.Crashed, reason)
}

// warmUp makes the server ready at its first token. mlx-lm listens long before that.
func (s *supervisor) warmUp(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(pollInterval) {
		request, _ := http.NewRequestWithContext(ctx, http.MethodPost, mlxRoot+"/v1/chat/completions",
			strings.NewReader(`{"messages":[{"role":"user","content":"`+probePrompt+`"}],"max_tokens":1}`))
		response, err := s.transport.RoundTrip(request)
		if err != nil {
			continue
		}
		said, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if response.StatusCode == http.StatusOK {
			s.enter(vitals.Ready, "")
		} else {
			fmt.Fprintf(os.Stderr, "%s\n", said)
			s.enter(vitals.Crashed, "the model gave no first token")
		}
		return
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		s.enter(vitals.Hung, fmt.Sprintf("the model did not load in %s", loadTimeout))
	}
}

// keepUsage saves the counts now and then, until ctx ends.
func (d Dir) keepUsage(ctx context.Context, front *gateway.Gateway) {
	for saved := front.Activity().Usage; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(saveInterval):
		}
		if usage := front.Activity().Usage; usage != saved && d.save(usageFile, usage) == nil {
			saved = usage
		}
	}
}
