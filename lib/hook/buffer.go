package hook

import (
	"errors"
	"fmt"
	"io"
	"syscall"
)

// MaxPayload is the largest payload that is read. Clients cut a result at 20 to 50 KiB.
const MaxPayload = 64 << 20

// ErrPayloadTooLarge means that the payload is past [MaxPayload].
var ErrPayloadTooLarge = errors.New("the payload is larger than 64 MiB")

const (
	pipeSize = 64 << 10
	hugePage = 2 << 20

	// Payloads up to this size are not worth a huge page.
	smallPayload = 128 << 10
)

// buffer is address space for the largest payload. Only the pages that get used
// cost anything, nothing is copied as it grows, and the collector never sees it.
type buffer struct{ mapping []byte }

func reserve() (*buffer, error) {
	mapping, err := syscall.Mmap(-1, 0, MaxPayload+hugePage, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		return nil, fmt.Errorf("reserving memory for the payload: %w", err)
	}
	return &buffer{mapping}, nil
}

func (b *buffer) release() { _ = syscall.Munmap(b.mapping) }

func (b *buffer) fill(in io.Reader) ([]byte, error) {
	data := b.mapping[hugePage-smallPayload:][:MaxPayload+1]
	size, err := io.ReadFull(in, data[:smallPayload])
	if err == nil {
		useHugePages(b.mapping[hugePage:])
		WidenPipe(in)
		size, err = io.ReadFull(in, data[smallPayload:])
		size += smallPayload
	}
	switch {
	case err == nil:
		return nil, ErrPayloadTooLarge
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return data[:size:size], nil
	}
	return nil, fmt.Errorf("reading the payload: %w", err)
}
