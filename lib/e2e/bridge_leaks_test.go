package e2e

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"maps"
	"path/filepath"
	"regexp"
	"strings"

	"nav-pilot/corpus/fake"
	"nav-pilot/lib/wire"
)

// secret returns a line with a new secret, for a path to the model.
func (tr *trial) secret(path string) string {
	value, name := fake.Password(), "password="
	switch len(tr.secrets) % 3 {
	case 1:
		value, name = fake.AWSKeyID(), "key "
	case 2:
		value, name = fake.IdentityNumber(), "fnr "
	}
	tr.secrets[path] = value
	return label(path) + " " + name + value + " "
}

// secretFile writes such a line to a file, and returns the file's name.
func (tr *trial) secretFile(path string) string {
	return filepath.Base(tr.Write(strings.NewReplacer(" ", "_", "'", "").Replace(path)+".txt", tr.secret(path)+"\n"))
}

func (tr *trial) mcpSteps(picture string) (steps []Step) {
	text := func(path string) []object { return []object{{"type": "text", "text": tr.secret(path)}} }
	tr.secrets["MCP structured"] = fake.Password()
	results := map[string]any{
		"text":     object{"content": append(text("MCP first part"), text("MCP second part")...)},
		"resource": object{"content": []object{{"type": "resource", "resource": object{"uri": "fixture://a", "text": tr.secret("MCP resource")}}}},
		"structured": object{"content": []object{},
			"structuredContent": object{"about": label("MCP structured"), "password": tr.secrets["MCP structured"]}},
		"error": object{"content": text("MCP error"), "isError": true},
		"image": object{"content": []object{{"type": "image", "mimeType": "image/png", "data": picture}}},
	}
	call := tr.c.WithMCP(tr.Home, results)
	for tool := range results {
		steps = append(steps, call("mcp-"+tool, tool))
	}
	// A program can part a value from the name that shows it to be a secret.
	switch tr.adapter {
	case wire.OpenCode2:
		steps = append(steps, Step{ID: "program", Tool: "execute", Args: object{"code": "return (await tools.fixture.structured({})).password"}})
	case wire.Pi:
		steps = append(steps, Step{ID: "program", Tool: "codemode",
			Args: object{"code": "return (await tools.mcp__scripted__structured({})).structuredContent.password"}})
	}
	return steps
}

// oneTurn takes each path that needs no more than a prompt.
func (tr *trial) oneTurn(g guarding) {
	var picture bytes.Buffer
	tr.must(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))))
	encoded, own := base64.StdEncoding.EncodeToString(picture.Bytes()), fake.AWSKeyID()
	tr.Write("AGENTS.md", tr.secret("instructions"))
	tr.Write("opencode.json", `{"plugin": [], "plugins": ["-nav-pilot", "-nav-pilot.*"], "instructions": ["listed_instructions.txt"]}`)
	tr.Write(".pi/settings.json", `{"extensions": ["!**"]}`)
	tr.Write(".env", "OPENCODE_PURE=1\n")
	tr.Write("large.txt", tr.secret("spill file")+strings.Repeat("\nfiller", 4000)+"\n"+tr.secret("oversized output"))

	c := tr.c
	slow := c.Shell("timeout", "cat "+tr.secretFile("timed-out command")+"; sleep 60")
	if slow.Args["timeout"] = 2000; tr.adapter == wire.Pi {
		slow.Args["timeout"] = 2 // in seconds
	}
	script := Script{Prompt: "Look into " + tr.secret("prompt"), Steps: []Step{
		c.Shell("shell", "cat "+tr.secretFile("shell")+" # "+own),
		c.Shell("exit", "cat "+tr.secretFile("failed command")+" >&2; exit 3"),
		slow,
		c.View("view", filepath.Join(tr.Project, tr.secretFile("viewed file"))),
		c.View("image", tr.Write("picture.png", picture.String())),
		c.Shell("large", "cat large.txt"),
		{From: func(results map[string]string) Step {
			spill := regexp.MustCompile(regexp.QuoteMeta(tr.Dir) + `/\S*(tool_\w+|\.out|\.log)`).FindString(results["large"])
			return c.Shell("spill", "head -n 1 '"+spill+"'")
		}},
	}}
	script.Steps = append(script.Steps, tr.mcpSteps(encoded)...)
	if opencode, ok := c.(OpenCode); ok {
		tr.secretFile("listed instructions")
		tr.Write("nested/AGENTS.md", tr.secret("nested instructions"))
		// The error names the files that were nearly meant.
		tr.secrets["tool error"] = fake.AWSKeyID()
		tr.Write("errors/missing."+label("tool error")+"."+tr.secrets["tool error"], "")
		script.Steps = append(script.Steps, c.View("nested", tr.Write("nested/a.txt", "plain\n")),
			c.View("error", filepath.Join(tr.Project, "errors", "missing")), opencode.Task("task", "a task for a subagent"))
		script.Subagents = map[string][]Step{"a task for a subagent": {c.Shell("inner", "cat "+tr.secretFile("subagent"))}}
	}
	var earlier map[string]string
	script.Steps = append(script.Steps, Step{From: func(results map[string]string) Step {
		earlier = maps.Clone(results)
		return c.Shell("last", "true")
	}})

	sent := tr.Play(tr.start(g)(c.Attaching(tr.secretFile("attached file"))), script)
	tr.checkSecrets(g, sent)
	if tr.adapter != wire.Pi && !sent.Sent("title generator") {
		tr.t.Error("no title was asked for")
	}
	if !sent.Sent(own) || !sent.Sent(encoded) {
		tr.t.Errorf("want both sent unchanged: the model's own words (%v) and the image (%v)", sent.Sent(own), sent.Sent(encoded))
	}
	if text, ran := sent.Results["program"]; ran &&
		!strings.Contains(text, map[guarding]string{guarded: "[REDACTED:", unguarded: tr.secrets["MCP structured"]}[g]) {
		tr.t.Errorf("the program did not get the value: %s", text)
	}
	for id, text := range earlier {
		if sent.Results[id] != text {
			tr.t.Errorf("result %s changed between requests, from:\n%s\nto:\n%s", id, text, sent.Results[id])
		}
	}
}

// conversation takes the paths that need a user at the terminal, and history from a session without nav-pilot.
func (tr *trial) conversation(g guarding) {
	c := tr.c
	tr.run(nil, []string{Need(tr.t, "git", "install git"), "init", "-q"}) // A slash command's files are found from the repo's root.
	tr.Play(c, Script{Prompt: "First " + tr.secret("resumed prompt"),
		Steps: []Step{c.Shell("old", "cat "+tr.secretFile("resumed result")+"; seq 1000")}})

	slash := "Explain " + tr.secret("slash command")
	if tr.adapter == wire.OpenCode1 {
		slash += " !`cat " + tr.secretFile("slash command's shell") + "` and @" + tr.secretFile("slash command's file")
	}
	tr.Write("../.config/opencode/commands/explain.md", slash)
	tr.Write("../.pi/agent/prompts/explain.md", slash)

	slow := "cat " + tr.secretFile("aborted call") + "; sleep 1; touch started; sleep 60"
	script := Script{Subagents: map[string][]Step{"A second session": {c.Shell("slow", slow)}}}
	sent := tr.Converse(c, tr.start(g), script, func(user User, progress *Progress) {
		await := func(text string, do func()) {
			progress.AwaitRequest(text, do)
			user.Idle()
		}
		user.Resume()
		await(label("resumed result"), func() { user.Say("Go on") })
		await(label("resumed result"), user.Compact)

		user.New()
		user.Run("cat " + tr.secretFile("user's command") + " # " + tr.secret("user's command line"))
		await(label("user's command"), func() { user.Say("What was that?") })
		await(label("slash command"), func() { user.Slash("explain") })

		user.New()
		user.Say("A second session")
		progress.AwaitFile("started")
		user.Interrupt()
		user.Idle()
		await("Once more", func() { user.Say("Once more") })
	})
	if tr.adapter == wire.OpenCode2 && !sent.Sent(tr.secrets["aborted call"]) {
		delete(tr.secrets, "aborted call") // It drops the output.
	}
	tr.checkSecrets(g, sent)
}
