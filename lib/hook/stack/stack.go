// Package stack gives the main goroutine, at the very start, all the stack that a hook needs.
//
// Go doubles a stack when it is full, and each time reads the binary's tables for
// every function on it. Those pages cost a hook a twentieth of its time. This
// package imports nothing, so it is set up while the stack is nearly empty.
package stack

func init() { grow(false) } //nolint:gochecknoinits // It must come before the imported packages set themselves up.

// grow needs room for its frame, although it never uses it.
//
//go:noinline
func grow(use bool) {
	if use {
		var frame [20 << 10]byte
		keep(frame[:])
	}
}

//go:noinline
func keep([]byte) {}
