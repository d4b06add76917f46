package main

import (
	"math"
	"math/rand/v2"

	"nav-pilot/lib/inject"
)

const members = 4

// ensemble is models that were fitted apart, and so err in different places. Its
// score is their mean. Side by side, their units are the filter's network.
type ensemble [members]model

func fit(examples []example, clues int) (all ensemble) {
	for i := range all {
		all[i] = fitMember(examples, clues, rand.New(rand.NewPCG(uint64(i), 1)))
	}
	return all
}

// best returns the highest score among the spots.
func (all ensemble) best(spots []spot) float32 {
	best := float32(math.Inf(-1))
	for _, s := range spots {
		var mean float32
		for _, m := range all {
			sums := m.sums(s.clues)
			mean += sums.score() / members
		}
		best = max(best, mean)
	}
	return best
}

func (all ensemble) pack(clues []clue) []byte {
	keys, weights := make([]uint64, len(clues)), make([]inject.Weights, len(clues))
	for n := range clues {
		keys[n] = clues[n].Key
		for unit := range weights[n] {
			points := all[unit/len(units{})][n][unit%len(units{})]
			weights[n][unit] = int8(max(math.MinInt8, min(math.Round(float64(points*inject.StepsPerPoint/members)), math.MaxInt8)))
		}
	}
	return inject.Pack(keys, weights)
}
