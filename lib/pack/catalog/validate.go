package catalog

import (
	"fmt"
	"maps"
	"slices"
)

// Faults returns all that keeps a part of the package from working.
func (c *Catalog) Faults() []error {
	faults := slices.Clone(c.Skipped)
	if c.PolicyErr != nil {
		faults = append(faults, c.PolicyErr)
	}
	if err := c.Load(c.Items); err != nil {
		return append(faults, err)
	}
	for _, item := range c.Items {
		switch doc, err := item.Document(); {
		case err != nil:
			faults = append(faults, err)
		case doc.Above > 0:
			faults = append(faults, item.CheckForCopilot())
		case (item.Kind == Agent || item.Kind == Skill) && doc.Text("description") == "":
			faults = append(faults, fmt.Errorf("%s%s:1: the frontmatter has no description, which clients need to offer the %s",
				item.Path, item.Main(), item.Kind))
		}
	}
	for _, client := range slices.Sorted(maps.Keys(c.Manifest.Clients)) {
		for _, agent := range c.Manifest.Clients[client].PrimaryAgents {
			if c.Find(Agent, agent) == nil {
				faults = append(faults, fmt.Errorf("%s: the package has no agent %q, a primary agent of %q", ManifestFile, agent, client))
			}
		}
	}
	for _, name := range c.CollectionNames() {
		if collection, err := c.Collection(name); err != nil {
			faults = append(faults, err)
		} else if collection != nil {
			faults = append(faults, collection.Missing...)
		}
	}
	if _, err := c.Retired(); err != nil {
		faults = append(faults, err)
	}
	return faults
}
