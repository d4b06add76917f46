// Package wizard asks a user for the few settings that matter.
package wizard

import (
	"fmt"
	"slices"

	"nav-pilot/lib/config"
	"nav-pilot/lib/fnr"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/program"
	"nav-pilot/lib/prompt"
)

// advancedKeys are asked for in the table's own words.
var advancedKeys = [...]string{"model", "mode", "reasoning_effort", "context_tier", "ask_user", "copilot_auth_mode", "auto_update"}

// unset is the answer that leaves a choice to the client.
const unset = "unset"

// Ask puts the questions, with the values of presets as the answers that Enter
// gives, and returns the edits that save the answers. It writes nothing itself.
func Ask(asker *prompt.Asker, presets, saved config.Settings, advanced bool) ([]config.Edit, error) {
	w := wizard{asker: asker, presets: presets, saved: saved}
	questions := []func() error{w.askClient, w.askAutonomy, w.askTestNumbers}
	if advanced {
		for _, name := range advancedKeys {
			questions = append(questions, func() error { return w.askKey(name) })
		}
	}
	for _, ask := range questions {
		fmt.Fprintln(asker.Out)
		if err := ask(); err != nil {
			return nil, hint.With(fmt.Errorf("%w, so nothing is saved", err), "start again with: nav-pilot config setup")
		}
	}
	return w.edits, nil
}

type wizard struct {
	asker          *prompt.Asker
	presets, saved config.Settings
	edits          []config.Edit
}

func (w *wizard) choose(key, question, preset string, options []prompt.Option) error {
	answer, err := w.asker.One(question, options, preset)
	w.edits = append(w.edits, config.Setting(key, answer))
	return err
}

func (w *wizard) askClient() error {
	options := []prompt.Option{
		{Name: "copilot", Help: "GitHub Copilot CLI"},
		{Name: "opencode", Help: "opencode, on your Copilot subscription"},
		{Name: "pi", Help: "pi, which is experimental"},
	}
	for i, option := range options {
		if program.Find(option.Name) == "" {
			options[i].Help += " (not installed)"
		}
	}
	return w.choose("client", "Which coding agent should nav-pilot launch?", w.presets.Client, options)
}

func (w *wizard) askAutonomy() error {
	return w.choose("autonomy", "How much may the agent do without asking?", w.presets.Autonomy, []prompt.Option{
		{Name: "sandbox", Help: "It runs commands by itself, within the sandbox's limits"},
		{Name: "conservative", Help: "It asks before each action"},
	})
}

func (w *wizard) askTestNumbers() error {
	const key = "redact_allow_kinds"
	allows := func(s config.Settings) bool { return slices.Contains(s.RedactAllowKinds, fnr.HNumber) }
	fmt.Fprintln(w.asker.Out, "Identity numbers are masked before the model sees them. Nav's test numbers (month + 40)")
	fmt.Fprintln(w.asker.Out, "look exactly like the H-numbers of real patients, so a yes lets those through as well.")
	pass, err := w.asker.Confirm("Let Nav's test identity numbers pass?", allows(w.presets))
	if pass {
		w.edits = append(w.edits, config.Adding(key, fnr.HNumber))
	} else if allows(w.saved) {
		w.edits = append(w.edits, config.Removing(key, fnr.HNumber))
	}
	return err
}

func (w *wizard) askKey(name string) error {
	key, err := config.Lookup(name)
	if err != nil {
		return err
	}
	answer, err := w.answerFor(key)
	// A default stays out of the file, so that it can follow later versions.
	if answer == unset || answer == config.Text(key.Default) {
		w.edits = append(w.edits, config.Unsetting(name))
	} else {
		w.edits = append(w.edits, config.Setting(name, answer))
	}
	return err
}

func (w *wizard) answerFor(key config.Key) (string, error) {
	preset := config.Text(key.Value(w.presets))
	if preset == "" {
		preset = unset
	}
	if key.IsSwitch() {
		yes, err := w.asker.Confirm(key.Help+"\n"+key.Name+"?", preset == "true")
		return config.Text(yes), err
	}
	if key.Choices != nil {
		var options []prompt.Option
		for _, choice := range key.Choices {
			options = append(options, prompt.Option{Name: choice})
		}
		if key.Default == nil {
			options = append(options, prompt.Option{Name: unset, Help: "The client decides"})
		}
		return w.asker.One(key.Name+": "+key.Help, options, preset)
	}
	fmt.Fprintln(w.asker.Out, key.Help)
	for {
		answer, err := w.asker.Text(key.Name, preset)
		if err != nil {
			return "", err
		}
		if _, err = key.Parse(answer); err == nil {
			return answer, nil
		}
		fmt.Fprintln(w.asker.Out, err)
	}
}
