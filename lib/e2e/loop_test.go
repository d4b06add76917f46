package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"nav-pilot/lib/hook"
	"nav-pilot/lib/wire"
)

func TestCopilotLoops(t *testing.T) {
	copilot, home := NewCopilot(t), NewHome(t)
	settings := wire.Settings{BinDir: home.Bin, KeyFile: filepath.Join(home.Dir, "key")}
	if _, err := wire.Install(filepath.Join(home.Dir, ".copilot", "hooks"), settings); err != nil {
		t.Fatal(err)
	}
	file := home.Write("a.txt", "alpha\n")
	var steps []Step
	rounds := func(name string, count int, calls ...func(id string) Step) {
		for n := range count * len(calls) {
			steps = append(steps, calls[n%len(calls)](fmt.Sprint(name, n+1)))
		}
	}
	shell := func(command string) func(string) Step {
		return func(id string) Step { return copilot.Shell(id, command) }
	}
	rounds("poll", 7, shell("echo x >> polls; grep -c x polls"))
	rounds("cycle", 4, shell("date; echo stuck"), func(id string) Step { return copilot.View(id, file) })
	rounds("edit", 4, func(id string) Step { return copilot.Edit(id, file, "missing", "beta") })
	rounds("repeat", 6, shell("echo ran >> runs; echo same"))
	rounds("other", 1, shell("echo other"))
	sent := home.Play(copilot, Script{Prompt: "Go on", Steps: steps})

	want := map[string]hook.Note{"repeat4": hook.RepeatNote, "repeat5": hook.RepeatNote, "repeat6": hook.LoopRefusal}
	for _, step := range steps {
		result := sent.Results[step.ID]
		switch note, noted := want[step.ID]; {
		case step.ID == "cycle8":
			if !strings.Contains(result, hook.CycleNote.With("view")) {
				t.Errorf("the cycle was not noted: %q", result)
			}
		case noted && !strings.Contains(result, note.With("bash")):
			t.Errorf("%s lacks its note: %q", step.ID, result)
		case !noted && (result == "" || strings.Contains(result, "Loop warning") || strings.Contains(result, "Denied")):
			t.Errorf("%s was not left alone: %q", step.ID, result)
		}
	}
	if !slices.ContainsFunc(sent.Prompts, func(p string) bool { return strings.Contains(p, hook.FailedEditNote.With("edit")) }) {
		t.Errorf("the failing edit was not noted: %q", sent.Prompts)
	}
	if runs := strings.Count(home.Read("runs"), "ran"); runs != 5 {
		t.Errorf("the repeated command ran %d times, want 5", runs)
	}
}
