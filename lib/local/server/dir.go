// Package server starts, watches and stops the managed model server.
//
// The server is two processes in one group: a nav-pilot that runs the gateway
// ([Dir.Serve]), and its child, mlx-lm. Both hold the lock that package vitals goes by.
package server

import (
	"encoding/json"
	"os"
	"path/filepath"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/local/gateway"
	"nav-pilot/lib/local/vitals"
)

// Dir is the folder with the server's files.
type Dir string

const (
	logFile    = "server.log"
	usageFile  = "usage.json"
	socketFile = "mlx.sock"
	changeLock = "change.lock" // held while a server is started or stopped
)

func (d Dir) path(name string) string { return filepath.Join(string(d), name) }

// Files returns all that a server may leave behind.
func (d Dir) Files() (paths []string) {
	for _, name := range []string{vitals.RecordFile, logFile, usageFile, socketFile, vitals.LifeLock, changeLock} {
		paths = append(paths, d.path(name))
	}
	return paths
}

// Read returns the server's state without contacting it.
func (d Dir) Read() vitals.Record { return vitals.Read(string(d)) }

func (d Dir) locked() bool { return vitals.Locked(string(d)) }

func (d Dir) save(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.Write(d.path(name), append(data, '\n'))
}

func (d Dir) savedUsage() (usage gateway.Usage) {
	data, _ := os.ReadFile(d.path(usageFile))
	_ = json.Unmarshal(data, &usage) // Damaged counts start again from zero.
	return usage
}
