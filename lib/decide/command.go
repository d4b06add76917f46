package decide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/term"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/printable"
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
	r := run{Command: c, program: program}
	pass, err := r.execute()
	switch {
	case err != nil:
		hint.Print(os.Stderr, program, err)
		return ExitError
	case !pass:
		return ExitMissed
	}
	return ExitPass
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
	progress := progress{out: os.Stderr, redraw: isTerminal(os.Stderr), total: len(cases)}
	report, err := Evaluate(cases, func(q Question) (Answer, error) {
		progress.next()
		return r.ask(context.Background(), client, q)
	})
	progress.clear()
	if err != nil {
		return err
	}
	report.Server = client.Root
	if r.JSON || !isTerminal(os.Stdout) {
		r.note("%s", report.Verdict)
		return writeJSON(os.Stdout, report)
	}
	_, err = fmt.Print(report)
	return err
}

// progress counts cases: on one line in a terminal, and in at most ten lines in a log.
type progress struct {
	out         io.Writer
	redraw      bool
	done, total int
}

func (p *progress) next() {
	p.done++
	if p.redraw {
		fmt.Fprintf(p.out, "\rAsking %d/%d", p.done, p.total)
	} else if p.done*10/p.total > (p.done-1)*10/p.total {
		fmt.Fprintf(p.out, "Asking %d/%d\n", p.done, p.total)
	}
}

func (p *progress) clear() {
	if p.redraw {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}

// checkCommit stops a commit only for an answer that misses --expect, or for a wrong command line.
func (r run) checkCommit() (pass bool, err error) {
	q := r.typed()
	q.Text = cmp.Or(q.Text, CommitQuestion)
	if q.Options == nil {
		q.Options = []string{"yes", "no"}
	}
	expect, err := r.expected(q)
	if err != nil {
		return false, err
	}
	file, err := readText(r.CommitMsg, os.Stdin, maxGitText)
	var answer *Answer
	if err == nil {
		answer, err = r.askAboutCommit(q, string(file))
	} else if expect != "" {
		return false, err // Else a mistyped path would switch off a check that is meant to block.
	}
	if err != nil {
		r.note("the commit message was not checked: %s", strings.TrimSuffix(err.Error()+"; "+hint.Of(err), "; "))
		return true, nil
	}
	if answer == nil {
		return true, nil
	}

	const sureEnoughToWarn = 0.7
	pass = expect == "" || answer.Passes(expect, r.Threshold)
	wanted := cmp.Or(expect, q.Options[0])
	switch p := answer.Of(wanted); {
	case !pass:
		r.note("commit stopped: %s", r.objection(wanted, p))
		r.note("hint: the message is kept in %s. Reword it, or skip the check with: git commit --no-verify", r.CommitMsg)
	case expect == "" && round(1-p) >= cmp.Or(r.Threshold, sureEnoughToWarn):
		r.note("warning: %s", r.objection(wanted, p))
		r.note("hint: the commit goes ahead. To reword it: git commit --amend")
	}
	if r.JSON {
		return pass, answer.writeJSON(os.Stdout, true, pass)
	}
	return pass, nil
}

// askAboutCommit returns no answer for a message that is not a person's.
func (r run) askAboutCommit(q Question, file string) (*Answer, error) {
	ctx, cancel := context.WithTimeout(context.Background(), r.timeout)
	defer cancel()
	gitCtx, cancelGit := context.WithTimeout(ctx, r.timeout/2) // A slow git leaves the model time to read the message.
	defer cancelGit()
	message := ownMessage(gitCtx, r.CommitMsg, file)
	if message == "" {
		return nil, nil
	}
	client, err := llm.Connect(r.Endpoint, r.Model)
	if err != nil {
		return nil, err
	}
	q.Evidence = withStagedDiff(gitCtx, message)
	answer, err := r.ask(ctx, client, q)
	return &answer, err
}

func (c Command) objection(wanted string, p float64) string {
	if c.Question == "" && wanted == "yes" {
		return fmt.Sprintf("the message may not explain why the change was made (yes: %s)", percent(p))
	}
	return fmt.Sprintf("%s (%s: %s)", cmp.Or(c.Question, CommitQuestion), wanted, percent(p))
}
