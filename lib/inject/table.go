package inject

import (
	_ "embed"
	"math/bits"
)

// table is the word lists as a hash table, made ahead so that their size costs nothing at start.
// A slot has four bytes: a concept, and part of a word's hash. A word has a slot for each of its concepts.
//
//go:generate go test -run TableIsUpToDate -update
//go:embed table.bin
var table string

const (
	slotBits = 15
	slots    = 1 << slotBits
)

// Marks in a slot that are no concepts. As sets they are empty.
const (
	inPhrase concept = 254 + iota // the word is part of a phrase
	goesOn                        // a longer phrase begins like this
)

const hashFactor = 0x9e3779b97f4a7c15

func hashOf[T string | []byte](word T) uint64 { return hashOn(0, word) }

// hashOn extends the hash of a word's beginning by more of the word.
func hashOn[T string | []byte](hash uint64, word T) uint64 {
	for i := range len(word) {
		hash = (hash + uint64(word[i])) * hashFactor
	}
	return hash
}

// joinHash extends a phrase's hash, which is 0 while it is empty, by a word's.
func joinHash(phrase, word uint64) uint64 { return bits.RotateLeft64(phrase, 21) + word }

// slotFor returns the first slot to try for a hash, and what its slots hold above the concept.
func slotFor(hash uint64) (at uint64, check uint32) {
	return hash >> (64 - slotBits), uint32(hash)<<8 ^ uint32(hash>>24)<<8 | 1<<8
}

func uint32At(data string, at int) uint32 {
	b := data[at : at+4]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

// standing is how far the lexicon knows a word or phrase.
type standing uint8

const (
	known standing = 1 << iota
	continued
)

func (*lexicon) find(hash uint64) (is concepts, how standing) {
	for at, check := slotFor(hash); ; at = (at + 1) % slots {
		switch slot := uint32At(table, 4*int(at)); {
		case slot == 0:
			return is, how
		case slot^check == uint32(goesOn):
			how |= known | continued
		case slot^check < 1<<8:
			is, how = is.or(setOf(concept(slot))), how|known
		}
	}
}

func (l *lexicon) knows(word []byte) bool {
	_, how := l.find(hashOf(word))
	return how != 0
}
