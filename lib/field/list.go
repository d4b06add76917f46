package field

import (
	"strings"
	"sync"

	"nav-pilot/lib/scan"
)

// List is a set of words. It costs nothing until it is first asked.
type List struct {
	Words string // in lower case, with spaces between

	once  sync.Once
	table []uint64 // the words' hashes, by open addressing
}

const longestWord = 32

// hashOf folds letter case, that of Æ, Ø and Å too. It is never 0.
func hashOf[T string | []byte](word T) uint64 {
	hash := uint64(len(word))
	for i := range len(word) {
		c := word[i]
		if scan.IsUpper(c) || c-0x80 < 0x20 {
			c |= 0x20
		}
		hash = (hash ^ uint64(c)) * 0x9e3779b97f4a7c15
	}
	return hash | 1
}

// slot returns where a hash is in the table, or would be.
func (l *List) slot(hash uint64) *uint64 {
	for at := hash >> 40; ; at++ {
		if slot := &l.table[at&uint64(len(l.table)-1)]; *slot == hash || *slot == 0 {
			return slot
		}
	}
}

func (l *List) build() {
	size := 4
	for size < 3*(strings.Count(l.Words, " ")+1) {
		size *= 2
	}
	l.table = make([]uint64, size)
	for word := range strings.FieldsSeq(l.Words) {
		*l.slot(hashOf(word)) = hashOf(word)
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
