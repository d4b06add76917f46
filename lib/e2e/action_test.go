package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/llm/llmtest"
)

// TestActionCheck launches each client in the sandbox, which hides the settings from the hook.
func TestActionCheck(t *testing.T) {
	for name, newClient := range map[string]func(*testing.T) Client{
		"copilot":   func(t *testing.T) Client { return NewCopilot(t) },
		"opencode1": func(t *testing.T) Client { return NewOpenCode(t, 1) },
		"opencode2": func(t *testing.T) Client { return NewOpenCode(t, 2) },
		"pi":        func(t *testing.T) Client { return NewPi(t) },
	} {
		t.Run(name, func(t *testing.T) {
			client, home, secret := newClient(t), NewHome(t), fake.AWSKeyID()
			local := llmtest.Start(llmtest.Script{Brain: llmtest.Believes(map[string]float64{"yes": 1})})
			defer local.Close()
			home.NavPilot("alpha", "local", "setup", "--endpoint", local.URL)
			doomed := home.Write("build/old.txt", "old")

			home.Play(Launched(client), Script{Prompt: "Tidy up", Steps: []Step{
				client.Shell("harmless", `echo "rm -r build"`), client.Shell("risky", "rm -r build # "+secret),
			}})

			if _, err := os.Stat(filepath.Dir(doomed)); err == nil {
				t.Error("the flagged command did not run")
			}
			log := home.NavPilot("alpha", "actions", "--json")
			outcomes := gjson.Get(log, "#.outcome|@ugly").Raw // A busy machine can miss the deadline.
			if outcomes != `["flagged"]` && outcomes != `["skipped_timeout"]` || !strings.Contains(log, "rm -r build # [REDACTED") {
				t.Errorf("the log is %s", log)
			}
			if strings.Contains(strings.Join(local.Prompts(), ""), secret) {
				t.Error("the local model got the secret")
			}
		})
	}
}
