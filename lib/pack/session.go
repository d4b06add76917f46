package pack

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/translate"
)

// Layer is a folder with a package in the client's form.
type Layer struct {
	state.Scope
	state.Wishes

	// Origin is the repo's scope or the user's, whichever the package is for.
	Origin state.Scope

	// Installed is set if Copilot finds the folder by itself, and FromRepo if it is a copy of the repo's install.
	Installed, FromRepo bool

	// Extensions is set if some of Copilot's are installed here.
	Extensions bool
}

// Session is what a client gets of the packages.
type Session struct {
	// Layers has the repo's package before the user's.
	Layers []Layer

	// Persona is empty if no layer has one, and PersonaFile if it is no agent of theirs.
	Persona, PersonaFile string

	// Model and Compatibility are the package's wishes.
	Model, Compatibility string

	// Gates is where the gates of a package that is not installed are. Its Root is empty if there are none.
	Gates state.Scope
}

// choose takes the persona and model from the first layer that has them. A persona that is not on disk would stop the client.
func (s *Session) choose(o LaunchOptions) {
	s.Persona = o.Persona
	for _, layer := range s.Layers {
		if s.Persona == "" {
			if persona := translate.Primaries(layer.Clients, o.Client)[0]; s.agentFile(o.Client, persona) != "" {
				s.Persona = persona
			}
		}
		wishes := layer.Clients[o.Client]
		s.Model, s.Compatibility = cmp.Or(s.Model, wishes.DefaultModel), cmp.Or(s.Compatibility, wishes.Compatibility)
	}
	s.PersonaFile = s.agentFile(o.Client, s.Persona)
	if s.Model == "inherit" {
		s.Model = ""
	}
}

func (s *Session) agentFile(client, name string) string {
	for _, layer := range s.Layers {
		if path := layer.Has(layer.agentPath(client, name)); path != "" {
			return path
		}
	}
	return ""
}

func (l Layer) agentPath(client, name string) string {
	if l.Installed {
		return l.Folder(catalog.Agent) + catalog.Agent.File(name)
	}
	return translate.Path(client, catalog.Agent, name)
}

// Agents returns the names of the layers' agents.
func (s *Session) Agents() (names []string) {
	for _, layer := range s.Layers {
		names = append(names, AgentsIn(filepath.Join(layer.Root, layer.Folder(catalog.Agent)))...)
	}
	return names
}

// AgentsIn returns the names of the agents in a folder, in any client's form.
func AgentsIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".md"); ok {
			names = append(names, strings.TrimSuffix(name, ".agent"))
		}
	}
	return names
}

// Has returns the absolute path of a file or folder in the layer, or "" if it is not there.
func (l Layer) Has(name string) string {
	if !exists(l.Root, name) {
		return ""
	}
	return filepath.Join(l.Root, name)
}

// Rules returns the layers with an AGENTS.md, but for any whose file says the same as a later one.
func (s *Session) Rules() (layers []Layer) {
	var said []string
	for _, layer := range slices.Backward(s.Layers) {
		text, err := os.ReadFile(filepath.Join(layer.Root, translate.Rules))
		if plain := strings.ReplaceAll(string(text), layer.Root, ""); err == nil && !slices.Contains(said, plain) {
			said, layers = append(said, plain), append(layers, layer)
		}
	}
	return layers
}
