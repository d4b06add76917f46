// Bench times whole processes against the floor, and checks them against their limits.
//
//	go run ./corpus/bench [-time 1s] [-list] [WORD...]
//
// It runs the rows whose names have all the words, and exits 1 if any misses.
// Each subject is one file, with one entry in subjects.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var subjects = []func(workspace) []row{redactRows, injectRows, loopguardRows, streamRows, bridgeRows, hostileRows, commandRows, launchRows, mcpRows, gatewayRows, doctorRows, packageRows, decideRows}

// workspace is a scratch folder that holds the binaries and serves as their HOME.
type workspace string

func (w workspace) path(name string) string { return filepath.Join(string(w), name) }

func main() {
	budget := flag.Duration("time", time.Second, "how long to keep timing each row")
	list := flag.Bool("list", false, "print the rows' names and stop")
	flag.Parse()
	if err := run(flag.Args(), *budget, *list); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(words []string, budget time.Duration, list bool) error {
	dir, err := os.MkdirTemp("", "nav-pilot-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	w := workspace(dir)

	rows := w.rowsWith(words)
	if len(rows) == 0 {
		return errors.New("no row has all those words; -list prints the rows")
	}
	if list {
		for _, r := range rows {
			fmt.Println(r.name)
		}
		return nil
	}
	if err := w.build(); err != nil {
		return err
	}
	fmt.Printf(columns, "row", "ms", "base ms", "ratio", "limit", "MiB", "limit", "")
	missed := 0
	for _, r := range rows {
		if !report(r, w, budget) {
			missed++
		}
	}
	if missed > 0 {
		return fmt.Errorf("%d of %d rows missed", missed, len(rows))
	}
	return nil
}

func (w workspace) rowsWith(words []string) (rows []row) {
	for _, subject := range subjects {
		rows = append(rows, subject(w)...)
	}
	return slices.DeleteFunc(rows, func(r row) bool {
		own := strings.Fields(strings.ToLower(r.name))
		return slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(own, strings.ToLower(word)) })
	})
}

// build compiles the product and the floor with the flags of make build.
func (w workspace) build() error {
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", string(w),
		"nav-pilot/cmd/...", "nav-pilot/corpus/bench/floor", "nav-pilot/corpus/bench/peak")
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("building: %w", err)
	}
	return nil
}

const columns = "%-40s %8s %8s %6s %6s %6s %6s  %s\n"

// report measures and prints one row, and says whether it passed.
func report(r row, w workspace, budget time.Duration) bool {
	m, err := w.measure(r, budget)
	if err != nil {
		fmt.Printf("%-40s MISS: %v\n", r.name, err)
		return false
	}
	verdict := m.verdict(r.limit)
	millis := func(d time.Duration) string { return fmt.Sprintf("%.2f", d.Seconds()*1000) }
	mebibytes := func(n int) string { return fmt.Sprintf("%.1f", float64(n)/mib) }
	fmt.Printf(columns, r.name, millis(m.time), millis(m.base), fmt.Sprintf("%.2f", m.ratio()), fmt.Sprint(r.limit),
		mebibytes(m.peak), mebibytes(m.peakLimit), verdict)
	return verdict == pass
}
