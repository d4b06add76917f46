// Package telemetry counts and times what nav-pilot does, if the build names a collector.
//
// A command only appends its measurements to a file. [Send] runs in the
// background, so nothing ever waits for the collector.
package telemetry

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"nav-pilot/lib/address"
	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/config"
)

const (
	spoolName = "telemetry.jsonl"

	// While the collector is down, measurements past this size are dropped.
	maxSpool = 256 << 10
)

// OptedOut reports whether the user's environment says no to being measured or surveyed.
func OptedOut() bool {
	isNo := func(value string) bool { return value == "0" || value == "false" || value == "no" || value == "off" }
	setting := func(name string) string { return strings.ToLower(strings.TrimSpace(os.Getenv(name))) }
	return isNo(setting("NAV_PILOT_TELEMETRY_ENABLED")) || setting("DO_NOT_TRACK") != "" && !isNo(setting("DO_NOT_TRACK"))
}

// Collector returns the collector's address without its path for metrics, or "" if nothing is to be sent.
func Collector() string {
	if OptedOut() {
		return ""
	}
	return strings.TrimSuffix(strings.TrimRight(cmp.Or(os.Getenv("NAV_PILOT_TELEMETRY_ENDPOINT"), address.Telemetry), "/"), metricsPath)
}

type point struct {
	Name   string   `json:"name"`
	Value  int64    `json:"value"`
	Labels []string `json:"labels,omitempty"`
	Time   int64    `json:"time"`
}

// Record notes a value, with one word for each of the metric's labels. A failure is passed over.
func (m *Metric) Record(value int64, labels ...string) {
	dir, err := config.Dir()
	if err != nil || Collector() == "" || value == 0 && m.Kind == Count || os.MkdirAll(dir, 0o700) != nil {
		return
	}
	spool, err := os.OpenFile(filepath.Join(dir, spoolName), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	defer func() { _ = spool.Close() }()
	if info, err := spool.Stat(); err == nil && info.Size() < maxSpool {
		_ = json.NewEncoder(spool).Encode(point{m.Name, value, labels, time.Now().UnixNano()})
	}
}

// Since records the time that has passed since start.
func (m *Metric) Since(start time.Time, labels ...string) {
	m.Record(time.Since(start).Milliseconds(), labels...)
}

const idPrefix, idBytes = "nav-pilot-", 6

// DeviceID returns a random name for this user on this machine.
func DeviceID() string {
	random := make([]byte, idBytes)
	_, _ = rand.Read(random) // It never fails.
	id := idPrefix + hex.EncodeToString(random)
	dir, err := config.Dir()
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		return id
	}
	path := filepath.Join(dir, "device-id")
	// Launches that start together must agree on the first one.
	lock := flock.New(path + ".lock")
	if storedID(path) == "" && lock.Lock() == nil {
		defer func() { _ = lock.Close() }()
		if storedID(path) == "" {
			_ = atomicfile.Write(path, []byte(id+"\n"))
		}
	}
	return cmp.Or(storedID(path), id)
}

// storedID returns "" for a file that holds anything else, which must not be sent.
func storedID(path string) string {
	content, _ := os.ReadFile(path)
	id := strings.TrimSpace(string(content))
	digits, found := strings.CutPrefix(id, idPrefix)
	if random, err := hex.DecodeString(digits); !found || err != nil || len(random) != idBytes {
		return ""
	}
	return id
}
