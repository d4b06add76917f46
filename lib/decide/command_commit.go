package decide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/llm"
)

// errSkipped means that a commit goes ahead unchecked.
var errSkipped = errors.New("skipped")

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
		r.note("the commit message was not checked: %s", hint.Line(err))
	}
	if err != nil || answer == nil {
		return true, errSkipped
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
