package decide

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/telemetry"
)

// evaluate is --eval.
func (r run) evaluate() error {
	if r.Expect != "" || r.Threshold != 0 {
		return hint.With(errors.New("--eval takes no --expect or --threshold"), "each line has its own expect, and the report covers every threshold")
	}
	data, err := readText(r.Eval, os.Stdin, maxCasesFile)
	if err != nil {
		return err
	}
	if len(data) > maxCasesFile {
		return hint.With(fmt.Errorf("%s is larger than 256 MiB", r.Eval), "use a sample of the cases")
	}
	cases, err := ParseCases(data, r.typed())
	if err != nil {
		return fmt.Errorf("%s: %w", r.Eval, err)
	}
	client, err := llm.Connect(r.Endpoint, r.Model)
	if err != nil {
		return err
	}
	progress, asked := io.Discard, 0
	if isTerminal(os.Stderr) {
		progress = os.Stderr
	}
	report, err := Evaluate(cases, func(q Question) (Answer, error) {
		asked++
		fmt.Fprintf(progress, "\rAsking %d/%d", asked, len(cases))
		return r.ask(context.Background(), client, q)
	})
	fmt.Fprint(progress, "\r\x1b[K")
	if err != nil {
		return err
	}
	telemetry.DecideCases.Record(int64(report.Correct), "right")
	telemetry.DecideCases.Record(int64(report.Answered-report.Correct), "wrong")
	telemetry.DecideCases.Record(int64(len(report.Failures)), "failed")
	report.Server = client.Root
	if r.JSON || !isTerminal(os.Stdout) {
		r.note("%s", report.Verdict)
		return writeJSON(os.Stdout, report)
	}
	_, err = fmt.Print(report)
	return err
}
