package machine

import "golang.org/x/sys/unix"

func memory() uint64 {
	bytes, _ := unix.SysctlUint64("hw.memsize")
	return bytes
}
