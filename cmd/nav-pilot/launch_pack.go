package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/background"
	"nav-pilot/lib/client"
	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/opencode"
	"nav-pilot/lib/pack"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/source"
	"nav-pilot/lib/pack/translate"
	"nav-pilot/lib/printable"
	"nav-pilot/lib/prompt"
)

// givePackage hands the client its persona, model, skills, instructions and gates.
func (l *launch) givePackage() error {
	if l.flags.PayloadContext != "" {
		return hint.With(errors.New("--payload-context is for prebuilt (Tier 2) packages, and that format is not published"),
			hint.Of(catalog.ErrPrebuilt))
	}
	if !l.Session() {
		return errSkipped
	}
	if l.Persona != "" {
		if err := (catalog.Client{PrimaryAgents: []string{l.Persona}}).Check(); err != nil {
			return hint.With(err, "see the agents with: nav-pilot list --items")
		}
	}
	m := managerFor(l.Home, l.Settings)
	project, _ := filepath.EvalSymlinks(l.Project)
	options := pack.LaunchOptions{
		Client: l.Settings.Client, Project: project, Persona: l.Persona, SyncFirst: l.flags.Sync, DryRun: l.flags.DryRun,
		OwnSource:  l.Settings.Origin("source") == config.FromFlag,
		SkipRepo:   l.Settings.Client == client.Opencode && opencode.Truthy(l.Getenv("OPENCODE_DISABLE_PROJECT_CONFIG")),
		Background: fetchInBackground,
	}
	if asker := prompt.Terminal(); asker != nil && !l.flags.DryRun {
		options.Confirm = func(question string, preset bool) (bool, error) {
			return asker.Confirm(printable.Text(question), preset)
		}
	}
	session := m.Launch(options)
	l.Persona, l.DefaultModel = session.Persona, session.Model
	if err := l.checkPersona(m, session); err != nil {
		return err
	}
	l.checkCompatibility(session.Compatibility)
	for _, layer := range slices.Backward(session.Layers) {
		if skills := layer.Has(layer.Folder(catalog.Skill)); skills != "" {
			l.Setenv("NAV_PILOT_SKILLS_DIR", skills)
		}
		// The sandbox hides ~/.nav-pilot, and all of a repo that lies above the project.
		folder := filepath.Join(layer.Root, layer.Top())
		aboveProject := layer.Top() != "" && layer.Root != project
		if aboveProject || strings.HasPrefix(folder, filepath.Join(l.Home, ".nav-pilot")) {
			l.Grants.Read = append(l.Grants.Read, folder)
		}
	}
	give := map[string]func(*pack.Session) error{client.Copilot: l.giveCopilot, client.Opencode: l.giveOpencode, client.Pi: l.givePi}
	if err := give[l.Settings.Client](session); err != nil {
		return err
	}
	for _, layer := range slices.Backward(session.Layers) {
		l.followPolicy(layer)
	}
	if l.Settings.Client == client.Opencode {
		l.NarrowAgents(session.AgentPermissions)
	}
	return l.giveGates(m, session, options)
}

func (l *launch) giveCopilot(session *pack.Session) error {
	for _, layer := range session.Layers {
		if !layer.Installed {
			l.Flags = append(l.Flags, "--add-dir", layer.Root)
			l.Grants.Read = append(l.Grants.Read, layer.Root)
		}
		if dir := layer.Has(layer.Folder(catalog.Instruction)); dir != "" && (!layer.Installed || layer.Top() == "") {
			l.addToList(client.InstructionsVariable, dir)
		}
	}
	// Copilot counts extensions as experimental, and passes over them without this flag.
	if slices.ContainsFunc(session.Layers, func(layer pack.Layer) bool { return layer.Extensions }) && !slices.Contains(l.Args, "--no-experimental") {
		const flags = "COPILOT_CLI_ENABLED_FEATURE_FLAGS"
		l.Setenv(flags, l.addToList(flags, "EXTENSIONS"))
	}
	// With these the user lets -p load a repo's gates and extensions. The sandbox would drop them.
	for _, name := range []string{"GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS", "GITHUB_COPILOT_PROMPT_MODE_EXTENSIONS"} {
		if value := l.Getenv(name); value != "" {
			l.Setenv(name, value)
		}
	}
	if root := session.Gates.Root; root != "" {
		l.Flags, l.Grants.Read = append(l.Flags, "--plugin-dir", root), append(l.Grants.Read, root)
	}
	return nil
}

// addToList adds to a variable with commas, as if the user had set it so, and returns its new value.
func (l *launch) addToList(variable, value string) string {
	list := strings.TrimPrefix(l.Getenv(variable)+","+value, ",")
	l.Environ = slices.DeleteFunc(l.Environ, func(v string) bool { return strings.HasPrefix(v, variable+"=") })
	l.Environ = append(l.Environ, variable+"="+list)
	return list
}

func (l *launch) giveOpencode(session *pack.Session) error {
	type object = map[string]any
	var overlays []object
	for _, layer := range session.Layers {
		if !layer.FromRepo {
			continue
		}
		agents, err := os.ReadFile(filepath.Join(layer.Root, translate.ConfigFile))
		if err != nil {
			return err
		}
		l.OpencodeConfig = append(l.OpencodeConfig, string(agents))
		if skills := layer.Has("skills"); skills != "" {
			overlays = append(overlays, object{"skills": object{"paths": append(l.ownSkillPaths(), skills)}})
		}
		if !slices.ContainsFunc(l.OpencodeLayers, func(own opencode.Layer) bool { return strings.Contains(own.JSON, `"external_directory"`) }) {
			overlays = append(overlays, object{"permission": object{"external_directory": object{layer.Root + "/*": "allow"}}})
		}
	}
	for _, layer := range session.Rules() {
		if layer.FromRepo {
			overlays = append(overlays, object{"instructions": []string{layer.Has(translate.Rules)}})
		}
	}
	if session.PersonaFile != "" {
		// Any agent that the user names may lead, and their choice of model beats the agent's.
		persona := object{"mode": "primary"}
		if model := l.Settings.Model; model != "" && model != "auto" {
			persona["model"] = model
			if !strings.Contains(model, "/") {
				persona["model"] = client.CopilotProvider + model
			}
		}
		overlays = append(overlays, object{"agent": object{session.Persona: persona}})
	}
	for _, overlay := range overlays {
		config, err := json.Marshal(overlay)
		if err != nil {
			return err
		}
		l.OpencodeConfig = append(l.OpencodeConfig, string(config))
	}
	return nil
}

// ownSkillPaths returns the user's list, which ours takes the place of.
func (l *launch) ownSkillPaths() (paths []string) {
	content, _ := opencode.Content(l.Getenv)
	for _, layer := range append(slices.Clone(l.OpencodeLayers), opencode.Layer{JSON: content}) {
		for _, path := range gjson.Get(layer.JSON, "skills.paths").Array() {
			paths = append(paths, path.Str)
		}
	}
	return paths
}

func (l *launch) givePi(session *pack.Session) error {
	for _, layer := range session.Layers {
		if skills := layer.Has("skills"); skills != "" {
			l.Flags = append(l.Flags, "--skill", skills)
		}
	}
	if session.PersonaFile != "" {
		l.Flags = append(l.Flags, "--append-system-prompt", session.PersonaFile)
	}
	for _, layer := range session.Rules() {
		l.Flags = append(l.Flags, "--append-system-prompt", layer.Has(translate.Rules))
	}
	return nil
}

// fetchInBackground has no terminal, so git can neither ask for anything nor be stopped with the client.
func fetchInBackground(name, ref string) {
	_ = background.Start("fetch-package", "--source="+name, "--ref="+ref) // The next launch tries again.
}

type fetchPackageCmd struct{ sourceFlags }

func (c fetchPackageCmd) Run() error {
	m, err := newManager(c.sourceFlags)
	if err != nil {
		return err
	}
	s, err := source.Parse(c.Source, c.Ref)
	if err != nil {
		return err
	}
	return m.Fetch(s)
}
