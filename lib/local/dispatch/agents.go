package dispatch

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/pack/catalog"
)

// Agents finds the agents of opencode that config folders and a merged configuration define.
type Agents struct {
	Dirs   []string // the weakest first
	Config gjson.Result
}

// Both generations read the singular and the plural, as a folder and as a key.
var agentPlaces = [...]string{"agent", "agents"}

// Names returns the agents' names, sorted.
func (a Agents) Names() (names []string) {
	for _, place := range agentPlaces {
		for name := range a.Config.Get(place).Map() {
			names = append(names, name)
		}
		for _, dir := range a.Dirs {
			entries, _ := os.ReadDir(filepath.Join(dir, place))
			for _, entry := range entries {
				if name, found := strings.CutSuffix(entry.Name(), ".md"); found {
					names = append(names, name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Model returns the model that an agent names, or "", and whether there is such an agent.
func (a Agents) Model(name string) (model string, defined bool) {
	for _, place := range agentPlaces {
		if entry := a.Config.Get(place + "." + gjson.Escape(name)); entry.Exists() {
			model, defined = cmp.Or(entry.Get("model").Str, model), true
		}
		for _, dir := range a.Dirs {
			if text, err := os.ReadFile(filepath.Join(dir, place, name+".md")); err == nil {
				document, _ := catalog.ParseDocument(name, text) // opencode reports a broken one.
				model, defined = cmp.Or(document.Text("model"), model), true
			}
		}
	}
	return model, defined
}
