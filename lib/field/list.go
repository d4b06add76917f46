package field

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// List is a set of words. It costs nothing until it is first asked.
type List struct {
	Words string // in lower case, with one space between

	once  sync.Once
	table []uint64 // the words' hashes, by open addressing
}

const longestWord = 32

// hashOf folds letter case, that of Æ, Ø and Å too. It is never 0. The word is not empty.
func hashOf(word []byte) uint64 {
	size := len(word)
	var hash uint64
	mix := func(part uint64) {
		high, low := bits.Mul64(hash^(part|0x2020202020202020), 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	switch {
	case size >= 8:
		for rest := word; len(rest) > 8; rest = rest[8:] {
			mix(binary.LittleEndian.Uint64(rest))
		}
		mix(binary.LittleEndian.Uint64(word[size-8:]))
	case size >= 4:
		mix(uint64(binary.LittleEndian.Uint32(word)) | uint64(binary.LittleEndian.Uint32(word[size-4:]))<<32)
	default:
		mix(uint64(word[0]) | uint64(word[size/2])<<8 | uint64(word[size-1])<<16)
	}
	return (hash + uint64(size)<<1) | 1
}

// slot returns where a hash is in the table, or would be.
func (l *List) slot(hash uint64) *uint64 {
	for at := hash >> 40; ; at++ {
		if slot := &l.table[at&uint64(len(l.table)-1)]; *slot == hash || *slot == 0 {
			return slot
		}
	}
}

// The first lists share one block. A block of its own for each size would cost the hook a page fault or two a list.
var (
	shared    [4096]uint64
	sharedEnd atomic.Int64
)

func carve(size int) []uint64 {
	if end := int(sharedEnd.Add(int64(size))); end <= len(shared) {
		shared[end-size], shared[end-1] = 0, 0 // A page that is read before it is written faults twice.
		return shared[end-size : end]
	}
	return make([]uint64, size)
}

func (l *List) build() {
	size := 4
	for size < 2*(strings.Count(l.Words, " ")+1) {
		size *= 2
	}
	l.table = carve(size)
	for words := unsafe.Slice(unsafe.StringData(l.Words), len(l.Words)); len(words) > 0; {
		var word []byte
		word, words, _ = bytes.Cut(words, []byte(" "))
		hash := hashOf(word)
		*l.slot(hash) = hash
	}
}

// Has reports whether the word, in any letter case, is on the list.
func (l *List) Has(word []byte) bool {
	if len(word) == 0 || len(word) > longestWord {
		return false
	}
	l.once.Do(l.build)
	return *l.slot(hashOf(word)) != 0
}

// HasAny reports whether one of the [Words] of a name is on the list.
func (l *List) HasAny(name []byte) bool {
	for word := range Words(name) {
		if l.Has(word) {
			return true
		}
	}
	return false
}
