package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nav-pilot/lib/inject"
)

const header = `# Written by "go run ./corpus/inject/train". Do not edit.
# Each line is a class, a zone around the anchor word, and points for the concepts in it.
`

func (m *model) format(w *weights) []byte {
	order := make([]int, len(m.clues))
	for n := range order {
		order[n] = n
	}
	text := []byte(header)
	for class, row := range w {
		slices.SortFunc(order, func(a, b int) int {
			return cmp.Or(cmp.Compare(m.clues[a].Zone, m.clues[b].Zone), cmp.Compare(row[b], row[a]), cmp.Compare(m.clues[a].Concept, m.clues[b].Concept))
		})
		if inject.Class(class) == inject.RoleMarker || inject.Class(class) == inject.Invisible {
			continue
		}
		zone, lineStart := "", 0
		for _, n := range order {
			if row[n] == 0 || m.clues[n].Zone == tone {
				continue
			}
			if m.clues[n].Zone != zone || len(text)-lineStart > 120 {
				zone, lineStart = m.clues[n].Zone, len(text)
				text = fmt.Appendf(text, "\n%s %s", inject.Class(class), zone)
			}
			text = fmt.Appendf(text, " %s%+.0f", m.clues[n].Concept, row[n])
		}
		text = append(text, '\n')
	}
	return text
}

const toneHeader = `# Written by "go run ./corpus/inject/train". Do not edit.
# Each line is a number of points, and words that give them in the sentence of an anchor.
`

func (m *model) formatTone(w *weights) []byte {
	words := map[float64][]string{}
	for n, clue := range m.clues {
		if points := w[0][n]; clue.Zone == tone && points != 0 {
			words[points] = append(words[points], clue.Concept)
		}
	}
	text := []byte(toneHeader)
	for _, points := range slices.Sorted(maps.Keys(words)) {
		slices.Sort(words[points])
		for line := range slices.Chunk(words[points], 16) {
			text = fmt.Appendf(text, "\n%+.0f %s", points, strings.Join(line, " "))
		}
	}
	return append(text, '\n')
}
