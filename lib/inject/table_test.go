package inject

import (
	"cmp"
	"encoding/binary"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

var update = flag.Bool("update", false, "write table.bin and rules.bin")

type tableMaker struct {
	slots [slots]uint32
	used  int
}

func (m *tableMaker) put(hash uint64, c concept) {
	at, check := slotFor(hash)
	for ; m.slots[at] != 0; at = (at + 1) % slots {
		if m.slots[at] == check|uint32(c) {
			return
		}
	}
	m.slots[at] = check | uint32(c)
	if m.used++; m.used > slots/2 {
		panic("the table is half full; raise slotBits")
	}
}

func (m *tableMaker) enter(phrase string, c concept) {
	var hash uint64
	for word := range strings.SplitSeq(phrase, "_") {
		if hash != 0 {
			m.put(hash, goesOn)
			m.put(hashOf(word), inPhrase)
		}
		hash = joinHash(hash, hashOf(word))
	}
	m.put(hash, c)
}

func TestTableIsUpToDate(t *testing.T) {
	var m tableMaker
	for c, list := range allLists() {
		m.put(^hashOf(list.name), concept(c))
		for phrase := range strings.FieldsSeq(list.words) {
			m.enter(phrase, concept(c))
		}
	}
	words, _ := binary.Append(nil, binary.LittleEndian, m.slots[:]) // Numbers cannot fail.
	if isCurrent(t, "table.bin", table, words) {
		table = string(words) // The rules may name a new concept.
		rules := compileRules(slices.Concat(orderCues[:], covertCues[:]))
		isCurrent(t, "rules.bin", compiledRules, unsafe.Slice((*byte)(unsafe.Pointer(rules)), unsafe.Sizeof(*rules)))
	}
}

func isCurrent(t *testing.T, file, embedded string, want []byte) bool {
	if *update {
		if err := os.WriteFile(file, want, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(want) != embedded {
		t.Errorf("%s is out of date; run go generate ./lib/inject", file)
	}
	return !t.Failed()
}

func compileRules(cues []cue) *ruleSet {
	r, names, n, end := new(ruleSet), new(lexicon), 0, uint16(0)
	for _, cue := range cues {
		r.cues = r.cues.or(names.named(cue.name))
		for _, rule := range cue.rules {
			p := &r.patterns[n]
			p.cue, p.first = names.named(cue.name).one(), end
			for source := range strings.FieldsSeq(rule.pattern) {
				if source[0] == '~' {
					r.terms[end].gap = source[1] - '0'
				} else {
					r.terms[end].compile(source, names)
					end++
				}
			}
			p.end = end
			needed := byRarity(r.terms[p.first:end])
			for key := range len(keys{}) {
				for c := range needed[key%len(needed)].all() {
					r.keyed[c][key][n/64] |= 1 << (n % 64)
				}
			}
			n++
		}
	}
	return r
}

func (t *term) compile(source string, names *lexicon) {
	t.optional = strings.Contains(source, "?")
	source, none, _ := strings.Cut(strings.ReplaceAll(source, "?", ""), "!")
	anyOf, also, _ := strings.Cut(source, "&")
	t.any, t.also, t.none = names.named(anyOf), names.named(cmp.Or(also, anyOf)), names.named(strings.ReplaceAll(none, "!", "|"))
}

// byRarity returns the concepts of each term that must fit, the rarest first. Small words have the lowest numbers, then verbs and topics.
func byRarity(terms []term) (needed []concepts) {
	for i := range terms {
		if t := &terms[i]; !t.optional {
			needed = append(needed, t.any)
		}
	}
	rank := func(set concepts) int {
		if lowest := int(set.one()); lowest < firstMark || lowest >= firstMark+len(marks) {
			return lowest
		}
		return 0
	}
	slices.SortStableFunc(needed, func(a, b concepts) int { return rank(b) - rank(a) })
	return needed
}
