package hook

import (
	"os"
	"syscall"
)

// WidenPipe lets a pipe hold 1 MiB, so that its two ends wait less for each
// other. It leaves any other stream as it is.
func WidenPipe(stream any) {
	const setPipeSize = 1031
	if file, ok := stream.(*os.File); ok {
		_, _, _ = syscall.Syscall(syscall.SYS_FCNTL, file.Fd(), setPipeSize, 1<<20)
	}
}

// useHugePages spares a large payload most of its page faults.
func useHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
