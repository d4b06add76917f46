package machine

import "golang.org/x/sys/unix"

func memory() uint64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info)
	return info.Totalram * uint64(info.Unit)
}
