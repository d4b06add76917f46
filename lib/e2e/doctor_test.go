package e2e

import (
	"strings"
	"testing"

	"nav-pilot/corpus/fake"
)

// Doctor only imitates the client, so the real one must come to the same result.
func TestDoctorAgreesWithCopilot(t *testing.T) {
	for name, spoil := range map[string]func(h *Home){
		"a start-up file that prints": func(h *Home) { h.Env = append(h.Env, "BASH_ENV="+h.Write("greeting", "echo hello\n")) },
		"an entry with no time": func(h *Home) {
			const file = "../.copilot/hooks/nav-pilot.json"
			h.Write(file, strings.ReplaceAll(h.Read(file), `"timeoutSec": 60`, `"timeoutSec": 0`))
		},
	} {
		t.Run(name, func(t *testing.T) {
			h, c := guardedCopilot(t)
			spoil(h)
			number := fake.IdentityNumber()
			sent := h.Play(c, Script{Prompt: "go", Steps: []Step{c.View("read", h.Write("person.txt", "fnr "+number+"\n"))}})
			leaked, report := sent.Sent(number), h.NavPilot("doctor")
			t.Log("leaked:", leaked)
			if leaked != strings.Contains(report, "UNMASKED") {
				t.Errorf("leaked is %v, but doctor says:\n%s", leaked, report)
			}
		})
	}
}
