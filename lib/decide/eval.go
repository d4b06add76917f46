package decide

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"nav-pilot/lib/llm"
)

// Report is how a model did on labelled cases. Its shares are of the answered ones.
type Report struct {
	Cases    int     `json:"cases"`
	Correct  int     `json:"correct"`
	Accuracy float64 `json:"accuracy"`

	// Confusion counts by expected answer, then by choice.
	Confusion map[string]map[string]int `json:"confusion"`

	MeanPCorrect    float64 `json:"mean_p_correct"`
	MeanPWrong      float64 `json:"mean_p_wrong"`
	P50Millis       int64   `json:"p50_ms"`
	P95Millis       int64   `json:"p95_ms"`
	WithoutEvidence int     `json:"cases_without_evidence"`

	Answered int       `json:"answered"`
	Failures []Failure `json:"failures"`

	// Interval is Wilson's, at 95%. Baseline is the accuracy of always giving the commonest answer.
	Interval [2]float64 `json:"accuracy_interval"`
	Baseline float64    `json:"majority_baseline"`

	// AccuracyFirstOrder is what the accuracy would be without rotation.
	AccuracyFirstOrder float64 `json:"accuracy_first_order"`
	Disagree           float64 `json:"orders_disagree"`
	LabelMass          float64 `json:"mean_label_mass"`
	Brier              float64 `json:"brier"`

	Classes    map[string]Class `json:"classes"`
	Thresholds []Cut            `json:"thresholds"`
	Mistakes   []Mistake        `json:"mistakes"`

	Model     string   `json:"model"`
	Server    string   `json:"server"`
	Questions []string `json:"questions"`

	// Threshold is the one to use in a hook, or nil if the question does not belong in one.
	Threshold *float64 `json:"recommended_threshold"`
	Verdict   string   `json:"verdict"`
}

// Class is the cases that expect one answer.
type Class struct {
	Cases  int     `json:"cases"`
	Recall float64 `json:"recall"`
}

// Cut is the answers that reach a threshold.
type Cut struct {
	Threshold float64 `json:"threshold"`
	Cases     int     `json:"cases"`
	Correct   int     `json:"correct"`
	Coverage  float64 `json:"coverage"`
	Accuracy  float64 `json:"accuracy"`
}

// Mistake is a wrong answer. It is named by its line, since evidence may be secret.
type Mistake struct {
	Line   int     `json:"line"`
	Expect string  `json:"expect"`
	Choice string  `json:"choice"`
	P      float64 `json:"p"`
}

// Failure is a case that got no answer.
type Failure struct {
	Line  int    `json:"line"`
	Error string `json:"error"`
}

// outcome is an answered case.
type outcome struct {
	Case
	answer Answer
	choice string
	p      float64
}

func (o outcome) right() bool { return o.choice == o.Expect }

// Evaluate asks every case and scores the answers. A case that fails is counted
// apart. Three faults of the server's in a row end the run, and so does having no answers.
func Evaluate(cases []Case, ask func(Question) (Answer, error)) (Report, error) {
	const mostFaultsInARow = 3
	report := Report{Cases: len(cases), Failures: []Failure{}, Mistakes: []Mistake{}}
	var outcomes []outcome
	var failed error
	faults := 0
	for _, c := range cases {
		if !c.hasEvidence() {
			report.WithoutEvidence++
		}
		if !slices.Contains(report.Questions, c.Text) {
			report.Questions = append(report.Questions, c.Text)
		}
		answer, err := ask(c.Question)
		if faults++; err == nil || isAny(err, ErrProse, ErrThinking, ErrTooManyOptions, llm.ErrTooLong) {
			faults = 0
		}
		if err == nil {
			choice, p := answer.Choice()
			outcomes = append(outcomes, outcome{c, answer, choice, p})
			continue
		}
		failed = fmt.Errorf("line %d: %w", c.Line, err)
		if faults == mostFaultsInARow {
			return Report{}, failed
		}
		report.Failures = append(report.Failures, Failure{c.Line, err.Error()})
	}
	if len(outcomes) == 0 {
		return Report{}, fmt.Errorf("no case got an answer; %w", failed)
	}
	report.score(outcomes)
	report.classify(outcomes)
	report.cut(outcomes)
	report.judge()
	return report, nil
}

func isAny(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}

func (r *Report) score(outcomes []outcome) {
	const mistakesShown = 5
	var pRight, pWrong, mass, brier, firstRight, disagree float64
	var millis []int64
	for _, o := range outcomes {
		if o.right() {
			r.Correct++
			pRight += o.p
		} else {
			pWrong += o.p
			r.Mistakes = append(r.Mistakes, Mistake{o.Line, o.Expect, o.choice, o.p})
		}
		for i, option := range o.Options {
			miss := o.answer.P[i] - oneIf(option == o.Expect)
			brier += miss * miss
		}
		firstRight += oneIf(o.answer.Choices[0] == o.Expect)
		disagree += oneIf(o.answer.Disagrees())
		mass += o.answer.LabelMass
		millis = append(millis, o.answer.Took.Milliseconds())
	}
	n := len(outcomes)
	r.Answered, r.Model = n, outcomes[0].answer.Model
	r.Accuracy, r.Interval = ratio(float64(r.Correct), n), wilson(r.Correct, n)
	r.MeanPCorrect, r.MeanPWrong = ratio(pRight, r.Correct), ratio(pWrong, n-r.Correct)
	r.AccuracyFirstOrder, r.Disagree, r.LabelMass, r.Brier = ratio(firstRight, n), ratio(disagree, n), ratio(mass, n), ratio(brier, n)

	slices.Sort(millis)
	r.P50Millis, r.P95Millis = millis[(n*50+99)/100-1], millis[(n*95+99)/100-1]
	slices.SortStableFunc(r.Mistakes, func(a, b Mistake) int { return cmp.Compare(b.P, a.P) })
	r.Mistakes = r.Mistakes[:min(len(r.Mistakes), mistakesShown)]
}

func (r *Report) classify(outcomes []outcome) {
	r.Confusion, r.Classes = map[string]map[string]int{}, map[string]Class{}
	for _, o := range outcomes {
		if r.Confusion[o.Expect] == nil {
			r.Confusion[o.Expect] = map[string]int{}
		}
		for _, option := range o.Options {
			r.Confusion[o.Expect][option] += int(oneIf(option == o.choice))
		}
	}
	for expect, row := range r.Confusion {
		cases := 0
		for count := range maps.Values(row) {
			cases += count
		}
		r.Classes[expect] = Class{cases, ratio(float64(row[expect]), cases)}
		r.Baseline = max(r.Baseline, ratio(float64(cases), len(outcomes)))
	}
}

func (r *Report) cut(outcomes []outcome) {
	for _, threshold := range []float64{0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99} {
		cut := Cut{Threshold: threshold}
		for _, o := range outcomes {
			cut.Cases += int(oneIf(o.p >= threshold))
			cut.Correct += int(oneIf(o.p >= threshold && o.right()))
		}
		// A case without an answer is not covered.
		cut.Coverage, cut.Accuracy = ratio(float64(cut.Cases), r.Cases), ratio(float64(cut.Correct), cut.Cases)
		r.Thresholds = append(r.Thresholds, cut)
	}
}

// lowestCut returns the first threshold at which the model is this accurate, on a
// useful share of the cases, and clearly better than always giving one answer.
func (r *Report) lowestCut(accuracy float64) (Cut, bool) {
	const minCoverage = 0.25
	// One half is left out: a model that cannot choose between two options reaches it.
	for _, cut := range r.Thresholds[1:] {
		if cut.Accuracy >= accuracy && cut.Coverage >= minCoverage && wilson(cut.Correct, cut.Cases)[0] > r.Baseline {
			return cut, true
		}
	}
	return Cut{}, false
}

// judge settles for a lesser accuracy only if the model's doubt says something about its mistakes.
func (r *Report) judge() {
	const wantedAccuracy, minAccuracy, enoughCases = 0.95, 0.9, 20
	cut, found := r.lowestCut(wantedAccuracy)
	if !found && r.MeanPWrong < r.MeanPCorrect {
		cut, found = r.lowestCut(minAccuracy)
	}
	if found {
		interval := wilson(cut.Correct, cut.Cases)
		r.Threshold = &cut.Threshold
		r.Verdict = fmt.Sprintf("Use --threshold %g. The model then answers %s of the cases, and is right in %s of those (%s to %s).",
			cut.Threshold, percent(cut.Coverage), percent(cut.Accuracy), percent(interval[0]), percent(interval[1]))
		if r.Answered < enoughCases {
			r.Verdict += fmt.Sprintf(" So few cases prove little: label at least %d.", enoughCases)
		}
		return
	}
	reason := "at no threshold is the model right 9 times in 10, on a quarter of the cases, and clearly above the baseline"
	switch {
	case len(r.Failures) > r.Answered:
		reason = "most cases got no answer"
	case len(r.Classes) == 1:
		reason = "every case expects the same answer, which proves nothing. Add cases of the others"
	case r.Answered < enoughCases:
		reason = fmt.Sprintf("the cases are too few to show that it works. Label at least %d", enoughCases)
	case r.Interval[0] <= r.Baseline:
		reason = "the model is not clearly better than always giving the commonest answer"
	case r.MeanPWrong >= r.MeanPCorrect:
		reason = "the model is as sure when it is wrong as when it is right, so no threshold helps"
	}
	r.Verdict = "This question does not belong in a hook: " + reason + "."
}

func wilson(successes, n int) [2]float64 {
	if n == 0 {
		return [2]float64{0, 1}
	}
	const z = 1.959964
	k, total := float64(successes), float64(n)
	centre, spread := k+z*z/2, z*math.Sqrt(k*(total-k)/total+z*z/4)
	return [2]float64{round(max(centre-spread, 0) / (total + z*z)), round((centre + spread) / (total + z*z))}
}

func ratio(sum float64, n int) float64 { return round(sum / float64(max(n, 1))) }

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
