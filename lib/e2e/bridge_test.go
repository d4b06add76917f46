package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/wire"
)

// bridgeScenarios is the one table that opencode 1, opencode 2 and pi all play.
var bridgeScenarios = []struct {
	name string
	play func(*trial)
}{
	{"one turn", func(tr *trial) { tr.oneTurn(guarded) }},
	{"one turn, control", func(tr *trial) { tr.oneTurn(unguarded) }},
	{"conversation", func(tr *trial) { tr.conversation(guarded) }},
	{"conversation, control", func(tr *trial) { tr.conversation(unguarded) }},
	{"edits and allowed values", (*trial).edits},
	{"notes and loops", (*trial).notesAndLoops},
	{"broken filters", (*trial).brokenFilters},
	{"not loaded", (*trial).notLoaded},
}

func TestBridge(t *testing.T) {
	t.Parallel()
	for adapter, client := range map[wire.Adapter]func(testing.TB) Bridged{
		wire.OpenCode1: func(t testing.TB) Bridged { return NewOpenCode(t, 1) },
		wire.OpenCode2: func(t testing.TB) Bridged { return NewOpenCode(t, 2) },
		wire.Pi:        func(t testing.TB) Bridged { return NewPi(t) },
	} {
		for _, scenario := range bridgeScenarios {
			t.Run(string(adapter)+"/"+scenario.name, func(t *testing.T) {
				t.Parallel()
				scenario.play(&trial{t: t, c: client(t), adapter: adapter, Home: NewHome(t), secrets: map[string]string{}})
			})
		}
	}
}

// TestBridgeAlone covers what no client can be made to do, and counts the bridge's child processes.
func TestBridgeAlone(t *testing.T) {
	t.Parallel()
	script, err := filepath.Abs("testdata/bridge.test.mjs")
	h := NewHome(t)
	h.must(err)
	h.run(nil, []string{Node(t), "--test", script})
}

// The one cell of docs/clients.md that no other test has. It fails on the day that the client lets a hook see them.
func TestCopilotSendsInstructionsUnmasked(t *testing.T) {
	h, c := guardedCopilot(t)
	secret := fake.AWSKeyID()
	h.Write("AGENTS.md", "Deploy with "+secret+"\n")
	if !h.Play(c, Script{Prompt: "go"}).Sent(secret) {
		t.Error("AGENTS.md was masked or left out")
	}
}

// trial is one scenario in one client.
type trial struct {
	*Home
	t       *testing.T
	c       Bridged
	adapter wire.Adapter

	// secrets holds a value for each path to the model.
	secrets map[string]string
}

type guarding bool

const guarded, unguarded guarding = true, false

// start returns what puts a client in the hands of nav-pilot, or leaves it bare.
func (tr *trial) start(g guarding) func(Client) Client {
	if g {
		return func(c Client) Client { return Launched(c) }
	}
	return func(c Client) Client { return c }
}

// checkSecrets fails if a guarded client sent any secret, or an unguarded one kept any back.
func (tr *trial) checkSecrets(g guarding, sent *Transcript) {
	tr.t.Helper()
	for path, secret := range tr.secrets {
		if leaked := sent.Sent(secret); leaked == bool(g) {
			tr.t.Errorf("%s: the secret was sent: %v, want %v", path, leaked, !g)
		}
		// Else the path was not taken, or more than the secret was kept back.
		if !sent.Sent(label(path)) {
			tr.t.Errorf("%s: the text beside the secret was not sent", path)
		}
	}
}

func label(path string) string {
	return "via-" + strings.NewReplacer(" ", "-", "'", "").Replace(path) + "-"
}
