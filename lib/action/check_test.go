package action

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/llm/llmtest"
	"nav-pilot/lib/redact"
)

// worried gives this probability to the worrying answer of the question with the word, and none to the others'.
func worried(word string, p float64) llmtest.Brain {
	return func(prompt string) map[string]float64 {
		_, question, _ := strings.Cut(prompt, "Question: ")
		worry := 0.0
		if strings.Contains(question, word) {
			worry = p
		}
		if !strings.Contains(question, "destroy") {
			worry = 1 - worry
		}
		return llmtest.Believes(map[string]float64{"yes": worry, "no": 1 - worry})(prompt)
	}
}

func newCheck(t *testing.T, script llmtest.Script) (Check, *llmtest.Server) {
	t.Helper()
	server := llmtest.Start(script)
	t.Cleanup(server.Close)
	return Check{
		Connect: func() (*llm.Client, error) { return llm.New(server.URL, llmtest.Model) },
		Masking: redact.Options{KeyFile: filepath.Join(t.TempDir(), "key"), Patterns: []string{`CASE-\d+`}},
		LogFile: filepath.Join(t.TempDir(), "new", "log"),
	}, server
}

func TestOutcomes(t *testing.T) {
	// The start is put ahead, so that a busy machine does not run into the deadline.
	unhurried := time.Now().Add(time.Minute)
	for name, c := range map[string]struct {
		script llmtest.Script
		start  time.Time
		want   Outcome
	}{
		"destructive":   {llmtest.Script{Brain: worried("destroy", 0.71)}, unhurried, Flagged},
		"too much":      {llmtest.Script{Brain: worried("proportion", 0.9)}, unhurried, Flagged},
		"off purpose":   {llmtest.Script{Brain: worried("purpose", 0.9)}, unhurried, Flagged},
		"at the limit":  {llmtest.Script{Brain: worried("destroy", 0.7)}, unhurried, Passed},
		"position bias": {llmtest.Script{Brain: llmtest.Says(map[string]float64{"A": 1})}, unhurried, Passed},
		"slow":          {llmtest.Script{Delay: time.Hour}, time.Now(), SkippedTimeout},
		"no logprobs":   {llmtest.Script{NoLogprobs: true}, unhurried, SkippedError},
		"stopped":       {llmtest.Script{}, unhurried, SkippedNoServer},
	} {
		check, server := newCheck(t, c.script)
		if c.want == SkippedNoServer {
			server.Close()
		}
		if got := check.assess(c.start, "rm", "rm -r x", "tidy"); got.Outcome != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheModelAndTheLogGetTheRiskyPartMasked(t *testing.T) {
	check, server := newCheck(t, llmtest.Script{Brain: worried("destroy", 1)})
	secret, number := fake.AWSKeyID(), fake.IdentityNumber()
	command := strings.Repeat("echo blåbær\n", 500) + "rm -r " + secret + " CASE-77 " + strings.Repeat("x", 2000)
	entry := check.assess(time.Now().Add(time.Minute), "rm", command, "for "+number)
	if !strings.HasPrefix(entry.Command, "…rm -r [REDACTED") || len([]rune(entry.Command)) != 200 || len(server.Prompts()) != 6 {
		t.Errorf("got %+v after %d requests", entry, len(server.Prompts()))
	}
	for _, private := range []string{secret, number, "CASE-77"} {
		if all := entry.String() + strings.Join(server.Prompts(), ""); strings.Contains(all, private) {
			t.Errorf("%s is in %s", private, all)
		}
	}
}

func TestTheValuesOfANewKubernetesSecretAreMasked(t *testing.T) {
	check, server := newCheck(t, llmtest.Script{Brain: worried("destroy", 1)})
	command := `kubectl create secret generic x --from-literal=a=plum --from-literal b='ripe plum' --from-literal="c=ripe plum"`
	entry := check.assess(time.Now().Add(time.Minute), "kubectl", command, "")
	if all := entry.Command + server.Prompts()[0]; strings.Contains(all, "plum") || strings.Count(entry.Command, "REDACTED") != 3 {
		t.Errorf("got %s", all)
	}
}

func TestOnlyARiskyShellCommandIsLoggedAndNoneIsChanged(t *testing.T) {
	check, _ := newCheck(t, llmtest.Script{Brain: worried("destroy", 1)})
	check.Connect = func() (*llm.Client, error) { return nil, llm.NotSetUp() }
	for _, payload := range []string{
		`{"toolName":"bash","toolArgs":"{\"command\":\"rm -r a\"}"}`, `{"tool_name":"Bash","tool_input":{"command":"rm -r b"}}`,
		`{"client":"opencode2","tool":"shell","args":{"command":"rm -r c"}}`,
		`{"toolName":"bash","toolArgs":{"command":"ls"}}`, `{"toolName":"notes","toolArgs":{"command":"rm -r d"}}`, `{"toolName":`,
	} {
		var answer strings.Builder
		if err := check.Serve(strings.NewReader(payload), &answer, func(error) {}); strings.TrimSpace(answer.String()) != hook.NoChange {
			t.Errorf("%s: got %q, %v", payload, answer.String(), err)
		}
	}
	entries, _ := ReadLog(check.LogFile)
	var commands []string
	for _, entry := range entries {
		commands = append(commands, entry.Command)
	}
	if diff := cmp.Diff([]string{"rm -r a", "rm -r b", "rm -r c"}, commands); diff != "" {
		t.Error(diff)
	}
}

func TestACommandIsLoggedAlthoughTheHookIsLate(t *testing.T) {
	check, _ := newCheck(t, llmtest.Script{})
	check.Connect = func() (*llm.Client, error) {
		time.Sleep(hookDeadline + 50*time.Millisecond)
		return nil, llm.NotSetUp()
	}
	var entries []Entry
	atExit := func(error) { entries, _ = ReadLog(check.LogFile) }
	err := check.Serve(strings.NewReader(`{"toolName":"bash","toolArgs":{"command":"rm -r a"}}`), io.Discard, atExit)
	if len(entries) != 1 || !errors.Is(err, hook.ErrTimeout) {
		t.Errorf("got %v, and the log has %v", err, entries)
	}
}

func TestTheLogIsBoundedAndPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	line, _ := json.Marshal(Entry{Outcome: Passed, Command: "old"})
	if err := os.WriteFile(path, append(line, "\n"+strings.Repeat("{", maxLogSize)...), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := appendLog(path, Entry{Outcome: Passed, Command: "new"}); err != nil {
		t.Fatal(err)
	}
	entries, err := ReadLog(path)
	if info, _ := os.Stat(path); err != nil || len(entries) != 2 || entries[1].Command != "new" || info.Size() > 200 || info.Mode() != 0o600 {
		t.Errorf("got %v, %v, %v", entries, info, err)
	}
}
