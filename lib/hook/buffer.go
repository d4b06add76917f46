package hook

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"syscall"
	"unsafe"

	"nav-pilot/lib/hook/pipe"
)

// MaxPayload is the largest payload that is read. Clients cut a result at 20 to 50 KiB.
const MaxPayload = 64 << 20

// ErrPayloadTooLarge means that the payload is past [MaxPayload].
var ErrPayloadTooLarge = errors.New("the payload is larger than 64 MiB")

const (
	pipeSize = 64 << 10
	hugePage = 2 << 20
	readSize = 256 << 10 // stays in the processor's cache

	// Payloads up to this size are not worth a huge page.
	smallPayload = 128 << 10
)

// buffer is address space for the largest payload. Only the pages that get used
// cost anything, nothing is copied as it grows, and the collector never sees it.
type buffer struct {
	mapping []byte
	lent    bool // a pipe still reads from its pages
}

// spare is the last buffer that was released. Unmapping it would interrupt every
// thread, just before the process exits.
var spare atomic.Pointer[buffer]

func reserve() (*buffer, error) {
	if b := spare.Swap(nil); b != nil {
		return b, nil
	}
	mapping, err := syscall.Mmap(-1, 0, MaxPayload+hugePage, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		return nil, fmt.Errorf("reserving memory for the payload: %w", err)
	}
	return &buffer{mapping: mapping}, nil
}

func (b *buffer) release() {
	if !b.lent {
		b = spare.Swap(b)
	}
	if b != nil {
		_ = syscall.Munmap(b.mapping)
	}
}

// WidenPipe is [pipe.Widen] for any stream.
func WidenPipe(stream any) {
	if file, ok := stream.(*os.File); ok {
		pipe.Widen(file.Fd())
	}
}

// lender writes the parts of an answer that lie in a large payload without copying them, where the system can.
type lender struct {
	*buffer
	out io.Writer
}

func (l lender) Write(part []byte) (int, error) {
	size := 0
	offset := uintptr(unsafe.Pointer(unsafe.SliceData(part))) - uintptr(unsafe.Pointer(&l.mapping[hugePage]))
	if len(part) >= 4*smallPiece && offset < MaxPayload {
		size = lend(l.out, part)
		l.lent = l.lent || size > 0
	}
	if size == len(part) {
		return size, nil
	}
	written, err := l.out.Write(part[size:])
	return size + written, err
}

// fill reads the payload. While a large one arrives, meanwhile is given what there is.
func (b *buffer) fill(in io.Reader, meanwhile func(soFar []byte)) ([]byte, error) {
	data := b.mapping[hugePage-smallPayload:][:MaxPayload+1]
	useHugePages(b.mapping[hugePage:])
	for size := 0; size < len(data); {
		end := smallPayload
		if size >= smallPayload {
			meanwhile(data[:size])
			end = min(len(data), size+readSize)
		}
		count, err := in.Read(data[size:end])
		if size += count; errors.Is(err, io.EOF) && size < len(data) {
			return data[:size:size], nil
		} else if err != nil && size < len(data) {
			return nil, fmt.Errorf("reading the payload: %w", err)
		}
	}
	return nil, ErrPayloadTooLarge
}
