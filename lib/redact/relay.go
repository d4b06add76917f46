package redact

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// largestPipe bounds what a program can have left in its pipe when it exits.
const largestPipe = 1 << 20

// unfinishedLine is how long a line without its end waits. Nobody is there to
// answer a prompt, and what follows may be the other half of a secret.
const unfinishedLine = 2 * time.Second

// relay masks one of a [Command]'s pipes into one output.
type relay struct {
	Command
	source, out *os.File
	stream      *Stream // nil until there is something to mask
	chunk       [64 << 10]byte
	lastRead    int
}

func (r *relay) Write(masked []byte) (int, error) {
	if r.BeforeWrite != nil {
		r.BeforeWrite()
	}
	return r.out.Write(masked)
}

func (r *relay) mask(size int) error {
	if r.stream == nil {
		r.stream = New(r.Options).NewStream(r)
	}
	r.lastRead = size
	_, err := r.stream.Write(r.chunk[:size])
	return err
}

func (r *relay) holding() bool { return r.stream != nil && r.stream.sent < len(r.stream.buffer) }

func (r *relay) flush() error {
	if !r.holding() {
		return nil
	}
	return r.stream.Flush()
}

// flushTime returns when what is held goes out if nothing follows, or zero for never.
func (r *relay) flushTime() time.Time {
	const block = 1024
	switch {
	case !r.holding():
		return time.Time{}
	case bytes.HasSuffix(r.stream.buffer, []byte("\n")):
		return time.Now().Add(MaxSilence)
	case r.lastRead%block == 0:
		// A full buffer was written out, and the rest of the line waits for the next.
		return time.Time{}
	}
	return time.Now().Add(unfinishedLine)
}

// run masks until the pipe ends or is handed over. Whoever closes exited must then interrupt the read.
func (r *relay) run(exited <-chan struct{}) error {
	for {
		// In this order, the interruption cannot be overwritten unseen.
		_ = r.source.SetReadDeadline(r.flushTime())
		if isClosed(exited) {
			return r.drain()
		}
		size, err := r.source.Read(r.chunk[:])
		switch {
		case err == nil:
			err = r.mask(size)
		case !errors.Is(err, os.ErrDeadlineExceeded):
			return r.flush()
		case isClosed(exited):
			return r.drain()
		default:
			err = r.flush()
		}
		if err != nil {
			return err
		}
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// drain passes on what the exited program left in the pipe. If a daemon holds the
// pipe too, a held line waits for its usual silence. A daemon that gives none is
// handed over in mid-line, since a flush there could cut a secret in two.
func (r *relay) drain() error {
	heard := time.Now()
	var waited time.Duration // masking aside, which is slow on a busy machine
	for total := 0; ; {
		size, err := syscall.Read(descriptor(r.source), r.chunk[:]) // It does not block.
		switch empty := errors.Is(err, syscall.EAGAIN); {
		case size > 0:
			if err := r.mask(size); err != nil {
				return err
			}
			if total, heard = total+size, time.Now(); total > largestPipe {
				return r.handOver()
			}
		case errors.Is(err, syscall.EINTR):
		case !empty:
			return r.flush()
		case time.Since(heard) > MaxSilence:
			return errors.Join(r.flush(), r.handOver())
		case !r.holding() || waited > 2*MaxSilence:
			return r.handOver()
		default:
			start := time.Now()
			time.Sleep(2 * time.Millisecond)
			waited += time.Since(start)
		}
	}
}

// descriptor is file.Fd, without the risk that it makes the file block.
func descriptor(file *os.File) (fd int) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(held uintptr) { fd = int(held) })
	}
	return fd
}

// handOver starts the heir with the pipe as descriptor 3, and tells it on stdin
// where the stream stands. Its own session spares it the signals that end the call.
func (r *relay) handOver() error {
	var state Stream
	if r.stream != nil {
		state = *r.stream
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	heir := exec.Command(self, r.Heir...)
	heir.Stdout, heir.ExtraFiles, heir.SysProcAttr = r.out, []*os.File{r.source}, &syscall.SysProcAttr{Setsid: true}
	stdin, err := heir.StdinPipe()
	if err == nil {
		err = heir.Start()
	}
	if err == nil {
		_, err = fmt.Fprintf(stdin, "%d %d\n%s", state.sent, state.resume, state.buffer)
		err = errors.Join(err, stdin.Close())
	}
	if err != nil {
		return fmt.Errorf("the output of a process that is still running is cut off: %w", err)
	}
	return nil
}

// TakeOver masks a daemon's output into stdout, from where [Command.Run] left off.
func (c Command) TakeOver() error {
	const pipe = 3
	r := &relay{Command: c, out: os.Stdout}
	s := New(c.Options).NewStream(r)
	state, err := io.ReadAll(os.Stdin)
	position, buffer, _ := bytes.Cut(state, []byte("\n"))
	if err == nil {
		_, err = fmt.Sscan(string(position), &s.sent, &s.resume)
	}
	if err != nil || min(s.sent, s.resume) < 0 || max(s.sent, s.resume) > len(buffer) || syscall.SetNonblock(pipe, true) != nil {
		return errors.New("there is nothing to take over")
	}
	s.buffer, r.stream, r.source = buffer, s, os.NewFile(pipe, "pipe")
	return r.run(nil)
}
