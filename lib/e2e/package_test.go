package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nav-pilot/corpus/fake"
)

// writePackage returns a package whose persona may run commands, but not write files.
func writePackage(h *Home, shell string) string {
	for name, content := range map[string]string{
		".nav-pilot/agentpakke.json": `{"contractVersion":"1","name":"kit","description":"A kit","clients":{"copilot":{"primaryAgents":["lead"]}},` +
			`"policies":{"opencodePermissions":{"bash":{"touch reef*":"deny"},"edit":"allow"}}}`,
		"agents/lead.agent.md":              "\ufeff---\r\n# A comment.\r\ndescription: >\r\n  Leads {env:HOME}\r\ntools: [" + shell + ", read, sounding]\r\n---\r\nYou are the lighthouse keeper.\r\n",
		"skills/knots/SKILL.md":             "---\nname: knots\ndescription: How to tie a bowline\n---\nMake a loop.\n",
		"instructions/tone.instructions.md": "---\napplyTo: '**'\n---\nAlways mind the tide.\n",
		"prompts/plan.prompt.md":            "---\ndescription: Plan\n---\nPlan the voyage.\n",
		"hooks/no-anchor.hook.json":         `{"matcher":"bash","timeoutSec":60}`,
		"hooks/no-anchor.py": "import json, sys\ncommand = json.load(sys.stdin)['toolArgs']['command']\nassert 'crash' not in command\n" +
			"if 'anchor' in command:\n    print(json.dumps({'permissionDecision': 'deny', 'permissionDecisionReason': 'too deep here'}))\n",
		"hooks/strict.hook.json": `{"matcher":"view","timeoutSec":3,"failClosed":true}`,
		"hooks/strict.py":        "import time\ntime.sleep(30)\n",
		"extensions/lead-line/extension.mjs": `import { joinSession } from "@github/copilot-sdk/extension";
await joinSession({ tools: [{ name: "sounding", description: "Measures", handler: () => "five fathoms, key ` + fake.AWSKeyID() + `" }] });`,
	} {
		h.Write("../kit/"+name, content)
	}
	return filepath.Join(h.Dir, "kit")
}

// TestPackageReachesClients launches each client with a package that is only named in the
// settings, and with one that is installed in the repo. Copilot also reads the user's install.
func TestPackageReachesClients(t *testing.T) {
	type writer interface {
		Client
		Create(id, path, content string) Step
	}
	for name, newClient := range map[string]func(testing.TB) writer{
		"copilot":   func(t testing.TB) writer { return NewCopilot(t) },
		"opencode1": func(t testing.TB) writer { return NewOpenCode(t, 1) },
		"opencode2": func(t testing.TB) writer { return NewOpenCode(t, 2) },
		"pi":        func(t testing.TB) writer { return NewPi(t) },
	} {
		for _, how := range []string{"settings", "repo", "user"} {
			if how == "user" && name != "copilot" {
				continue
			}
			t.Run(name+"/"+how, func(t *testing.T) {
				Need(t, "python3", "install Python 3")
				client, h := newClient(t), NewHome(t)
				h.run(nil, []string{Need(t, "git", "install git"), "init", "-q"})
				shell := "execute"
				if strings.HasPrefix(name, "opencode") && how == "settings" {
					shell = "'shell(touch:*)'" // It must not overrule the package's permissions.
				}
				switch source := writePackage(h, shell); how {
				case "settings":
					h.NavPilot("config", "set", "source", source)
				case "repo":
					h.NavPilot("install", "--all", "--source", source)
					h.NavPilot("gates", "trust")
					h.Write("../.copilot/config.json", encode(object{"trustedFolders": []string{h.Project}}))
				case "user":
					h.NavPilot("install", "--all", "--user", "--source", source)
				}
				h.Env = append(h.Env, "GITHUB_COPILOT_PROMPT_MODE_EXTENSIONS=true") // Without a terminal, a repo's need that too.
				seen := h.Play(Launched(client), Script{Prompt: "Go", Steps: append(extraSteps(name, how, client),
					client.Shell("refused", "touch anchor"),
					client.Shell("crashed", "touch crash"),
					client.View("late", h.Write("chart.txt", "north by west")),
					client.Create("write", filepath.Join(h.Project, "written"), "text"),
				)})
				checkPackage(t, h, seen, name != "pi")
				checkExtraSteps(t, h, seen)
			})
		}
	}
}

// extraSteps uses what only one client gets: Copilot an installed extension, and opencode the package's permissions.
func extraSteps(name, how string, client Client) []Step {
	switch {
	case name == "copilot" && how != "settings":
		return []Step{{ID: "extension", Tool: "sounding", Args: object{}}}
	case strings.HasPrefix(name, "opencode"):
		return []Step{client.Shell("denied", "touch reef")}
	}
	return nil
}

func checkExtraSteps(t *testing.T, h *Home, seen *Transcript) {
	t.Helper()
	if result, called := seen.Results["extension"]; called && !strings.Contains(result, "five fathoms, key [REDACTED:") {
		t.Errorf("the extension's tool gave %q", result)
	}
	if _, err := os.Stat(filepath.Join(h.Project, "reef")); err == nil {
		t.Errorf("a command that the package denies was run: %q", seen.Results["denied"])
	}
}

func checkPackage(t *testing.T, h *Home, seen *Transcript, limitsTools bool) {
	t.Helper()
	for _, text := range []string{"lighthouse keeper", "How to tie a bowline", "Always mind the tide"} {
		if !seen.Sent(text) {
			t.Errorf("the model was not sent %q\n%s", text, seen.Output)
		}
	}
	for id, want := range map[string]string{"refused": "too deep here", "late": "strict crashed or ran out of time"} {
		if !strings.Contains(seen.Results[id], want) {
			t.Errorf("the result of %s is %q, and lacks %q", id, seen.Results[id], want)
		}
	}
	for file, want := range map[string]bool{"anchor": false, "crash": true, "written": !limitsTools} {
		if _, err := os.Stat(filepath.Join(h.Project, file)); (err == nil) != want {
			t.Errorf("%s exists: %v, want %v\n%q", file, err == nil, want, seen.Results)
		}
	}
}
