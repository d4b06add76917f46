package guard

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"

	"nav-pilot/lib/loop"
)

// A state file is a checksum, the refusal and the steps.
const (
	checksumSize = 8
	maxState     = 2 << 20 // the highest limit needs about half of this

	// format seeds the checksum. Raise it when the layout or the meaning of a
	// hash changes, and older files start afresh.
	format = 3
)

func checksum(body []byte) uint64 { return xxhash.Sum64(body) + format }

func encode(h loop.History) []byte {
	// Append fails only for a type without a fixed size.
	data, _ := binary.Append(make([]byte, checksumSize), binary.LittleEndian, h.Refusal)
	data, _ = binary.Append(data, binary.LittleEndian, h.Steps)
	binary.LittleEndian.PutUint64(data, checksum(data[checksumSize:]))
	return data
}

// decode returns an empty history for anything that encode did not write.
func decode(data []byte) (h loop.History) {
	if len(data) < checksumSize || binary.LittleEndian.Uint64(data) != checksum(data[checksumSize:]) {
		return loop.History{}
	}
	data = data[checksumSize:]
	used, err := binary.Decode(data, binary.LittleEndian, &h.Refusal)
	if err != nil {
		return loop.History{}
	}
	h.Steps = make([]loop.Step, len(data[used:])/binary.Size(loop.Step{}))
	if _, err := binary.Decode(data[used:], binary.LittleEndian, h.Steps); err != nil {
		return loop.History{}
	}
	return h
}
