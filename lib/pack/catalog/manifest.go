package catalog

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/tree"
)

const (
	// ManifestFile describes a package. It is optional.
	ManifestFile = ".nav-pilot/agentpakke.json"

	// RetiredFile lists files that the package once had.
	RetiredFile = ".nav-pilot/retired-artifacts.json"
)

// Manifest is what nav-pilot uses of [ManifestFile].
type Manifest struct {
	ContractVersion    string            `json:"contractVersion"`
	Name               string            `json:"name"`
	Description        string            `json:"description"`
	Layout             map[string]string `json:"layout"`
	Clients            map[string]Client `json:"clients"`
	MinNavPilotVersion string            `json:"minNavPilotVersion"`

	// These are read by [Catalog.readPolicy]. A fault in them stops no install.
	Policies   json.RawMessage `json:"policies"`
	MCPServers json.RawMessage `json:"mcpServers"`
	Profiles   json.RawMessage `json:"profiles"`
}

// Client is how a package wants one client launched.
type Client struct {
	// PrimaryAgents can lead a session. The first is the persona.
	PrimaryAgents []string `json:"primaryAgents,omitempty"`

	// DefaultModel is a model's id, or "inherit" for none.
	DefaultModel string `json:"defaultModel,omitempty"`

	// Compatibility is the range of the client's versions that the package is made for.
	Compatibility string `json:"compatibility,omitempty"`

	Payloads map[string]any `json:"payloads,omitempty"`
}

// ErrPrebuilt refuses a package that ships ready-made files for each client.
var ErrPrebuilt = hint.With(errors.New("this is a prebuilt (Tier 2) package, and that format is not published"),
	"ask its owners for a package with agents/ and skills/, or use the original nav-pilot for it")

func readManifest(r tree.Reader) (m Manifest, err error) {
	doc, err := tree.ReadJSON(r, ManifestFile, &m)
	if err == nil && doc == "" {
		return m, nil
	}
	for _, client := range m.Clients {
		if len(client.Payloads) > 0 {
			return m, ErrPrebuilt
		}
	}
	if err == nil {
		if err = m.check(); err != nil {
			err = fmt.Errorf("%s: %w", ManifestFile, err)
		}
	}
	if err != nil {
		return m, hint.With(err, "mend the manifest; if the package is not yours, tell its owners, and name an older version with --ref")
	}
	return m, CheckMinimum(m.MinNavPilotVersion)
}

func (m Manifest) check() error {
	if err := cmp.Or(CheckContract(m.ContractVersion), checkPackageName(m.Name)); err != nil {
		return err
	}
	switch {
	case m.Description == "":
		return errors.New(`"description" is missing`)
	case len(m.Clients) == 0:
		return errors.New(`"clients" names none of copilot, opencode and pi`)
	case m.Layout != nil && (m.Layout["agents"] == "" || m.Layout["skills"] == ""):
		return errors.New(`"layout" must name the folders of both agents and skills`)
	}
	for _, kind := range Kinds {
		if !tree.ValidPath(m.folder(kind)) && m.folder(kind) != "." {
			return fmt.Errorf(`the folder of %s in "layout" is not inside the package`, kind.Folder())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Clients)) {
		if err := m.Clients[name].Check(); err != nil {
			return fmt.Errorf("client %q: %w", name, err)
		}
	}
	return nil
}

const alphanumeric = "abcdefghijklmnopqrstuvwxyz0123456789"

func checkPackageName(name string) error {
	if name == "" || name[0] < 'a' || strings.Trim(name, alphanumeric+"-") != "" {
		return errors.New(`"name" must be lower-case letters, digits and dashes, with a letter first`)
	}
	return nil
}

// Check refuses values that a client's command line could mistake for options or paths.
func (c Client) Check() error {
	for _, agent := range c.PrimaryAgents {
		if CheckName(agent) != nil || agent[0] == '-' {
			return fmt.Errorf("%q is not a valid name for a primary agent", agent)
		}
	}
	id := strings.ToLower(c.DefaultModel)
	if id != "" && (!strings.Contains(alphanumeric, id[:1]) || strings.Trim(id, alphanumeric+"._/-") != "") {
		return errors.New(`"defaultModel" is not a model's id`)
	}
	return nil
}

func (m Manifest) folder(kind Kind) string {
	if folder := m.Layout[kind.Folder()]; folder != "" {
		return path.Clean(folder)
	}
	return kind.Folder()
}
