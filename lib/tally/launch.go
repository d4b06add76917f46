package tally

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"nav-pilot/lib/plural"
)

const (
	// keepFor is how long a file stays after a launch that never finished.
	keepFor = 30 * 24 * time.Hour

	// The agent can write to the file, so what is read from it is bounded and checked.
	maxFile  = 64 << 20
	maxKinds = 200
	maxName  = 40

	listedKinds = 6
)

// Launch is the launcher's end of the tally.
type Launch struct {
	// File is to be granted for writing, and named in [Env].
	File string

	// ToolsRan, if set, tells from the client's own records whether it has run a
	// tool since a time. It is asked only when no hook saw a result.
	ToolsRan func(since time.Time) bool

	// MasksShell says that every shell command should have run behind the redactor.
	MasksShell bool

	started time.Time
}

// Start makes an empty file for one launch, under the home folder.
func Start(home string) (*Launch, error) {
	dir := filepath.Join(home, ".local", "share", "nav-pilot", "tally")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("making the folder for the launch's counts: %w", err)
	}
	file, err := os.CreateTemp(dir, "launch-")
	if err != nil {
		return nil, fmt.Errorf("making the file for the launch's counts: %w", err)
	}
	return &Launch{File: file.Name(), started: time.Now()}, file.Close()
}

// Finish removes the file, and prints one line on what the filters did, if they
// saw anything. A warning follows if protection was not in place.
func (l *Launch) Finish(out io.Writer) Totals {
	_, lost := os.Stat(l.File)
	t := read(l.File)
	_ = os.Remove(l.File)
	sweep(filepath.Dir(l.File))
	if lost != nil {
		return Totals{}
	}
	if t.counts[checkedResult]+t.counts[Injection]+t.counts[Loop]+len(t.kinds) > 0 {
		fmt.Fprintf(out, "nav-pilot: %s; %s; %s\n",
			t.maskedByKind(), plural.Count(t.counts[Injection], "injection note"), plural.Count(t.counts[Loop], "loop warning"))
	}
	switch {
	case t.counts[checkedResult] == 0 && (t.counts[command] > 0 || l.ToolsRan != nil && l.ToolsRan(l.started)):
		fmt.Fprint(out, "nav-pilot: WARNING: TOOLS RAN, BUT THE HOOKS NEVER DID. Secrets in their results may have reached the model.\n"+
			"hint: look for a setting that switches hooks or plugins off, such as disableAllHooks, and run: nav-pilot hooks status\n")
	case l.MasksShell && t.counts[checkedShell] > 0 && t.counts[command] == 0:
		fmt.Fprint(out, "nav-pilot: WARNING: shell output was not masked at its source. "+
			"Secrets from background commands may have reached the model.\n"+
			"hint: leave bashEnv on in Copilot CLI, and see that nothing between nav-pilot and the client changes BASH_ENV\n")
	}
	return t
}

func sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// Totals is what was counted in a launch.
type Totals struct{ counts, kinds map[string]int }

// Of returns the count of one name.
func (t Totals) Of(name string) int { return t.counts[name] }

// Masked returns how many values were masked.
func (t Totals) Masked() (total int) {
	for _, count := range t.kinds {
		total += count
	}
	return total
}

func read(path string) Totals {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return Totals{}
	}
	defer func() { _ = file.Close() }()
	return sum(io.LimitReader(file, maxFile))
}

// sum passes over each line that no filter could have written.
func sum(in io.Reader) Totals {
	t := Totals{counts: map[string]int{}, kinds: map[string]int{}}
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxFile)
	for lines.Scan() {
		name, number, _ := strings.Cut(lines.Text(), " ")
		into := t.counts
		if kind, found := strings.CutPrefix(name, maskedPrefix); found {
			name, into = kind, t.kinds
		}
		count, err := strconv.ParseUint(number, 10, 31)
		if err == nil && count > 0 && isName(name) && (into[name] > 0 || len(into) < maxKinds) {
			into[name] += int(count)
		}
	}
	return t
}

func isName(word string) bool {
	return word != "" && len(word) <= maxName && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
}

// maskedByKind lists the kinds, the commonest first.
func (t Totals) maskedByKind() string {
	kinds := slices.SortedFunc(maps.Keys(t.kinds), func(a, b string) int { return cmp.Or(t.kinds[b]-t.kinds[a], cmp.Compare(a, b)) })
	var parts []string
	total, other := t.Masked(), 0
	for i, kind := range kinds {
		if i < listedKinds {
			parts = append(parts, fmt.Sprint(t.kinds[kind], " ", kind))
		} else {
			other += t.kinds[kind]
		}
	}
	if other > 0 {
		parts = append(parts, fmt.Sprint(other, " other"))
	}
	text := plural.Count(total, "value") + " masked"
	if total > 0 {
		text += " (" + strings.Join(parts, ", ") + ")"
	}
	return text
}
