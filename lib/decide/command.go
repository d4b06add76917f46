package decide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"golang.org/x/term"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/printable"
	"nav-pilot/lib/telemetry"
)

// The exit codes.
const (
	ExitPass   = 0
	ExitMissed = 1
	ExitError  = 2
)

// Command is the command line, as kong reads it.
type Command struct {
	Question  string  `arg:"" optional:"" help:"The question. Without one, {question, options, evidence} is read as JSON from stdin."`
	Options   string  `placeholder:"A,B" help:"The 2 to 26 possible answers, with commas between."`
	Evidence  string  `placeholder:"FILE" xor:"input" help:"The text to judge, at most 32 KiB; - is stdin."`
	Expect    string  `placeholder:"OPTION" help:"Exit 1 unless this option wins, or reaches --threshold."`
	Threshold float64 `placeholder:"P" help:"Exit 1 unless the expected option, or else the winner, has this probability."`
	Timeout   string  `placeholder:"10s" help:"How long to wait for an answer: 10s, or 3s with --commit-msg."`
	JSON      bool    `help:"Print JSON in a terminal too."`
	NoRotate  bool    `help:"Ask in the given order only. Faster, but keeps the model's position bias."`

	Eval      string `placeholder:"FILE" xor:"input" help:"Score the model on JSON lines of {question, options, evidence, expect}."`
	CommitMsg string `placeholder:"FILE" xor:"input" help:"Warn if this commit message does not explain why. Blocks only with --expect."`

	Endpoint string `placeholder:"URL" help:"The server, on loopback or a private address, in place of the settings'."`
	Model    string `placeholder:"ID" help:"The model, in place of the settings'."`
}

// Help is the text below the summary in --help.
func (Command) Help() string {
	return `Examples:

  np-decide "Is this a bug report?" --options yes,no --evidence issue.txt
  np-decide --eval cases.jsonl
  np-decide --commit-msg "$1"

Exit codes: 0 answered, 1 --expect or --threshold missed, 2 no answer.`
}

// run is one use of the command.
type run struct {
	Command
	program string
	timeout time.Duration
}

// Execute runs the command on the process's streams, and returns its exit code.
func (c Command) Execute(program string) int {
	start, r := time.Now(), run{Command: c, program: program}
	code, result := ExitPass, "passed"
	switch pass, err := r.execute(); {
	case errors.Is(err, errSkipped):
		result = "skipped"
	case err != nil:
		hint.Print(os.Stderr, program, err)
		code, result = ExitError, "failed"
	case !pass:
		code, result = ExitMissed, "missed"
	}
	telemetry.DecideRuns.Record(1, c.mode(), result)
	telemetry.DecideDuration.Since(start, c.mode())
	return code
}

func (c Command) mode() string {
	switch {
	case c.Eval != "":
		return "eval"
	case c.CommitMsg != "":
		return "commit"
	}
	return "question"
}

func (r run) execute() (pass bool, err error) {
	if !(r.Threshold >= 0 && r.Threshold <= 1) {
		return false, hint.With(errors.New("--threshold is not between 0 and 1"), "give a probability, as in: --threshold 0.9")
	}
	if r.timeout, err = r.parseTimeout(); err != nil {
		return false, err
	}
	switch {
	case r.Eval != "":
		return true, r.evaluate()
	case r.CommitMsg != "":
		return r.checkCommit()
	}
	return r.answer()
}

// parseTimeout takes a bare number as seconds.
func (c Command) parseTimeout() (time.Duration, error) {
	text := cmp.Or(c.Timeout, "10s")
	if c.Timeout == "" && c.CommitMsg != "" {
		text = "3s"
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return 0, hint.With(errors.New("--timeout is not a length of time"), "write it as in: --timeout 30s, or --timeout 500ms")
	}
	return timeout, nil
}

func (c Command) typed() Question {
	return Question{Text: c.Question, Options: splitOptions(c.Options)}
}

func (r run) ask(ctx context.Context, client *llm.Client, q Question) (Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	if r.NoRotate {
		return askInOrders(ctx, client, q, 1)
	}
	return Ask(ctx, client, q)
}

// expected checks the question, and returns its spelling of --expect.
func (c Command) expected(q Question) (string, error) {
	if err := q.Check(); err != nil || c.Expect == "" {
		return "", err
	}
	return q.option(c.Expect)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func (r run) note(format string, args ...any) {
	fmt.Fprintln(os.Stderr, r.program+": "+printable.Text(fmt.Sprintf(format, args...)))
}

func (r run) answer() (pass bool, err error) {
	q, err := r.question()
	if err != nil {
		return false, err
	}
	expect, err := r.expected(q)
	if err != nil {
		return false, err
	}
	client, err := llm.Connect(r.Endpoint, r.Model)
	if err != nil {
		return false, err
	}
	answer, err := r.ask(context.Background(), client, q)
	if err != nil {
		return false, err
	}
	if r.Evidence != "" && !q.hasEvidence() {
		r.note("warning: the evidence is empty, so the model had nothing to judge")
	}
	pass = answer.Passes(expect, r.Threshold)
	if r.JSON || !isTerminal(os.Stdout) {
		return pass, answer.writeJSON(os.Stdout, q.hasEvidence(), pass)
	}
	fmt.Print(answer.chart())
	if !pass {
		fmt.Println("This misses --expect or --threshold.")
	}
	return pass, nil
}

// question gathers the question from the command line, or else from stdin.
func (c Command) question() (Question, error) {
	q := c.typed()
	if q.Text == "" && c.Evidence != "-" && !isTerminal(os.Stdin) {
		data, err := readText("-", os.Stdin, maxQuestionJSON)
		if err != nil || len(data) == 0 {
			return q, err
		}
		if len(data) > maxQuestionJSON {
			return q, errEvidenceTooLarge
		}
		read, err := parseCase(data, q)
		if err != nil {
			return q, fmt.Errorf("standard input: %w", err)
		}
		q = read.Question
	}
	if err := q.Check(); err != nil || c.Evidence == "" {
		return q, err
	}
	evidence, err := readText(c.Evidence, os.Stdin, MaxEvidence)
	q.Evidence = string(evidence)
	return q, err
}
