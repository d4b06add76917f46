package translate

import (
	"encoding/json"
	"testing"
)

func TestToolsBecomePermissions(t *testing.T) {
	for want, tools := range map[string][]string{
		`null`: {"read", "*"},
		`{}`:   {"Execute", "shell(git:*)", "read/readFile", "edit", "search", "web", "todo"},
		`{"bash":"deny","edit":"deny","glob":"deny","grep":"deny","list":"deny","read":"deny","todowrite":"deny","webfetch":"deny","websearch":"deny"}`: {"io.github.x/read/edit"},
		`{"bash":{"*":"deny","gh pr":"allow","gh pr *":"allow","make":"allow"},"glob":"deny","websearch":"deny"}`: {
			"shell(gh pr:*)", "shell(make)", "view", "create", "grep", "fetch", "todo"},
	} {
		if got, _ := json.Marshal(permissionOf(tools)); string(got) != want {
			t.Errorf("%q: got %s", tools, got)
		}
	}
	if permissionOf(nil) != nil || len(permissionOf([]string{})) != len(grantors) {
		t.Error("no list must allow every tool, and an empty one none")
	}
}
