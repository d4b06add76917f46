package redact

import "syscall"

// diesWithUs covers SIGKILL, which cannot be passed on.
func diesWithUs() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
