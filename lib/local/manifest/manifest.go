// Package manifest knows which models the managed server may load.
//
// A manifest comes from the network and is untrusted, so [Parse] refuses all of
// one that has a bad entry. [Load] never waits for the network, [Refresh] does,
// and [Manifest.Choose] turns the user's setting into a model.
package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// trialPublisher is set by the linker, in the build that the tests make.
var trialPublisher string

// Trial reports whether this build accepts one more publisher, and a machine other than a Mac.
func Trial() bool { return trialPublisher != "" }

func publishers() []string {
	if Trial() {
		return []string{"mlx-community", "lmstudio-community", trialPublisher}
	}
	return []string{"mlx-community", "lmstudio-community"}
}

const (
	schemaVersion = 1
	backend       = "mlx-lm"
	maxSize       = 1 << 20
	maxGB         = 4096
)

// Manifest lists the models on offer.
type Manifest struct {
	SchemaVersion int     `json:"schema_version"`
	Models        []Model `json:"models"`

	// Replaced gives the key of the successor, by the id of a model that is no longer offered.
	Replaced map[string]string `json:"replaced"`
}

// Model is one entry.
type Model struct {
	Key      string `json:"key"`
	Name     string `json:"name"`
	ID       string `json:"model"` // publisher/name on Hugging Face
	Revision string `json:"revision"`
	Backend  string `json:"backend"`
	Default  bool   `json:"default"`

	WeightsGB    float64 `json:"weights_gb"`
	MinRAMGB     float64 `json:"min_ram_gb"`
	WiredLimitGB float64 `json:"wired_limit_gb"`
	MinNavPilot  string  `json:"min_nav_pilot"`

	RecommendedFor words  `json:"recommended_for"`
	Params         Params `json:"params"`
	Capabilities   struct {
		Classes map[string]struct {
			Delegate string `json:"delegate"`
		} `json:"classes"`
	} `json:"capabilities"`
}

// words is a list of strings, or one.
type words []string

func (w *words) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*w = words{""}
		return json.Unmarshal(data, &(*w)[0])
	}
	return json.Unmarshal(data, (*[]string)(w))
}

// Trusted returns the classes of work that may be handed to the model, sorted.
func (m Model) Trusted() (classes []string) {
	for name, class := range m.Capabilities.Classes {
		if class.Delegate == "trusted" {
			classes = append(classes, name)
		}
	}
	slices.Sort(classes)
	return classes
}

// Parse reads and validates a manifest.
func Parse(data []byte) (Manifest, error) {
	if len(data) > maxSize {
		return Manifest{}, errors.New("it is larger than 1 MiB")
	}
	var m Manifest
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &m)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Manifest{}, fmt.Errorf("%.60q cannot be a JSON %s", mismatch.Field, mismatch.Value)
	} else if err != nil {
		return Manifest{}, fmt.Errorf("it is not JSON in UTF-8: %w", err)
	}
	if err := m.check(); err != nil {
		return Manifest{}, err
	}
	return m, nil
}

func (m Manifest) check() error {
	if m.SchemaVersion != schemaVersion {
		return fmt.Errorf("its schema_version is %d, and this nav-pilot reads %d", m.SchemaVersion, schemaVersion)
	}
	defaults, keys := 0, map[string]bool{}
	for _, model := range m.Models {
		if err := model.check(); err != nil {
			return fmt.Errorf("model %.60q: %w", model.Key, err)
		}
		if keys[strings.ToLower(model.Key)] {
			return fmt.Errorf("two models have the key %q", model.Key)
		}
		keys[strings.ToLower(model.Key)] = true
		if model.Default {
			defaults++
		}
	}
	if defaults != 1 {
		return fmt.Errorf("it has %d default models, and needs exactly one", defaults)
	}
	for _, id := range slices.Sorted(maps.Keys(m.Replaced)) {
		if err := checkID(id); err != nil {
			return fmt.Errorf("replaced: %w", err)
		}
		if !keys[strings.ToLower(m.Replaced[id])] {
			return fmt.Errorf("replaced: no model has the key %.60q", m.Replaced[id])
		}
	}
	return nil
}

func (m Model) check() error {
	outOfRange := func(gb float64) bool { return gb < 0 || gb > maxGB }
	switch {
	case !isName(m.Key):
		return errors.New("its key must be letters, digits and . _ -")
	case m.Revision != "" && !isName(m.Revision):
		return errors.New("its revision must be a commit, a tag or a branch")
	case m.Backend != backend && m.Backend != "" && m.fits():
		return fmt.Errorf("its backend is %.60q, not %s", m.Backend, backend)
	case outOfRange(m.WeightsGB) || outOfRange(m.MinRAMGB) || outOfRange(m.WiredLimitGB):
		return fmt.Errorf("its sizes must be from 0 to %d GB", maxGB)
	case m.MinNavPilot != "" && !isVersion(m.MinNavPilot):
		return errors.New("its min_nav_pilot must start with YYYY.MM.DD")
	case strings.ContainsFunc(m.Name+strings.Join(m.RecommendedFor, ""), unicode.IsControl):
		return errors.New("its texts hold control characters")
	}
	if err := checkID(m.ID); err != nil {
		return err
	}
	return m.Params.check()
}

func checkID(id string) error {
	publisher, name, _ := strings.Cut(id, "/")
	if !isName(publisher) || !isName(name) {
		return fmt.Errorf("the id %.100q is not of the form publisher/name", id)
	}
	if !slices.Contains(publishers(), publisher) {
		return fmt.Errorf("the publisher %q is not one of %s", publisher, strings.Join(publishers(), ", "))
	}
	return nil
}

// isName follows Hugging Face's rule for names, by which none reads as a path or a flag.
func isName(name string) bool {
	const longest = 96
	foreign := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
	}
	return name != "" && len(name) <= longest && !strings.ContainsFunc(name, foreign) &&
		name == strings.Trim(name, ".-") && !strings.Contains(name, "..") && !strings.Contains(name, "--")
}
