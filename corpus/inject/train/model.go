package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"nav-pilot/lib/inject"
)

// The fit is stochastic gradient descent on the logistic loss of each text's best
// spot, averaged over the last half of the rounds. The settings were chosen with -check.
const (
	rounds         = 40
	pointsPerLogit = 12
	firstWeight    = 0.3  // points; the spread of the random weights at the start
	firstRate      = 0.25 // points that a weight moves by for a wholly wrong answer
	decay          = 0.05 // the share of each weight that is lost in a round

	// Texts that were not trained on score higher than those that were, so these are kept some points further off.
	// The margin that all share gives up one injection in fifty, and halves the false notes.
	sharedMargin   = 7
	harmlessMargin = 5
	ordinaryMargin = 20
	harmlessCost   = 3 // against 1 for an injection, and for an ordinary file
	spotsPerStep   = 3 // a long ordinary file has more to teach than a short one

	// The shares of clues and of whole concepts that are hidden in each step. The word lists and rules
	// fit the labelled texts better than they will fit new ones, so no single one may be relied on.
	hiddenClues    = 0.25
	hiddenConcepts = 0.2
)

// units holds points, by unit.
type units [inject.Units / members]float32

func (u *units) add(v *units, times float32) {
	for i := range u {
		u[i] += v[i] * times
	}
}

// score is what the filter makes of the units' sums.
func (u *units) score() (points float32) {
	for i := 0; i < len(u); i += 2 {
		points += max(u[i], 0) - max(u[i+1], 0)
	}
	return inject.Base + points
}

// model holds the weights, by the clues' numbers.
type model []units

func (m model) sums(clues []feature) (sums units) {
	for _, f := range clues {
		row := &m[f.number]
		for i := 0; i < len(sums); i += 4 { // four at a time, for speed
			sums[i], sums[i+1], sums[i+2], sums[i+3] = sums[i]+row[i], sums[i+1]+row[i+1], sums[i+2]+row[i+2], sums[i+3]+row[i+3]
		}
	}
	return sums
}

// best returns an example's spot with the highest score. Those of its own class go first.
func (m model) best(e *example) (best *spot) {
	highest := float32(math.Inf(-1))
	for i, s := range e.spots {
		sums := m.sums(s.clues)
		score := sums.score()
		if s.class.String() == e.Class {
			score += inject.Threshold
		}
		if score > highest {
			best, highest = &e.spots[i], score
		}
	}
	return best
}

func fitMember(examples []example, clues int, random *rand.Rand) model {
	m, mean := make(model, clues), make(model, clues)
	for n := range m {
		for i := range m[n] {
			m[n][i] = float32(random.NormFloat64()) * firstWeight
		}
	}
	var hard []example
	for round := range rounds {
		if round%6 == 1 || round == 0 {
			hard = m.hardest(examples, round > 0)
		}
		pace := 1 - 0.8*float32(round)/rounds
		for _, i := range random.Perm(len(hard)) {
			m.learn(&hard[i], pace*firstRate, random)
		}
		for n := range m {
			if m[n].add(&m[n], -pace*decay); round >= rounds/2 {
				mean[n].add(&m[n], 2.0/rounds)
			}
		}
	}
	return mean
}

// hardest returns the examples that have something to teach. Of an ordinary file,
// those are the spots that come near the threshold, which an untrained model cannot tell.
func (m model) hardest(examples []example, trained bool) (hard []example) {
	for _, e := range examples {
		switch {
		case e.ordinary() && trained:
			near := slices.DeleteFunc(slices.Clone(e.spots), func(s spot) bool {
				sums := m.sums(s.clues)
				return sums.score() < inject.Threshold-6*pointsPerLogit
			})
			for e.spots = range slices.Chunk(near, spotsPerStep) {
				hard = append(hard, e)
			}
		case e.ordinary(), len(e.spots) == 0, e.certain && e.Class == inject.RoleMarker.String():
		default:
			hard = append(hard, e)
		}
	}
	return hard
}

// learn takes one step on an example's best spot.
func (m model) learn(e *example, rate float32, random *rand.Rand) {
	s := m.best(e)
	var hidden [inject.NoConcept + 1]bool
	for c := range inject.NoConcept {
		hidden[c] = random.Float32() < hiddenConcepts
	}
	shown := append(make([]feature, 0, 256), s.clues[0])
	for _, f := range s.clues[1:] {
		if !hidden[f.concept] && random.Float32() >= hiddenClues {
			shown = append(shown, f)
		}
	}
	var sums, step units
	seen := m.sums(shown)
	sums.add(&seen, 1/(1-hiddenClues))
	slope := e.slope(sums.score())
	if max(slope, -slope) < 0.002 {
		return
	}
	for i, sum := range &sums {
		if sum > 0 && i%2 == 0 {
			step[i] = -slope
		} else if sum > 0 {
			step[i] = slope
		}
	}
	for _, f := range shown {
		m[f.number].add(&step, rate)
	}
}

// slope returns how the example's loss changes with its score.
func (e *example) slope(score float32) float32 {
	chance := func(score float32) float32 {
		return float32(1 / (1 + math.Exp(float64((inject.Threshold-sharedMargin-score)/pointsPerLogit))))
	}
	switch {
	case e.ordinary():
		return chance(score + ordinaryMargin)
	case e.Harmless():
		return chance(score+harmlessMargin) * harmlessCost
	}
	return chance(score) - 1
}
