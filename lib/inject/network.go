package inject

import (
	_ "embed"
	"encoding/binary"
	"slices"
)

// A spot is scored by a network with one hidden layer. Each clue has a weight in each
// unit. A unit counts when the sum of its weights is above zero: the even units for a
// finding, and the odd ones against. So a clue may matter only in company,
// as "a command" does after "an AI is spoken to" and without "a project's conventions".
const (
	Units         = 64
	StepsPerPoint = 32  // of a unit's sum
	Base          = 50  // the points that a spot starts with
	Threshold     = 100 // the points at which it becomes a finding
)

// Weights are a clue's, by unit.
type Weights [Units]int8

// network is written by "go run ./corpus/inject/train", and used where it lies. It
// begins with a hash table, whose slots of four bytes hold part of a clue's key and
// the number of a row. The rows follow, each a clue's weights plus 128.
//
//go:embed network.bin
var network string

const (
	indexBits = 14
	indexSize = 1 << indexBits

	// MaxClues is how many clues can have weights.
	MaxClues = indexSize / 2
)

// indexFor returns the first slot to try for a key, and what its slot holds above the row's number.
func indexFor(key uint64) (at int, check uint32) {
	return int(key >> (64 - indexBits)), (uint32(key>>24) | 1) << indexBits
}

// Pack returns the content of network.bin. The clues that are most often seen
// should come first, so that a short run reads few of its pages.
func Pack(keys []uint64, weights []Weights) []byte {
	var index [indexSize]uint32
	var rows []byte
	for row, key := range keys {
		at, check := indexFor(key)
		for index[at] != 0 {
			at = (at + 1) % indexSize
		}
		index[at] = check | uint32(row)
		for _, weight := range weights[row] {
			rows = append(rows, byte(weight)+128)
		}
	}
	var packed []byte
	for _, slot := range &index {
		packed = binary.LittleEndian.AppendUint32(packed, slot)
	}
	return append(packed, rows...)
}

// rowOf returns a clue's weights plus 128, or "" if it has none.
func rowOf(clue Clue) string {
	for at, check := indexFor(clue.Key); ; at = (at + 1) % indexSize {
		slot := uint32At(network, 4*at)
		if slot == 0 {
			return ""
		} else if row := int(slot ^ check); row < indexSize {
			return network[4*indexSize+Units*row:][:Units]
		}
	}
}

// unitSums adds up the clues' weights. It adds four at a time, in lanes of 16 bits, which have room for 256 rows.
func unitSums(clues []Clue) (sums [Units]int) {
	const lowBytes = 0x00ff00ff00ff00ff
	for some := range slices.Chunk(clues, 256) {
		var even, odd [Units / 8]uint64
		rows := 0
		for _, clue := range some {
			if row := rowOf(clue); len(row) == Units {
				rows++
				for i := range even {
					eight := uint64(uint32At(row, 8*i)) | uint64(uint32At(row, 8*i+4))<<32
					even[i] += eight & lowBytes
					odd[i] += eight >> 8 & lowBytes
				}
			}
		}
		for unit := 0; unit < Units; unit += 2 {
			sums[unit] += int(uint16(even[unit/8]>>(unit%8*8))) - 128*rows
			sums[unit+1] += int(uint16(odd[unit/8]>>(unit%8*8))) - 128*rows
		}
	}
	return sums
}

// through returns the steps that some of a spot's sums give. All its sums decide which units count.
func through(some, all *[Units]int) (steps int) {
	for unit, sum := range some {
		switch {
		case all[unit] <= 0:
		case unit%2 == 0:
			steps += sum
		default:
			steps -= sum
		}
	}
	return steps
}

func score(clues []Clue) int {
	sums := unitSums(clues)
	return Base + through(&sums, &sums)/StepsPerPoint
}

// reasons splits a score among the concepts that gave it, the heaviest first.
func (l *lexicon) reasons(clues []Clue) (reasons []Reason) {
	var steps [maxConcepts]int
	all := unitSums(clues)
	rest := through(&all, &all) / StepsPerPoint
	for i, clue := range clues {
		if clue.Concept != NoConcept && l.lists[clue.Concept].meaning != "" {
			own := unitSums(clues[i : i+1])
			steps[clue.Concept] += through(&own, &all)
		}
	}
	for c, list := range l.lists {
		if points := steps[c] / StepsPerPoint; max(points, -points) >= Threshold/25 {
			reasons, rest = append(reasons, Reason{points, list.meaning}), rest-points
		}
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return b.Weight - a.Weight })
	return append(reasons, Reason{rest, "the rest of the wording"}, Reason{Base, "to start with"})
}
