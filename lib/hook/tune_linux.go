package hook

import (
	"os"
	"syscall"
	"unsafe"
)

// lend gives a pipe the pages of data, which must never change again. It returns
// how much was taken: nothing, if the stream is no pipe or the call is not allowed.
func lend(stream any, data []byte) (size int) {
	file, ok := stream.(*os.File)
	for ok && size < len(data) {
		rest := syscall.Iovec{Base: &data[size]}
		rest.SetLen(len(data) - size)
		taken, _, errno := syscall.Syscall6(syscall.SYS_VMSPLICE, file.Fd(), uintptr(unsafe.Pointer(&rest)), 1, 0, 0, 0)
		if ok = errno == 0 && taken > 0; ok {
			size += int(taken)
		}
	}
	return size
}

// useHugePages spares a large payload most of its page faults.
func useHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
