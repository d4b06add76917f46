package action

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/printable"
)

// Outcome is what came of checking a risky command. The command ran in every case.
type Outcome string

// The outcomes.
const (
	Flagged         Outcome = "flagged"
	Passed          Outcome = "passed"
	SkippedTimeout  Outcome = "skipped_timeout"
	SkippedNoServer Outcome = "skipped_no_server"
	SkippedError    Outcome = "skipped_error"
)

// Outcomes returns them all.
func Outcomes() []Outcome {
	return []Outcome{Flagged, Passed, SkippedTimeout, SkippedNoServer, SkippedError}
}

// Entry is one line of the log. Its texts are masked.
type Entry struct {
	Time    time.Time `json:"time"`
	Outcome Outcome   `json:"outcome"`
	Kind    string    `json:"kind"`
	Command string    `json:"command"`
	Purpose string    `json:"purpose,omitempty"`

	// Concerns holds, for each question that was answered, the probability of its worrying answer.
	Concerns map[string]float64 `json:"concerns,omitempty"`

	Model  string `json:"model,omitempty"`
	Millis int64  `json:"ms"`
	Error  string `json:"error,omitempty"`
}

func (e Entry) String() string {
	lines := []string{fmt.Sprintf("%s  %-17s  %s", e.Time.Local().Format("2006-01-02 15:04"), e.Outcome, e.Command)}
	if e.Purpose != "" {
		lines = append(lines, "  purpose: "+e.Purpose)
	}
	var concerns []string
	for _, name := range slices.Sorted(maps.Keys(e.Concerns)) {
		concerns = append(concerns, fmt.Sprintf("%s %.0f%%", strings.ReplaceAll(name, "_", " "), e.Concerns[name]*100))
	}
	if detail := cmp.Or(e.Error, strings.Join(concerns, ", ")); detail != "" {
		lines = append(lines, "  "+detail)
	}
	for i, line := range lines {
		lines[i] = printable.Text(strings.ReplaceAll(line, "\n", " ⏎ "))
	}
	return strings.Join(lines, "\n")
}

// A full log becomes the older of two files.
const (
	maxLogSize  = 1 << 20
	olderSuffix = ".1"
)

// LogPath returns where the log is kept. That is outside ~/.nav-pilot, which the sandbox hides from the hooks.
func LogPath() (string, error) {
	home, err := config.Home()
	if err != nil {
		return "", err
	}
	return filepath.Join(home, ".local", "share", "nav-pilot", "actions", "log.jsonl"), nil
}

// appendLog makes one write, so that the lines of parallel calls do not mix.
func appendLog(path string, entry Entry) error {
	line, err := json.Marshal(entry)
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Size() > maxLogSize {
		_ = os.Rename(path, path+olderSuffix) // At worst the log grows on.
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}

// ReadLog returns the entries, oldest first. It passes over a line that a crash left unfinished.
func ReadLog(path string) ([]Entry, error) {
	entries := []Entry{}
	for _, name := range []string{path + olderSuffix, path} {
		data, err := os.ReadFile(name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, hint.With(err, "make it readable, or remove it")
		}
		for line := range bytes.Lines(data) {
			var entry Entry
			if json.Unmarshal(line, &entry) == nil && entry.Outcome != "" {
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}
