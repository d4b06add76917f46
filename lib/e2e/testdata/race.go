// Under the race detector, the tests add this file to each binary that they build.

package main

import (
	"os"
	"syscall"
)

// raceOptions is set by the linker.
var raceOptions string

// The detector takes its options only from the environment at a process's start,
// and a sandbox or a client passes few variables on. So the binary starts again with them.
func init() {
	given := os.Getenv("GORACE")
	_ = os.Unsetenv("GORACE")
	if given != raceOptions {
		self, _ := os.Executable()
		panic(syscall.Exec(self, os.Args, append(os.Environ(), "GORACE="+raceOptions)))
	}
}
