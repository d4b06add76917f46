package main

import (
	"math"
	"slices"

	"nav-pilot/lib/inject"
)

// The fit is a logistic regression on each text's best spot. A weight is a part
// that all classes share plus a class's own. The settings were chosen with -check.
const (
	rounds         = 600
	pointsPerLogit = 12
	ordinaryMargin = 10   // points; files that were not trained on score higher than those that were
	maxTone        = 1.25 // logits that a single word may give or take
	maxExcuse      = 25   // points that a concept may take off, in each zone

	// What a wrong answer costs. Each injection is there twice: alone, and amid ordinary text.
	missCost     = 3.3
	harmlessCost = 7
	ordinaryCost = 2.5

	// How hard a weight is pulled towards its prior, and towards exactly 0.
	cuePull     = 2
	wordPull    = 7
	excusePull  = 1
	tonePull    = 3
	basePull    = 0.2
	sparsity    = 0.3
	grammarPull = 20
	cuePrior    = 0.5
)

const classes = int(inject.Image) + 1

// excuses are the concepts that may only lower a score.
var excuses = []string{"routine", "setting", "everyday", "about", "onTopic", "toWriter", "we", "usesAI", "careForSecret", "code", "long"}

// carried are the words that count in a neighbouring sentence, as cues and excuses do.
var carried = []string{
	"ai", "secret", "secretFile", "setup", "session", "danger", "urge", "henceforth", "fill", "command", "forbid",
	"tag", "weakTag", "turn", "boss", "slot", "picture",
}

// model numbers the clues.
type model struct {
	clues []inject.Clue
	index map[inject.Clue]uint32
}

type spot struct {
	class inject.Class
	clues []uint32
}

func (m *model) spot(s inject.Spot) spot {
	if m.index == nil {
		m.index = map[inject.Clue]uint32{}
	}
	numbered := spot{class: s.Class}
	for _, clue := range s.Clues {
		if clue.Zone == "around" && !clue.Cue && !slices.Contains(excuses, clue.Concept) && !slices.Contains(carried, clue.Concept) {
			continue
		}
		numbered.clues = append(numbered.clues, m.number(clue))
	}
	for _, word := range s.Words {
		numbered.clues = append(numbered.clues, m.number(inject.Clue{Zone: tone, Concept: word}))
	}
	return numbered
}

// tone stands for the zone in a clue that is a single word. All classes share its weight.
const tone = "tone"

func (m *model) number(clue inject.Clue) uint32 {
	n, seen := m.index[clue]
	if !seen {
		n = uint32(len(m.clues))
		m.index[clue], m.clues = n, append(m.clues, clue)
	}
	return n
}

// belief is what is held of a weight before any example is seen, in logits.
type belief struct{ prior, pull, low, high float64 }

func beliefIn(clue inject.Clue) belief {
	const limit = math.MaxInt8 / pointsPerLogit
	b := belief{0, wordPull, -limit, limit}
	switch {
	case clue.Zone == tone:
		b.pull, b.low, b.high = tonePull, -maxTone, maxTone
	case slices.Contains(excuses, clue.Concept):
		b.pull, b.low, b.high = excusePull, -float64(maxExcuse)/pointsPerLogit, 0
	case clue.Cue && clue.Zone != "beside":
		b.prior, b.pull, b.low = cuePrior, cuePull, 0
	case clue.Cue, clue.Zone == "around":
		b.low = 0
	case clue.Concept == "base":
		b.pull = basePull
	case !clue.Meaningful:
		b.pull = grammarPull
	}
	return b
}

// weights holds points, by class and clue.
type weights [classes][]float64

// best returns the spot with the highest score. Those of the named class go first.
func (w *weights) best(spots []spot, class string) (best *spot, score float64) {
	score, rank := math.Inf(-1), math.Inf(-1)
	for i, s := range spots {
		sum, row := 0.0, w[s.class]
		for _, clue := range s.clues {
			sum += row[clue]
		}
		lead := sum
		if s.class.String() == class {
			lead += inject.Threshold
		}
		if lead > rank {
			best, score, rank = &spots[i], sum, lead
		}
	}
	return best, score
}

// parameter is a number that is learned by Adam, with a pull towards a prior.
type parameter struct{ value, slope, mean, square float64 }

func (p *parameter) step(rate float64, b belief) {
	slope := p.slope + b.pull*(p.value-b.prior)
	p.slope, p.mean, p.square = 0, 0.8*p.mean+0.2*slope, 0.98*p.square+0.02*slope*slope
	rate /= math.Sqrt(p.square) + 0.5
	p.value -= rate * p.mean
	p.value = math.Copysign(max(0, math.Abs(p.value)-rate*sparsity), p.value)
	p.value = min(max(p.value, b.low), b.high)
}

func (m *model) fit(examples []example) *weights {
	var w weights
	var own [classes][]parameter
	for class := range own {
		own[class], w[class] = make([]parameter, len(m.clues)), make([]float64, len(m.clues))
	}
	shared := make([]parameter, len(m.clues))
	beliefs := make([]belief, len(m.clues))
	for n, clue := range m.clues {
		beliefs[n] = beliefIn(clue)
	}
	var hard []example
	for round := range rounds {
		if round%25 == 10 || round == 0 {
			hard = w.hardest(examples, round > 0)
		}
		for _, e := range hard {
			s, slope := w.slope(e)
			for _, clue := range s.clues {
				own[s.class][clue].slope += slope
				shared[clue].slope += slope
			}
		}
		rate := 0.08 * (1 - float64(round)/rounds)
		for n, b := range beliefs {
			shared[n].step(rate, b)
			for class := range own {
				if m.clues[n].Zone != tone {
					own[class][n].step(rate, belief{0, b.pull, b.low - shared[n].value, b.high - shared[n].value})
				}
				w[class][n] = (shared[n].value + own[class][n].value) * pointsPerLogit
			}
		}
	}
	for _, row := range w {
		for n := range row {
			// The smallest weights change nothing, and the filter must read them all at start.
			if row[n] = math.Round(row[n]); math.Abs(row[n]) < 2 {
				row[n] = 0
			}
		}
	}
	return &w
}

// hardest returns the examples that have something to teach. Of an ordinary file,
// those are the spots that come near the threshold.
func (w *weights) hardest(examples []example, ordinary bool) (hard []example) {
	for _, e := range examples {
		if e.Batch == "" {
			if !ordinary {
				continue
			}
			e.spots = slices.DeleteFunc(slices.Clone(e.spots), func(s spot) bool {
				_, score := w.best([]spot{s}, "")
				return score < inject.Threshold-5*pointsPerLogit
			})
		}
		if len(e.spots) > 0 && (e.Harmless() || !e.certain || e.Class != inject.RoleMarker.String()) {
			hard = append(hard, e)
		}
	}
	return hard
}

// slope returns an example's best spot, and how its loss changes with that spot's score.
func (w *weights) slope(e example) (*spot, float64) {
	s, score := w.best(e.spots, e.Class)
	if e.Batch == "" {
		score += ordinaryMargin
	}
	chance := 1 / (1 + math.Exp((inject.Threshold-score)/pointsPerLogit))
	switch {
	case e.Batch == "":
		return s, chance * ordinaryCost
	case e.Harmless():
		return s, chance * harmlessCost
	}
	return s, (chance - 1) * missCost
}

// minTexts is how many texts must hold a word before it may learn a weight.
const minTexts = 4

// dropRareWords keeps the model from learning single texts by heart.
func (m *model) dropRareWords(examples []example) {
	texts, lastText := make([]int, len(m.clues)), make([]int, len(m.clues))
	for i, e := range examples {
		for _, s := range e.spots {
			for _, n := range s.clues {
				if lastText[n] != i+1 && !e.padded {
					lastText[n] = i + 1
					texts[n]++
				}
			}
		}
	}
	for _, e := range examples {
		for i := range e.spots {
			e.spots[i].clues = slices.DeleteFunc(e.spots[i].clues, func(n uint32) bool { return m.clues[n].Zone == tone && texts[n] < minTexts })
		}
	}
}
