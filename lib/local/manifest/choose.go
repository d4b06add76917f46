package manifest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/version"
)

// running is a variable for the tests' sake.
var running = version.String

func isVersion(text string) bool {
	date, _, _ := strings.Cut(text, "-")
	_, err := time.Parse("2006.01.02", date)
	return err == nil && isName(text)
}

// fits reports whether this nav-pilot is new enough for the model.
func (m Model) fits() bool {
	const timed = len("2006.01.02-150405") // The commit's hash has no order.
	return running() == version.Development || running() >= m.MinNavPilot[:min(timed, len(m.MinNavPilot))]
}

func (m Model) tooNew() error {
	return hint.With(fmt.Errorf("%s needs nav-pilot %s or newer", m.Key, m.MinNavPilot), "run: nav-pilot upgrade")
}

// Offered returns the models that this nav-pilot is new enough for.
func (m Manifest) Offered() []Model {
	return slices.DeleteFunc(slices.Clone(m.Models), func(model Model) bool { return !model.fits() })
}

// Find returns the model with that key or id, in any letter case.
func (m Manifest) Find(name string) (Model, error) {
	name = strings.TrimSpace(name)
	at := slices.IndexFunc(m.Models, func(model Model) bool { return strings.EqualFold(model.Key, name) || strings.EqualFold(model.ID, name) })
	switch {
	case at < 0:
		return Model{}, hint.With(fmt.Errorf("the manifest has no model %.100q", name), "run: nav-pilot alpha local models")
	case !m.Models[at].fits():
		return Model{}, m.Models[at].tooNew()
	}
	return m.Models[at], nil
}

// Retired returns the replaced models. Each has its successor's needs and limits, and is trusted with nothing.
func (m Manifest) Retired() (models []Model) {
	for id, key := range m.Replaced {
		if old, err := m.Find(key); err == nil && !slices.ContainsFunc(m.Models, func(model Model) bool { return model.ID == id }) {
			old.ID, old.Name, old.Revision, old.Default, old.Capabilities.Classes = id, id, "", false, nil
			models = append(models, old)
		}
	}
	slices.SortFunc(models, func(a, b Model) int { return strings.Compare(a.ID, b.ID) })
	return models
}

// Choice is the model that a setting stands for.
type Choice struct {
	Model

	// Explicit says that the setting led to the model, and not the default.
	Explicit bool

	// Note, if set, says why the model is another than the setting names, or soon will be. It has a hint.
	Note error
}

// Choose returns the model for a value of local_model. A replaced model is kept
// for as long as it is downloaded and its successor is not.
func (m Manifest) Choose(setting string, downloaded func(Model) bool) (Choice, error) {
	var note error
	if setting != "" {
		model, err := m.Find(setting)
		if err == nil {
			return Choice{model, true, nil}, nil
		}
		for _, old := range m.Retired() {
			if strings.EqualFold(old.ID, setting) {
				return m.succeed(old, downloaded)
			}
		}
		note = hint.With(fmt.Errorf("%w, so the default model is used", err), hint.Of(err))
	}
	model, err := m.Find(m.Models[slices.IndexFunc(m.Models, func(model Model) bool { return model.Default })].Key)
	return Choice{model, false, note}, err
}

func (m Manifest) succeed(old Model, downloaded func(Model) bool) (Choice, error) {
	successor, err := m.Find(old.Key)
	replaced := fmt.Errorf("%s has been replaced by %s", old.ID, successor.Key)
	if downloaded(old) && !downloaded(successor) {
		return Choice{old, true, hint.With(fmt.Errorf("%w, and is used until that is downloaded", replaced), "run: nav-pilot alpha local init")}, nil
	}
	return Choice{successor, true, hint.With(replaced, "run: nav-pilot alpha local use "+successor.Key)}, err
}
