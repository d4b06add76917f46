package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"time"
)

const (
	kib = 1 << 10
	mib = 1 << 20

	minRounds = 7
	patience  = 30 * time.Second
	pass      = "pass"
)

// row compares the time of one process with that of another, its base.
type row struct {
	name  string
	limit float64

	// plan makes the inputs, so rows that are not run cost nothing.
	plan func() (subject, base process, err error)
}

// process is a command line and what it is fed through a pipe.
type process struct {
	argv  []string
	input []byte

	// env is added to HOME and PATH.
	env []string

	// prepare, if set, runs before each start and is not timed.
	prepare func() error

	// check, if set, keeps a wrong answer from counting as a fast one.
	check func(output []byte) error

	// timesItself says that the process prints the time that counts, in nanoseconds.
	timesItself bool

	// peakLimit is the most memory allowed, in bytes.
	peakLimit int

	// measure, if set, takes the place of all the rest, for a subject that is no process of its own.
	measure func() (measurement, error)
}

func (w workspace) floor(input []byte) process {
	return process{argv: []string{w.path("floor")}, input: input}
}

// measurement holds median times, and memory in bytes.
type measurement struct {
	time, base      time.Duration
	peak, peakLimit int
}

func (m measurement) ratio() float64 { return float64(m.time) / float64(m.base) }

func (m measurement) verdict(limit float64) string {
	slow, large := m.ratio() > limit, m.peak > m.peakLimit
	switch {
	case slow && large:
		return "MISS: time, memory"
	case slow:
		return "MISS: time"
	case large:
		return "MISS: memory"
	}
	return pass
}

func (w workspace) measure(r row, budget time.Duration) (measurement, error) {
	subject, base, err := r.plan()
	if err != nil {
		return measurement{}, err
	}
	if subject.measure != nil {
		return subject.measure()
	}
	// One buffer with room to spare, so that collecting output costs every process the same.
	output := bytes.NewBuffer(make([]byte, 0, len(subject.input)+mib))
	pair := [2]process{subject, base}
	var times [2][]time.Duration
	for round, start := 0, time.Now(); round <= minRounds || time.Since(start) < budget; round++ {
		for turn := range pair {
			which := (round + turn) % len(pair) // They take turns to go first.
			took, err := w.time(pair[which], output)
			if err != nil {
				return measurement{}, err
			}
			if round > 0 { // The first round warms the caches.
				times[which] = append(times[which], took)
			}
		}
	}
	peak, err := w.peak(subject)
	return measurement{median(times[0]), median(times[1]), peak, subject.peakLimit}, err
}

// time runs the process once, from its start until it has exited and its output is read.
func (w workspace) time(p process, output *bytes.Buffer) (time.Duration, error) {
	if p.prepare != nil {
		if err := p.prepare(); err != nil {
			return 0, err
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	output.Reset()
	cmd := exec.CommandContext(ctx, p.argv[0], p.argv[1:]...)
	cmd.Dir, cmd.Env = string(w), []string{"HOME=" + string(w), "PATH=" + w.path(".local/bin") + ":" + os.Getenv("PATH")}
	cmd.Env = append(cmd.Env, w.noPackage()...)
	cmd.Env = append(cmd.Env, p.env...)
	cmd.Stdin, cmd.Stdout = bytes.NewReader(p.input), output
	start := time.Now()
	err := cmd.Run()
	took := time.Since(start)
	if err == nil && p.timesItself {
		return time.ParseDuration(output.String() + "ns")
	}
	if err == nil && p.check != nil {
		err = p.check(output.Bytes())
	}
	return took, err
}

func (w workspace) peak(p process) (int, error) {
	var output bytes.Buffer
	p.argv, p.check, p.timesItself = append([]string{w.path("peak")}, p.argv...), nil, false
	if _, err := w.time(p, &output); err != nil {
		return 0, fmt.Errorf("measuring memory: %w", err)
	}
	return strconv.Atoi(output.String())
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}
