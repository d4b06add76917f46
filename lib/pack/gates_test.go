package pack

import (
	"strings"
	"testing"
)

func TestAGatesCommandFollowsTheUsersSettings(t *testing.T) {
	const file = ".github/hooks/copilot-hooks.json"
	w := newWorld(t, t.TempDir())
	w.write("pkg/hooks/g.py", "")
	w.install()
	w.write("repo/"+file, strings.Replace(w.files("repo")[file], `"timeoutSec": 5`, `"timeoutSec": 9, "failClosed": true`, 1))
	check := func(where, command string) {
		if !strings.Contains(command, "g.py 7 ") || !strings.Contains(command, "is set to refuse") {
			t.Errorf("%s runs %s", where, command)
		}
	}
	set, err := w.manager().Gates(w.repo())
	w.must(err)
	check("the bridge", set.Gates[0].Command)
	w.sync(SyncOptions{Apply: true})
	check("Copilot", w.files("repo")[file])
}
