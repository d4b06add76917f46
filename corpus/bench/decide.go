package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"nav-pilot/lib/llm/llmtest"
)

const (
	decideLimit = 8
	decidePeak  = 32 * mib
)

func decideRows(w workspace) []row {
	return []row{
		{"decide two options", decideLimit, w.planDecide},
		{"decide commit-msg no server", 1, w.planCommit},
		{"decide action-check hung server", 1, w.planActionCheck},
	}
}

// planDecide leaves its server, which answers at once, running until the benchmark ends.
func (w workspace) planDecide() (subject, base process, err error) {
	server := llmtest.Start(llmtest.Script{Brain: llmtest.Believes(map[string]float64{"yes": 0.9, "no": 0.1})})
	evidence := bytes.Repeat([]byte("It crashes when I save.\n"), 40)
	argv := []string{w.path("np-decide"), "Is this a bug report?", "--options", "yes,no", "--evidence", "-"}
	env, err := w.localModelAt(server.URL)
	return process{argv: argv, env: env, input: evidence, check: expectIn(`"yes":0.9`), peakLimit: decidePeak}, w.floor(evidence), err
}

// planCommit has the limit built into its base: the same two git calls, and eight
// floors. The shell that runs them stands for one floor, and starts faster.
func (w workspace) planCommit() (subject, base process, err error) {
	stopped := llmtest.Start(llmtest.Script{})
	stopped.Close()
	repo := w.path("commit-repo")
	script := exec.Command("sh", "-ec", `git init -q; seq 200 >file; git add file; echo "Add numbers" >message`)
	script.Dir, script.Env = repo, []string{"HOME=" + repo, "PATH=" + os.Getenv("PATH")}
	if err := cmp.Or(os.Mkdir(repo, 0o700), script.Run()); err != nil {
		return subject, base, err
	}
	env, err := w.localModelAt(stopped.URL)
	env = append(env, "GIT_DIR="+repo+"/.git", "GIT_WORK_TREE="+repo)
	subject = process{argv: []string{w.path("np-decide"), "--commit-msg", repo + "/message"}, env: env, peakLimit: decidePeak}
	calls := "git config --get-regexp comment; git diff --cached --stat --patch" + strings.Repeat("; ./floor", decideLimit-1)
	return subject, process{argv: []string{"sh", "-c", calls}, env: env, check: expectIn("+200")}, err
}

// planActionCheck compares the longest wait with half a second.
func (w workspace) planActionCheck() (subject, base process, err error) {
	env, err := w.localModelAt(llmtest.Start(llmtest.Script{Delay: time.Hour}).URL)
	call := []byte(`{"toolName":"bash","toolArgs":{"command":"git reset --hard"}}`)
	subject = process{argv: []string{w.path("nav-pilot"), "hook", "action-check"}, env: env, input: call, check: unchanged, peakLimit: decidePeak}
	return subject, process{argv: []string{"sleep", "0.5"}}, err
}

// localModelAt returns the environment for settings that the other rows do not see.
func (w workspace) localModelAt(url string) (env []string, err error) {
	settings := fmt.Sprintf("version = 1\nlocal_enabled = true\nlocal_endpoint = %q\nlocal_endpoint_model = %q\n", url, llmtest.Model)
	return []string{"NAV_PILOT_CONFIG=" + w.path("decide.toml")}, os.WriteFile(w.path("decide.toml"), []byte(settings), 0o600)
}

func expectIn(want string) func([]byte) error {
	return func(output []byte) error {
		if !bytes.Contains(output, []byte(want)) {
			return fmt.Errorf("the output lacks %s", want)
		}
		return nil
	}
}
