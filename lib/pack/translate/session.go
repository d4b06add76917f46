package translate

import (
	"crypto/rand"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/gate"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/tree"
)

const (
	// PluginFile makes a folder a plugin for Copilot CLI.
	PluginFile = "plugin.json"

	// ConfigFile holds the settings that give opencode a folder which it does not read by itself.
	ConfigFile = "session.json"
)

// Gates returns a package's gates as a plugin for Copilot CLI, in the folder dir.
func Gates(c *catalog.Catalog, items []*catalog.Item, dir string) (*Output, error) {
	items = slices.DeleteFunc(slices.Clone(items), func(item *catalog.Item) bool { return item.Kind != catalog.Hook })
	if err := c.Load(items); err != nil {
		return nil, err
	}
	out, entries := &Output{Files: map[string]tree.Tree{}}, gate.NewFile()
	for _, item := range items {
		script := "hooks/" + item.File
		if item.Err != nil {
			out.Faults = append(out.Faults, item.Err)
			continue
		}
		if err := entries.Set(item.Name, path.Join(dir, script), item.Gate); err != nil {
			return nil, err
		}
		out.Files[script] = item.Files
	}
	if len(out.Files) > 0 {
		out.Files["hooks/hooks.json"] = entries.Content()
		out.Files[PluginFile] = tree.Lone([]byte(`{"name": "nav-pilot-gates", "hooks": "hooks/hooks.json"}` + "\n"))
	}
	return out, nil
}

// Overlay is [For], for a folder that a client is pointed to for one session. opencode takes
// agents and commands from no such folder, so those go into [ConfigFile], with their texts beside it.
func Overlay(client string, c *catalog.Catalog, items []*catalog.Item, dir string) (*Output, error) {
	out, err := For(client, c, items, dir)
	if err != nil || client != state.Opencode {
		return out, err
	}
	type promptedAgent struct {
		Agent
		Prompt string `json:"prompt"`
	}
	// opencode fills in {file:…} and {env:…} before it parses. Only ours may stay live, so they have a mark until the end.
	mark := rand.Text()
	agents, commands := map[string]promptedAgent{}, map[string]map[string]string{}
	for _, item := range items {
		at := Path(client, item.Kind, item.Name)
		doc, _ := item.Document()
		switch text := mark + at + "}"; {
		case out.Files[at] == nil || item.Kind != catalog.Agent && item.Kind != catalog.Prompt:
			continue
		case strings.ContainsAny(at, `{}"<>&`):
		case item.Kind == catalog.Agent:
			agents[item.Name] = promptedAgent{AgentOf(item.Name, doc, slices.Contains(Primaries(c.Manifest.Clients, client), item.Name)), text}
		default:
			commands[item.Name] = commandOf(doc)
			commands[item.Name]["template"] = text
		}
		out.Files[at] = tree.Lone(doc.Body)
	}
	config, err := json.Marshal(map[string]any{"agent": agents, "command": commands})
	onlyOurs := strings.NewReplacer(mark, "{file:"+dir+"/", "{file:", "{ file:", "{env:", "{ env:")
	out.Files[ConfigFile] = tree.Lone([]byte(onlyOurs.Replace(string(config))))
	return out, err
}
