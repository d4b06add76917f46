package client

import (
	"testing"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/config"
	"nav-pilot/lib/opencode"
)

func TestAPackagesRulesUndoNoneOfTheUsers(t *testing.T) {
	const packages = `{"bash":{"*":"ask","rm *":"deny"}}`
	const onlyDeny = `{"bash":{"rm *":"deny"}}`
	for users, want := range map[string]string{
		`{}`:                                        packages,
		`{"permission":{"read":"deny"}}`:            packages,
		`{"permission":{"bash":"deny"}}`:            `{"bash":{"*":"deny","rm *":"deny"}}`,
		`{"permission":"deny"}`:                     onlyDeny,
		`{"permission":{"ba*":"deny"}}`:             onlyDeny,
		`{"tools":{"bash":false}}`:                  onlyDeny,
		`{"permission":{"bash":{"curl *":"deny"}}}`: onlyDeny,
		`{"permission":{"bash":{"rm *":"ask"}}}`:    onlyDeny,
		`{"permissions":[{"action":"shell","resource":"*","effect":"deny"}]}`: onlyDeny,
	} {
		in := Input{Settings: config.Defaults(), Host: Host{OpencodeLayers: []opencode.Layer{{JSON: users}}}}
		in.AddOpencodeRules(opencode.RulesIn(gjson.Parse(packages)))
		if got := gjson.Get(in.OpencodeConfig[0], "permission").Raw; got != want {
			t.Errorf("over %s: got %s, want %s", users, got, want)
		}
	}
}

func TestAPackagesRulesLeaveConservativeAutonomyAsking(t *testing.T) {
	in := Input{Settings: config.Defaults(), Host: Host{OpencodeLayers: []opencode.Layer{{JSON: `{"permission":{"bash":"allow"}}`}}}}
	in.Settings.Client, in.Settings.Autonomy = Opencode, "conservative"
	in.AddOpencodeRules([]opencode.Rule{{Tool: "bash", Pattern: "rm *", Action: opencode.Deny}})
	plan, err := Build(in)
	if got := gjson.Get(plan.Env[opencode.ContentVariable], "permission.bash").Raw; err != nil || got != `{"*":"ask","rm *":"deny"}` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAnAgentsCommandsKeepToTheUsersRules(t *testing.T) {
	for users, want := range map[string]string{
		`{}`:                            "",
		`{"permission":"deny"}`:         `{"*":"deny","git *":"deny"}`,
		`{"permission":{"bash":"ask"}}`: `{"*":"deny","git *":"ask"}`,
		`{"permission":{"bash":{"git push*":"ask"}}}`:  `{"*":"deny","git *":"ask"}`,
		`{"permission":{"bash":{"git push*":"deny"}}}`: `{"*":"deny","git *":"allow","git push*":"deny"}`,
	} {
		in := Input{Settings: config.Defaults(), Host: Host{OpencodeLayers: []opencode.Layer{{JSON: users}}}}
		in.NarrowAgents(func() map[string]string {
			return map[string]string{"a": `{"bash":{"*":"deny","git *":"allow"},"edit":"deny"}`, "b": `{"edit":"deny"}`}
		})
		if want != "" {
			want = `{"a":{"permission":{"bash":` + want + `,"edit":"deny"}}}`
		}
		if got := gjson.Get(opencode.Merge(in.OpencodeConfig...), "agent").Raw; got != want {
			t.Errorf("under %s: got %s, want %s", users, got, want)
		}
	}
}
