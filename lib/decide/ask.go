package decide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/printable"
)

// Failures that [Ask] adds to those of package llm.
var (
	ErrThinking       = errors.New("the model meant to think before it answered")
	ErrProse          = errors.New("the model meant to write prose, not one of the options")
	ErrTooManyOptions = errors.New("the question has more options than the server can tell apart")
)

// minLabelMass is the share of the first token's probability that must fall on the options' letters.
const minLabelMass = 0.5

// Answer is the model's view of one question.
type Answer struct {
	Options []string

	// P holds the options' probabilities, averaged over the orders, to four decimals.
	P []float64

	// Choices holds the option that won in each order, the given order first.
	Choices []string

	// LabelMass is the least that any order put on the letters.
	LabelMass float64

	Model string
	Took  time.Duration
}

// Choice returns the likeliest option and its probability. In a tie it is the earliest.
func (a Answer) Choice() (string, float64) {
	best := likeliest(a.P)
	return a.Options[best], a.P[best]
}

// Of returns the probability of one of the options.
func (a Answer) Of(option string) float64 { return a.P[slices.Index(a.Options, option)] }

// Disagrees reports whether the winner depended on the order of the options.
func (a Answer) Disagrees() bool { return len(slices.Compact(slices.Clone(a.Choices))) > 1 }

// Passes applies --expect and --threshold, each of which may be zero. A tie meets no bare expectation.
func (a Answer) Passes(expect string, threshold float64) bool {
	choice, p := a.Choice()
	switch {
	case expect == "":
		return p >= threshold
	case threshold > 0:
		return a.Of(expect) >= threshold
	}
	return choice == expect && !slices.Contains(a.P[likeliest(a.P)+1:], p)
}

func likeliest(p []float64) int { return slices.Index(p, slices.Max(p)) }

func round(x float64) float64 { return math.Round(x*1e4) / 1e4 }

// Ask shows each option under each letter in turn and averages, which cancels
// the model's liking for a letter or a place.
func Ask(ctx context.Context, client *llm.Client, q Question) (Answer, error) {
	return askInOrders(ctx, client, q, len(q.Options))
}

// askInOrders sends one request at a time: each finds the one before in the cache, and mlx-lm hangs on two.
func askInOrders(ctx context.Context, client *llm.Client, q Question, orders int) (Answer, error) {
	if err := q.Check(); err != nil {
		return Answer{}, err
	}
	start, opening, count := time.Now(), q.opening(), len(q.Options)
	answer := Answer{Options: q.Options, P: make([]float64, count), LabelMass: 1}
	for first := range orders {
		odds, err := nextToken(ctx, client, opening+q.menu(first), count)
		if err != nil {
			return Answer{}, err
		}
		byLetter, mass, err := q.weigh(odds.Candidates)
		if err != nil {
			return Answer{}, err
		}
		for place, p := range byLetter {
			answer.P[(first+place)%count] += p / float64(orders)
		}
		answer.Choices = append(answer.Choices, q.Options[(first+likeliest(byLetter))%count])
		answer.LabelMass = min(answer.LabelMass, round(mass))
		answer.Model = cmp.Or(client.Model, printable.Text(odds.Model), "unnamed")
	}
	for i, p := range answer.P {
		answer.P[i] = round(p)
	}
	answer.Took = time.Since(start)
	return answer, nil
}

// nextToken asks for a longer list only when the options need it, since servers cap it at 10, at 20 or not at all.
func nextToken(ctx context.Context, client *llm.Client, prompt string, options int) (llm.Odds, error) {
	if options <= llm.SafeTop {
		return client.NextToken(ctx, prompt, llm.SafeTop)
	}
	const commonCap = 20
	var odds llm.Odds
	var err error
	for _, top := range slices.Compact([]int{max(options, commonCap), options}) {
		odds, err = client.NextToken(ctx, prompt, top)
		refusal, _ := errors.AsType[*llm.StatusError](err)
		capped := err == nil && len(odds.Candidates) < options || errors.Is(err, llm.ErrDropped) ||
			refusal != nil && refusal.Code == http.StatusBadRequest && refusal.Unwrap() == nil
		if !capped {
			return odds, err
		}
	}
	return odds, hint.With(fmt.Errorf("%w: it will not list %d tokens", ErrTooManyOptions, options),
		"use at most 10 options with mlx-lm and 20 with Ollama or vLLM, or split the question in two")
}

// weigh returns the letters' probabilities, which sum to one, and their mass before that.
func (q Question) weigh(candidates []llm.Candidate) (byLetter []float64, mass float64, err error) {
	byLetter = make([]float64, len(q.Options))
	listed := make([]bool, len(q.Options))
	unlisted, smallest, rest, thinking := len(q.Options), 1.0, 1.0, 0.0
	for _, candidate := range candidates {
		smallest, rest = min(smallest, candidate.P), rest-candidate.P
		if place := q.place(candidate.Text); place >= 0 {
			if !listed[place] {
				listed[place], unlisted = true, unlisted-1
			}
			byLetter[place] += candidate.P
			mass += candidate.P
		} else if opensThought(candidate.Text) {
			thinking += candidate.P
		}
	}
	switch {
	case mass < minLabelMass && thinking > mass:
		return nil, mass, hint.With(ErrThinking, "use a model whose thinking can be switched off, or start llama-server with --reasoning off")
	case mass < minLabelMass:
		return nil, mass, hint.With(fmt.Errorf("%w: their letters got %.0f%% of the probability", ErrProse, math.Floor(mass*100)),
			"use a larger instruction-tuned model, or reword the question")
	}
	// A letter that is not listed gets the most that it can have, so doubt is never understated.
	total := mass
	for place := range byLetter {
		if !listed[place] {
			byLetter[place] = min(smallest, max(rest, 0)/float64(unlisted))
			total += byLetter[place]
		}
	}
	for place := range byLetter {
		byLetter[place] /= total
	}
	return byLetter, min(mass, 1), nil
}

// place returns the place in the menu that a token stands for, or -1. "B", "(B" and "b" are
// one letter, unless an option is itself called b.
func (q Question) place(token string) int {
	letter := strings.Trim(token, `().:*"`)
	if len(letter) != 1 {
		return -1
	}
	upper := strings.ToUpper(letter)
	place := int(upper[0]) - 'A'
	if place < 0 || place >= len(q.Options) || upper != letter && q.index(letter) >= 0 {
		return -1
	}
	return place
}

func opensThought(token string) bool {
	token = strings.ToLower(token)
	return strings.Contains(token, "think") || strings.Contains(token, "thought") || strings.Contains(token, "channel")
}
