package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/nearest"
	"nav-pilot/lib/pack"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/program"
)

// checkCompatibility warns of a client that is outside the package's range. Copilot CLI takes half a
// second to name its version, so a new one is asked during the session, and the warning follows that.
func (l *launch) checkCompatibility(ranges string) {
	if ranges == "" {
		return
	}
	judge := func(answer string) {
		if version, known := client.ParseVersion(answer); known && !catalog.Compatible(version, ranges) {
			warnOfPackage(fmt.Errorf("the agent package is made for %s %s, and this is %v", l.Settings.Client, ranges, version))
		}
	}
	if l.Settings.Client != client.Copilot {
		judge(l.Version.String())
		return
	}
	path := program.Find(client.Copilot)
	if answer, known := program.Remembered(l.Home, path); known {
		judge(answer)
		return
	}
	answers, patience := make(chan string, 1), time.After(3*time.Second)
	go func() {
		answer, _ := program.Version(path) // A client that cannot start says so itself.
		answers <- answer
	}()
	l.atExit = append(l.atExit, func() {
		if len(answers) > 0 {
			patience = nil
		}
		select {
		case answer := <-answers:
			judge(answer)
		case <-patience:
		}
	})
}

// checkPersona names the nearest agent when neither the packages nor the client have the one asked for.
// pi has only the packages' agents, so there it is an error. The others may know of more than nav-pilot does.
func (l *launch) checkPersona(m *pack.Manager, session *pack.Session) error {
	if session.Persona == "" || session.PersonaFile != "" {
		return nil
	}
	names := append(session.Agents(), l.ownAgents(m)...)
	if slices.Contains(names, session.Persona) {
		return nil
	}
	advice := "see its agents with: nav-pilot list --items"
	if meant := nearest.Word(session.Persona, names); meant != "" {
		advice = fmt.Sprintf("did you mean %q? Or %s", meant, advice)
	}
	err := hint.With(fmt.Errorf("the agent package has no agent %q", session.Persona), advice)
	if l.Settings.Client == client.Pi {
		return err
	}
	warnOfPackage(err)
	return nil
}

// ownAgents returns the agents that the client has without a package.
func (l *launch) ownAgents(m *pack.Manager) (names []string) {
	switch l.Settings.Client {
	case client.Copilot:
		for _, scope := range []state.Scope{state.RepoScope(l.Project), m.Scope(state.User)} {
			names = append(names, pack.AgentsIn(filepath.Join(scope.Root, scope.Folder(catalog.Agent)))...)
		}
	case client.Opencode:
		names = []string{"build", "plan"}
		for _, dir := range l.OpencodePlaces().Dirs() {
			names = slices.Concat(names, pack.AgentsIn(filepath.Join(dir, "agents")), pack.AgentsIn(filepath.Join(dir, "agent")))
		}
		for _, layer := range l.OpencodeLayers {
			for name := range jsonc.Members(gjson.Get(layer.JSON, "agent")) {
				names = append(names, name)
			}
		}
	}
	return names
}
