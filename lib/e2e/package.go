package e2e

import "testing"

// NoPackage returns the variables that keep a launch off the network: its default
// package is an empty folder, and git may fetch only from the disk.
func NoPackage(t testing.TB) []string {
	return []string{"NAV_PILOT_DEFAULT_SOURCE=" + t.TempDir(), "GIT_ALLOW_PROTOCOL=file"}
}
