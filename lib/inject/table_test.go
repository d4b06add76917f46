package inject

import (
	"encoding/binary"
	"flag"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write table.bin")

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
	want, err := binary.Append(nil, binary.LittleEndian, m.slots[:])
	if err == nil && *update {
		err = os.WriteFile("table.bin", want, 0o644)
	} else if string(want) != table {
		t.Error("table.bin is out of date; run go generate ./lib/inject")
	}
	if err != nil {
		t.Fatal(err)
	}
}
