package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/tree"
	"nav-pilot/lib/version"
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
		return m, hint.With(err, "the package's owners must mend its manifest; until then, name an older version with --ref")
	}
	return m, CheckMinimum(m.MinNavPilotVersion)
}

func (m Manifest) check() error {
	if err := CheckContract(m.ContractVersion); err != nil {
		return err
	}
	switch {
	case m.Name == "" || m.Name[0] < 'a' || strings.Trim(m.Name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
		return errors.New(`"name" must be lower-case letters, digits and dashes, with a letter first`)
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

// Check refuses values that a client's command line could mistake for options or paths.
func (c Client) Check() error {
	for _, agent := range c.PrimaryAgents {
		if CheckName(agent) != nil || agent[0] == '-' {
			return fmt.Errorf("%q is not a valid name for a primary agent", agent)
		}
	}
	const alphanumeric = "abcdefghijklmnopqrstuvwxyz0123456789"
	if id := strings.ToLower(c.DefaultModel); id != "" && (!strings.Contains(alphanumeric, id[:1]) || strings.Trim(id, alphanumeric+"._/-") != "") {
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

// CheckContract refuses a manifest or lock of another major version.
func CheckContract(contract string) error {
	if contract != "1" && !strings.HasPrefix(contract, "1.") {
		return fmt.Errorf(`"contractVersion" is %q, and this nav-pilot reads 1 and 1.x`, contract)
	}
	return nil
}

// CheckMinimum refuses a version that is newer than this build.
func CheckMinimum(minimum string) error {
	if tooOld(version.String(), minimum) {
		return hint.With(fmt.Errorf("the package needs nav-pilot %q or newer, and this is %s", minimum, version.String()), "upgrade nav-pilot")
	}
	return nil
}

func tooOld(running, minimum string) bool {
	const dateAndTime = len("2006.01.02-150405")
	minimum = strings.TrimPrefix(minimum, "v")
	return running != version.Development && running < minimum[:min(len(minimum), dateAndTime)]
}

// Compatible reports whether a version is in a range such as ">=1.18.20,<1.19 || >=2".
// A term of any other form holds: a range only ever leads to a warning.
func Compatible(version [3]int, ranges string) bool {
	for alternative := range strings.SplitSeq(ranges, "||") {
		terms := strings.Fields(strings.NewReplacer(",", " ", "> ", ">", "< ", "<", "= ", "=").Replace(alternative))
		if !slices.ContainsFunc(terms, func(term string) bool { return excludes(term, version) }) {
			return true
		}
	}
	return false
}

func excludes(term string, version [3]int) bool {
	var bound [3]int
	number := strings.TrimLeft(term, "<>=")
	given, _ := fmt.Sscanf(number, "%d.%d.%d", &bound[0], &bound[1], &bound[2])
	sign := "<=>"[1+slices.Compare(version[:given], bound[:given]):][:1]
	return given > 0 && !strings.Contains(cmp.Or(strings.TrimSuffix(term, number), "="), sign)
}
