//go:build !linux

package redact

import "syscall"

// diesWithUs has no means here. After a SIGKILL, the program ends at its next write.
func diesWithUs() *syscall.SysProcAttr { return nil }
