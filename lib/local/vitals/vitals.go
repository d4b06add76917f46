// Package vitals tells how the managed model server is doing, without contacting it.
//
// The server's processes hold a lock for as long as they live. That lock, not a
// pid, says whether it runs: after a reboot the pid and the port may be another program's.
package vitals

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
)

// The files that tell of a server, in its folder.
const (
	RecordFile = "server.json"
	LifeLock   = "server.lock"
)

// RestartHint is the remedy for a server that has failed.
const RestartHint = "run: nav-pilot alpha local restart"

// ErrLoading means that the server is on its way up.
var ErrLoading = errors.New("the local model is still loading")

// State is how a server is doing.
type State string

// The states. Only a real request finds a server slow.
const (
	NotStarted State = "not started"
	Starting   State = "starting"
	Ready      State = "ready"
	Slow       State = "slow"
	Hung       State = "hung"
	Crashed    State = "crashed"
)

// Record is what a server has written of itself.
type Record struct {
	PID     int       `json:"pid,omitempty"`
	Port    int       `json:"port,omitempty"`
	Model   string    `json:"model,omitempty"`
	Started time.Time `json:"started,omitzero"`
	State   State     `json:"state"`

	// Reason says more of a state other than Ready.
	Reason string `json:"reason,omitempty"`

	// Log is the file with mlx-lm's warnings and tracebacks.
	Log string `json:"log,omitempty"`

	// Original is set for a server that the original nav-pilot started, which has no gateway and no lock.
	Original bool `json:"-"`
}

// Root returns the server's address, without /v1.
func (r Record) Root() string { return "http://127.0.0.1:" + strconv.Itoa(r.Port) }

// Running reports whether the server answers, or is about to.
func (r Record) Running() bool { return r.State == Starting || r.State == Ready || r.State == Slow }

// Err says why the server cannot be used now, or is nil.
func (r Record) Err() error {
	switch r.State {
	case NotStarted:
		return hint.With(errors.New("the local model server is not running"), "run: nav-pilot alpha local start")
	case Starting:
		return hint.With(ErrLoading, "wait a moment and try again")
	case Hung, Crashed:
		return hint.With(fmt.Errorf("the local model server has %s: %s", r.State, r.Reason), RestartHint+" (first see "+r.Log+")")
	}
	return nil
}

// Read returns the state of the server whose files are in dir.
func Read(dir string) Record {
	// In this order, a server that ends meanwhile has had its last word.
	alive := Locked(dir)
	data, _ := os.ReadFile(filepath.Join(dir, RecordFile))
	field := gjson.ParseBytes(data).Get
	r := Record{
		PID: int(field("pid").Int()), Port: int(field("port").Int()), Model: field("model").Str, Started: field("started").Time(),
		State: State(field("state").Str), Reason: field("reason").Str, Log: field("log").Str, Original: field("lstart").Exists(),
	}
	switch {
	case r.Original && startedAt(r.PID, field("lstart").Str):
		r.State = Ready
	case r.Original || r.PID <= 1 || r.State == "":
		return Record{State: NotStarted}
	case r.Running() && !alive && !Locked(dir):
		r.State, r.Reason = Crashed, "it was killed, or the machine went down"
	}
	return r
}

// Locked reports whether any of the server's processes lives.
func Locked(dir string) bool {
	lock, err := os.Open(filepath.Join(dir, LifeLock))
	if err != nil {
		return false
	}
	defer func() { _ = lock.Close() }()
	return errors.Is(syscall.Flock(int(lock.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// startedAt reports whether a pid is still the process that ps once gave this time for.
func startedAt(pid int, lstart string) bool {
	out, err := exec.Command("ps", "-o", "lstart=", "-p", strconv.Itoa(pid)).Output()
	return pid > 1 && err == nil && lstart != "" && slices.Equal(strings.Fields(string(out)), strings.Fields(lstart))
}
