package pack

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/translate"
	"nav-pilot/lib/pack/tree"
)

// AgentPermissions returns what opencode is told that each of the packages' agents may do, as JSON.
func (s *Session) AgentPermissions() map[string]string {
	permissions := map[string]string{}
	for _, layer := range slices.Backward(s.Layers) {
		for name, agent := range layer.opencodeAgents() {
			encoded, _ := json.Marshal(agent.Permission) // What JSON cannot hold, opencode refuses too.
			permissions[name] = string(encoded)
		}
	}
	return permissions
}

// opencodeAgents passes over a file that cannot be read, and the user's own agents in the same folder.
func (l Layer) opencodeAgents() map[string]translate.Agent {
	if l.FromRepo {
		var config struct{ Agent map[string]translate.Agent }
		_, _ = tree.ReadJSON(&tree.Dir{Root: l.Root}, translate.ConfigFile, &config)
		return config.Agent
	}
	made, _ := state.Read(&tree.Dir{Root: l.Root}, l.Scope)
	if made == nil {
		return nil
	}
	agents := map[string]translate.Agent{}
	for _, record := range made.Files {
		file, isAgent := strings.CutPrefix(record.Path, l.Folder(catalog.Agent))
		if !isAgent {
			continue
		}
		var agent translate.Agent
		content, _ := os.ReadFile(filepath.Join(l.Root, record.Path))
		if doc, err := catalog.ParseDocument(file, content); err == nil && doc.Front.Decode(&agent) == nil {
			agents[strings.TrimSuffix(file, ".md")] = agent
		}
	}
	return agents
}
