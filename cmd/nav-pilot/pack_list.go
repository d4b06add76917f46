package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"text/tabwriter"

	"nav-pilot/lib/pack"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/plural"
	"nav-pilot/lib/printable"
)

type listCmd struct {
	Items     bool `help:"List every item too."`
	Installed bool `help:"List what is installed, and what you have changed."`
	scopeFlags
	sourceFlags
	jsonFlag
}

func (listCmd) Help() string { return "Example:\n\n  nav-pilot list --items" }

type listedCollection struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Items       int    `json:"items"`
}

// openPackage opens the package that an install in the scope would use.
func openPackage(scope scopeFlags, from sourceFlags) (*pack.Manager, *pack.Package, error) {
	m, err := newManager(from)
	if err != nil {
		return nil, nil, err
	}
	at, err := scope.scope(m)
	if err != nil {
		return nil, nil, err
	}
	pkg, err := m.OpenFor(at, from.source(), from.Ref)
	return m, pkg, err
}

func (c listCmd) Run() error {
	if c.Installed {
		return c.installed()
	}
	_, pkg, err := openPackage(c.scopeFlags, c.sourceFlags)
	if err != nil {
		return err
	}
	collections := []listedCollection{}
	if pkg.Manifest.Name != "" {
		collections = append(collections, listedCollection{pkg.Manifest.Name, pkg.Manifest.Description, len(pkg.Items)})
	}
	for _, name := range pkg.CollectionNames() {
		if collection, err := pkg.Collection(name); err != nil {
			warnOfPackage(err)
		} else if collection != nil {
			collections = append(collections, listedCollection{name, collection.Description, len(collection.Items)})
		}
	}
	if c.JSON {
		items := map[string][]string{}
		for _, item := range pkg.Items {
			items[item.Kind.Folder()] = append(items[item.Kind.Folder()], item.Name)
		}
		return writeJSON(map[string]any{"collections": collections, "items": items})
	}
	fmt.Printf("%s (%s) has %s.\n", pkg.Source.Name, shortSHA(pkg.SHA()), plural.Count(len(pkg.Items), "item"))
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, collection := range collections {
		fmt.Fprintf(table, "  %s\t%s\t%s\n", collection.Name, plural.Count(collection.Items, "item"), brief(collection.Description))
	}
	if c.Items || len(collections) == 0 {
		if err := cmp.Or(table.Flush(), pkg.Load(pkg.Items)); err != nil {
			return err
		}
		for _, item := range pkg.Items {
			fmt.Fprintf(table, "  %s\t%s\t%s\n", item.Kind, item.Name, describe(item))
		}
	}
	return table.Flush()
}

func describe(item *catalog.Item) string {
	doc, err := item.Document()
	if err != nil {
		return "broken: " + printable.Text(err.Error())
	}
	return brief(cmp.Or(doc.Text("description"), doc.Text("applyTo"), item.Gate.Matcher))
}

func brief(text string) string {
	if runes := []rune(text); len(runes) > 90 {
		text = string(runes[:89]) + "…"
	}
	return printable.Text(text)
}

func (c listCmd) installed() error {
	m, err := localManager()
	if err != nil {
		return err
	}
	scopes, err := c.scopes(m)
	if err != nil {
		return err
	}
	var found []*pack.Status
	for _, scope := range scopes {
		s, err := m.Status(scope)
		if errors.Is(err, pack.ErrNotInstalled) {
			continue
		} else if err != nil {
			return err
		}
		found = append(found, s)
		if c.JSON {
			continue
		}
		fmt.Print(printable.Text(fmt.Sprintf("%s: %s from %s (%s)\n  %d ok, %d modified, %d missing, %d ignored\n",
			where(scope), s.Collection, s.Source, shortSHA(s.SHA), s.OK, s.Modified, s.Missing, s.Ignored)))
		for _, item := range s.Items {
			if c.Items || item.Health == "modified" || item.Health == "missing" {
				fmt.Printf("  %-9s %s\n", item.Health, item.Path)
			}
		}
	}
	if c.JSON {
		return writeJSON(struct {
			Installed bool           `json:"installed"`
			Scopes    []*pack.Status `json:"scopes,omitempty"`
		}{found != nil, found})
	}
	if found == nil {
		fmt.Println("Nothing is installed. To install a package, run: nav-pilot install")
	}
	return nil
}
