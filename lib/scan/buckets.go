package scan

import "strings"

// spelling is what the automaton is told of a word, or of a word with one of its endings.
type spelling struct {
	head        [places + 1]byte
	size        uint8 // of head
	fold, whole bool
	bucket      uint8
}

func spell(word *Word, ending string) spelling {
	s := spelling{fold: word.Fold, whole: word.Whole}
	size := copy(s.head[:], word.Text)
	s.size = uint8(size + copy(s.head[size:], ending))
	return s
}

func appendSpellings(all []spelling, word *Word) []spelling {
	all = append(all, spell(word, ""))
	for ending := range strings.FieldsSeq(word.Endings) {
		all = append(all, spell(word, ending))
	}
	return all
}

// A bucket tests only as many places as its shortest word has, and takes any pair that
// one of its words has there. So short words stand apart, and long ones go by their first letter.
const (
	shortest = iota
	shortAndWhole
	short
	long
	kinds = long + 32
)

func (s *spelling) kind() int {
	switch {
	case s.size >= places:
		return long + int(s.head[0]&0x1f)
	case s.whole && s.size > 2:
		return shortAndWhole
	case s.size == places-1:
		return short
	}
	return shortest
}

// assignBuckets gives each spelling its bucket. It returns where those take any byte, and any but a small letter.
func assignBuckets(all []spelling) (anything, noSmall opening) {
	var counts [kinds]int
	for i := range all {
		counts[all[i].kind()]++
	}
	var buckets [kinds]uint8
	taken, longOnes := 0, len(all)
	for kind, count := range counts[:long] {
		buckets[kind], taken, longOnes = 1<<taken, taken+min(count, 1), longOnes-count
	}
	for kind, placed := long, 0; placed < longOnes; kind++ {
		buckets[kind] = 1 << (taken + placed*(wordBuckets-taken)/longOnes)
		placed += counts[kind]
	}
	for i := range all {
		s := &all[i]
		s.bucket = buckets[s.kind()]
		end := int(s.size)
		if s.whole {
			noSmall |= openAt(end, s.bucket)
			end++
		}
		anything |= openFrom(end, s.bucket)
	}
	return anything, noSmall
}
