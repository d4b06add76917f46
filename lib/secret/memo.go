package secret

import (
	"encoding/binary"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// nameMemo remembers verdicts of [nameAt]: a log has the same few names on every line.
type nameMemo struct {
	asked   int
	entries *[1 << memoBits]memoEntry
}

type memoEntry struct {
	key     memoKey
	verdict name // with places counted from the key's text
}

// memoKey is all that a verdict depends on.
type memoKey struct {
	text            [longestKey]byte
	size, hit, rule uint8
}

const (
	spread     = 0x9e3779b97f4a7c15
	longestKey = 44
	memoBits   = 7
	memoFrom   = 256 // Until so many names have come, the memo's pages cost more than they save.
)

// nameAt is [nameAt], for a name that ends at text[end].
func (m *nameMemo) nameAt(text []byte, hit scan.Hit, end, rule int) name {
	if m.asked++; m.asked < memoFrom {
		return nameAt(text, hit, rule)
	}
	// The word before a name counts too, and two bytes on each side tell where a name ends.
	from := field.NameStart(text, hit.Start)
	if scan.At(text, from-1) == ' ' {
		from = field.NameStart(text, from-1)
	}
	from, end = max(from-2, 0), min(scan.Skip(text[:min(len(text), end+longestKey)], end, scan.InName)+2, len(text))
	key := memoKey{size: uint8(end - from), hit: uint8(hit.Start - from), rule: uint8(rule)}
	if copy(key.text[:], text[from:end]) < end-from {
		return nameAt(text, hit, rule)
	} else if m.entries == nil {
		m.entries = new([1 << memoBits]memoEntry)
		clear(m.entries[:]) // A page that is read before it is written faults twice.
	}
	ends := binary.LittleEndian.Uint64(key.text[:])*spread + binary.LittleEndian.Uint64(key.text[max(int(key.size)-10, 0):])
	entry := &m.entries[(ends+uint64(key.size)<<8+uint64(key.hit))*spread>>(64-memoBits)]
	if entry.key != key {
		*entry = memoEntry{key, nameAt(text[from:end], scan.Hit{Start: hit.Start - from, End: hit.End - from}, rule)}
	}
	n := entry.verdict
	n.start, n.end = n.start+from, n.end+from
	return n
}
