// Package models finds out which models a client can use.
package models

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/client"
	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/local"
	"nav-pilot/lib/nearest"
)

// builtIn serves while no client can be asked. It is the list of Copilot CLI 1.0.102.
const builtIn = `auto claude-sonnet-5.5 claude-sonnet-5 claude-fable-5.1 claude-fable-5 claude-opus-5.5 claude-opus-5
claude-opus-4.8 claude-opus-4.8-fast claude-sonnet-4.6 claude-haiku-5.5 claude-haiku-4.5 gpt-6.1-sol gpt-6-sol gpt-6-luna
gpt-6-astra gpt-5.6-sol gpt-5.6-terra gpt-5.6-luna gpt-5.5 gpt-5.4 gpt-5.4-mini gpt-5.3-codex gpt-5-mini mai-code-1.1-flash
gemini-4-argon gemini-3.8-flash gemini-3.7-flash grok-4.7 grok-4.6 grok-4.5 kimi-k3`

// Known reports whether an id is among Copilot's built-in ones.
func Known(id string) bool { return slices.Contains(strings.Fields(builtIn), id) }

// Model is one model, under an id that the model setting takes.
type Model struct {
	ID     string `json:"id"`
	Label  string `json:"label"`
	Chosen bool   `json:"chosen"`
}

// List asks the client for its models, and marks the chosen one. If the client
// cannot say, it returns the built-in list together with the reason.
func List(s config.Settings) (list []Model, reason error) {
	ids, err := ask(s.Client)
	if err == nil {
		remember(s.Client, ids)
		if !slices.ContainsFunc(ids, func(id string) bool { return !client.IsZens(id) }) {
			reason = hint.With(errors.New("opencode is not signed in to GitHub Copilot, so these are only the models of its own service"),
				"run: opencode auth login")
		}
	} else {
		reason = fmt.Errorf("%w, so this is nav-pilot's own list, which may be out of date", err)
		ids = builtInFor(s.Client)
	}
	for _, id := range ids {
		list = append(list, Model{id, label(id), names(s.Model, id)})
	}
	if id := local.Chosen(s); id != "" {
		list = append(list, Model{local.Alias, id + ", the local model", local.Picks(s, s.Model)})
	}
	return list, reason
}

func builtInFor(name string) []string {
	ids := strings.Fields(builtIn)
	if name == client.Copilot {
		return ids
	}
	for i, id := range ids {
		ids[i] = client.CopilotProvider + id
	}
	return ids[1:] // Only Copilot CLI has auto.
}

// names reports whether a setting stands for an id. A bare one means Copilot's.
func names(setting, id string) bool {
	return strings.TrimPrefix(setting, client.CopilotProvider) == strings.TrimPrefix(id, client.CopilotProvider)
}

// Matching returns the models that have every word in their id or label.
func Matching(list []Model, words []string) []Model {
	return slices.DeleteFunc(slices.Clone(list), func(m Model) bool {
		text := strings.ToLower(m.ID + " " + m.Label)
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) })
	})
}

// label spells an id for people: gpt-6-sol is GPT-6 Sol.
func label(id string) string {
	words := strings.FieldsFunc(id[strings.LastIndexByte(id, '/')+1:], func(r rune) bool { return r == '-' })
	for i, word := range words {
		if words[i] = strings.ToUpper(word[:1]) + word[1:]; word == "gpt" || word == "mai" || word == "glm" {
			words[i] = strings.ToUpper(word)
		}
	}
	return strings.Replace(strings.Join(words, " "), "GPT ", "GPT-", 1)
}

// Check returns a warning if the chosen model is neither built in nor in the
// client's last answer. It starts no program, so a launch can afford it.
func Check(s config.Settings) error {
	if s.Model == "" || s.Model == "auto" || local.Picks(s, s.Model) {
		return nil
	}
	remembered, _ := os.ReadFile(memoryOf(s.Client))
	var known []string
	for id := range strings.FieldsSeq(string(remembered) + " " + builtIn) {
		if names(s.Model, id) {
			return nil
		}
		known = append(known, strings.TrimPrefix(id, client.CopilotProvider))
	}
	advice := "ask the client for its models with: nav-pilot models"
	if meant := nearest.Word(strings.TrimPrefix(s.Model, client.CopilotProvider), known); meant != "" {
		advice = "did you mean " + meant + "? If not, " + advice
	}
	return hint.With(errors.New("the model is not one that "+s.Client+" is known to have"), advice)
}

// memoryOf returns the file with a client's last answer, or "".
func memoryOf(name string) string {
	dir, err := config.Dir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "model-lists", name+".txt")
}

// remember may fail: all that is lost is a better warning.
func remember(name string, ids []string) {
	if file := memoryOf(name); file != "" {
		_ = atomicfile.Write(file, []byte(strings.Join(ids, "\n")+"\n"))
	}
}
