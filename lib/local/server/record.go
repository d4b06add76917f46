// Package server starts, watches and stops the managed model server.
//
// The server is two processes in one group: a nav-pilot that runs the gateway
// ([Dir.Serve]), and its child, mlx-lm. Both hold a lock for as long as they
// live. That lock, not a pid, says whether the server runs.
package server

import (
	"encoding/json"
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

	"github.com/google/renameio/v2"
	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/local/gateway"
)

// Dir is the folder with the server's files.
type Dir string

const (
	recordFile = "server.json"
	logFile    = "server.log"
	usageFile  = "usage.json"
	socketFile = "mlx.sock"
	lifeLock   = "server.lock"
	changeLock = "change.lock" // held while a server is started or stopped

	// RestartHint is the remedy for a server that has failed.
	RestartHint = "run: nav-pilot alpha local restart"
)

func (d Dir) path(name string) string { return filepath.Join(string(d), name) }

// Files returns all that a server may leave behind.
func (d Dir) Files() (paths []string) {
	for _, name := range []string{recordFile, logFile, usageFile, socketFile, lifeLock, changeLock} {
		paths = append(paths, d.path(name))
	}
	return paths
}

// State is how a server is doing.
type State string

// The states. Only [Dir.Examine] finds a server slow.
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

	// original is set for a server that the original nav-pilot started, which has no gateway and no lock.
	original bool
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
		return hint.With(gateway.ErrLoading, "wait a moment and try again")
	case Hung, Crashed:
		return hint.With(fmt.Errorf("the local model server has %s: %s", r.State, r.Reason), RestartHint+" (first see "+r.Log+")")
	}
	return nil
}

// Read returns the server's state without contacting it.
func (d Dir) Read() Record {
	// In this order, a server that ends meanwhile has had its last word.
	alive := d.locked()
	data, _ := os.ReadFile(d.path(recordFile))
	field := gjson.ParseBytes(data).Get
	r := Record{
		PID: int(field("pid").Int()), Port: int(field("port").Int()), Model: field("model").Str, Started: field("started").Time(),
		State: State(field("state").Str), Reason: field("reason").Str, Log: field("log").Str, original: field("lstart").Exists(),
	}
	switch {
	case r.original && startedAt(r.PID, field("lstart").Str):
		r.State = Ready
	case r.original || r.PID <= 1 || r.State == "":
		return Record{State: NotStarted}
	case r.Running() && !alive && !d.locked():
		r.State, r.Reason = Crashed, "it was killed, or the machine went down"
	}
	return r
}

func (d Dir) locked() bool {
	lock, err := os.Open(d.path(lifeLock))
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

func (d Dir) save(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return renameio.WriteFile(d.path(name), append(data, '\n'), 0o600)
}

func (d Dir) savedUsage() (usage gateway.Usage) {
	data, _ := os.ReadFile(d.path(usageFile))
	_ = json.Unmarshal(data, &usage) // Damaged counts start again from zero.
	return usage
}
