// Package pipe widens standard input at the very start, so that a client can go on
// writing a large payload while the other packages set themselves up. It imports
// only syscall, and so comes before nearly all of them.
package pipe

import (
	"runtime"
	"syscall"
)

func init() { Widen(0) } //nolint:gochecknoinits // main would be too late.

// Widen lets a pipe hold 1 MiB, so that its two ends wait less for each other. It
// leaves any other file as it is. Only Linux lets a program size its pipes.
func Widen(fd uintptr) {
	const setPipeSize = 1031
	if runtime.GOOS == "linux" {
		_, _, _ = syscall.Syscall(syscall.SYS_FCNTL, fd, setPipeSize, 1<<20)
	}
}
