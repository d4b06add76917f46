package decide

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"nav-pilot/lib/printable"
)

// String is the report as a person reads it. It ends with the verdict.
func (r Report) String() string {
	const questionsShown, failuresShown = 3, 5
	var text strings.Builder
	out := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "Model\t%s at %s\n", r.Model, r.Server)
	for _, question := range r.Questions[:min(len(r.Questions), questionsShown)] {
		fmt.Fprintf(out, "Question\t%s\n", oneLine(question))
	}
	if more := len(r.Questions) - questionsShown; more > 0 {
		fmt.Fprintf(out, "\tand %d more\n", more)
	}
	fmt.Fprintf(out, "Cases\t%d: %d answered, %d failed, %d without evidence\n", r.Cases, r.Answered, len(r.Failures), r.WithoutEvidence)
	fmt.Fprintf(out, "Accuracy\t%s (95%% interval %s to %s), majority baseline %s\n",
		percent(r.Accuracy), percent(r.Interval[0]), percent(r.Interval[1]), percent(r.Baseline))
	fmt.Fprintf(out, "Rotation\tthe orders disagree in %s; accuracy in the given order alone is %s\n",
		percent(r.Disagree), percent(r.AccuracyFirstOrder))
	fmt.Fprintf(out, "Confidence\t%s when right, %s when wrong\n",
		percentOf(r.MeanPCorrect, r.Correct), percentOf(r.MeanPWrong, r.Answered-r.Correct))
	fmt.Fprintf(out, "Brier score\t%.3f, where 0 is best and 2 worst\n", r.Brier)
	fmt.Fprintf(out, "Label mass\t%s\n", percent(r.LabelMass))
	fmt.Fprintf(out, "Time\tp50 %d ms, p95 %d ms\n", r.P50Millis, r.P95Millis)

	r.writeConfusion(out)

	fmt.Fprint(out, "\nThreshold\tCases\tCoverage\tAccuracy\n")
	for _, cut := range r.Thresholds {
		fmt.Fprintf(out, "%.2f\t%d\t%s\t%s\n", cut.Threshold, cut.Cases, percent(cut.Coverage), percentOf(cut.Accuracy, cut.Cases))
	}
	if len(r.Mistakes) > 0 {
		fmt.Fprint(out, "\nMost confident mistakes\n")
	}
	for _, m := range r.Mistakes {
		fmt.Fprintf(out, "line %d\t%s at %s, expected %s\n", m.Line, oneLine(m.Choice), percent(m.P), oneLine(m.Expect))
	}
	if len(r.Failures) > 0 {
		fmt.Fprint(out, "\nFailures (--json lists them all)\n")
	}
	for _, failure := range r.Failures[:min(len(r.Failures), failuresShown)] {
		fmt.Fprintf(out, "line %d\t%s\n", failure.Line, failure.Error)
	}
	fmt.Fprintf(out, "\n%s\n", r.Verdict)
	_ = out.Flush()
	return printable.Text(text.String())
}

func (r Report) writeConfusion(out *tabwriter.Writer) {
	columns := map[string]int{}
	for _, row := range r.Confusion {
		maps.Copy(columns, row)
	}
	choices := slices.Sorted(maps.Keys(columns))
	fmt.Fprint(out, "\nExpected \\ chosen")
	for _, choice := range choices {
		fmt.Fprint(out, "\t", oneLine(choice))
	}
	fmt.Fprint(out, "\tRecall\n")
	for _, expect := range slices.Sorted(maps.Keys(r.Confusion)) {
		fmt.Fprint(out, oneLine(expect))
		for _, choice := range choices {
			fmt.Fprint(out, "\t", r.Confusion[expect][choice])
		}
		fmt.Fprintf(out, "\t%s\n", percent(r.Classes[expect].Recall))
	}
}

// percentOf shows no figure for a share of nothing.
func percentOf(share float64, cases int) string {
	if cases == 0 {
		return "-"
	}
	return percent(share)
}
