// Package catalog reads what an agent package holds: its manifest, items, collections and retired files.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/gate"
	"nav-pilot/lib/pack/tree"
)

// Catalog is one version of a package. Opening it reads no item.
type Catalog struct {
	// Manifest is zero for a package without one.
	Manifest Manifest
	Items    []*Item

	// Skipped says which files look like items, but cannot be.
	Skipped []error

	// Policy is nil if the package asks for nothing. PolicyErr names the parts
	// of it that are broken, and Unused the wishes that nav-pilot cannot grant.
	Policy    *Policy
	PolicyErr error
	Unused    []error

	files  tree.Reader
	byName map[string][]*Item // in lower case
}

// Item is an agent, a skill or the like.
type Item struct {
	Kind Kind
	Name string

	// Path is where it is in the package, and File is that path's last part. A folder's end in a slash.
	Path, File string

	// Set by [Catalog.Load].
	Files tree.Tree
	Hash  string
	Gate  gate.Settings
	Err   error

	document *Document
}

// Open lists the items that the reader has.
func Open(files tree.Reader) (*Catalog, error) {
	manifest, err := readManifest(files)
	if err != nil {
		return nil, err
	}
	return OpenAs(files, manifest)
}

// OpenAs is [Open] for files that are laid out as the manifest says, whatever their own does.
func OpenAs(files tree.Reader, manifest Manifest) (*Catalog, error) {
	c := &Catalog{Manifest: manifest, files: files, byName: map[string][]*Item{}}
	for _, kind := range Kinds {
		if err := c.list(kind); errors.Is(err, tree.ErrLink) {
			c.Skipped = append(c.Skipped, err)
		} else if err != nil {
			return nil, err
		}
	}
	if len(c.Items) > tree.MaxFiles {
		return nil, tree.ErrTooLarge
	}
	c.spellPrimaries()
	c.readPolicy()
	return c, nil
}

// spellPrimaries names each primary agent as its file does, since clients mind the letter case.
func (c *Catalog) spellPrimaries() {
	for _, client := range c.Manifest.Clients {
		for i, name := range client.PrimaryAgents {
			if found := c.Find(Agent, strings.TrimSpace(name)); found != nil && found[0].Name[0] != '-' {
				client.PrimaryAgents[i] = found[0].Name
			}
		}
	}
}

func (c *Catalog) list(kind Kind) error {
	folder := c.Manifest.folder(kind)
	entries, err := c.files.List(folder)
	for _, entry := range entries {
		file := entry.Name
		if entry.IsDir {
			file += "/"
		}
		name, ok := kind.NameOf(file)
		if !ok || strings.HasPrefix(file, ".") {
			continue
		}
		fault := CheckName(name)
		if kind == Hook && gate.Reserved(name) {
			fault = errors.New("that name belongs to nav-pilot's own hooks")
		} else if c.Find(kind, name) != nil {
			fault = errors.New("another item has that name, letter case aside")
		}
		item := &Item{Kind: kind, Name: name, File: file, Path: strings.TrimPrefix(folder+"/"+file, "./")}
		if fault != nil {
			c.Skipped = append(c.Skipped, fmt.Errorf("%q: %w", item.Path, fault))
			continue
		}
		c.byName[strings.ToLower(name)] = append(c.byName[strings.ToLower(name)], item)
		c.Items = append(c.Items, item)
	}
	return err
}

// Find returns the items of that name, in any letter case. An empty kind means all.
func (c *Catalog) Find(kind Kind, name string) (found []*Item) {
	for _, item := range c.byName[strings.ToLower(name)] {
		if kind == "" || item.Kind == kind {
			found = append(found, item)
		}
	}
	return found
}

// Load reads the items. One that cannot be read gets an Err; only a package past its limits fails as a whole.
func (c *Catalog) Load(items []*Item) error {
	Each(items, c.load)
	if slices.ContainsFunc(items, func(item *Item) bool { return errors.Is(item.Err, tree.ErrTooLarge) }) {
		return tree.ErrTooLarge
	}
	return nil
}

// Each calls work for every element, on all cores.
func Each[T any](list []T, work func(T)) {
	var next atomic.Int64
	drain := func() {
		for i := next.Add(1); int(i) <= len(list); i = next.Add(1) {
			work(list[i-1])
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(list)/8) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
}

func (c *Catalog) load(item *Item) {
	if item.Files != nil || item.Err != nil {
		return
	}
	if item.Files, item.Err = c.files.Read(item.Path); item.Err != nil {
		return
	}
	if _, found := item.Files[item.Main()]; !found {
		item.Err = fmt.Errorf("%s%s is missing", item.Path, item.Main())
		return
	}
	item.Hash = item.Files.Hash()
	if item.Kind == Hook {
		item.Gate, item.Err = gate.ReadSettings(c.files, path.Join(path.Dir(item.Path), item.Name+".hook.json"))
	}
}

// Main returns the key in Files of the file that a client reads first.
func (item *Item) Main() string {
	switch {
	case !strings.HasSuffix(item.File, "/"):
		return ""
	case item.Kind == Skill:
		return "SKILL.md"
	case item.Kind == Extension:
		return "extension.mjs"
	}
	for _, name := range tree.Names(item.Files) {
		if strings.HasSuffix(name, "prompt.md") {
			return name
		}
	}
	return cmp.Or(append(tree.Names(item.Files), "")[0], item.Name+".prompt.md")
}

// Document returns a loaded item's main file, or why the item is broken.
func (item *Item) Document() (Document, error) {
	if item.Err != nil || !slices.Contains([]Kind{Agent, Skill, Instruction, Prompt}, item.Kind) {
		return Document{}, item.Err
	}
	if item.document == nil {
		doc, err := ParseDocument(item.Path+item.Main(), item.Files[item.Main()].Data)
		if err == nil && item.Kind == Agent {
			err = doc.checkLimits(item.Path)
		}
		if err != nil {
			return doc, err
		}
		item.document = &doc
	}
	return *item.document, nil
}

// CheckForCopilot says why Copilot would not take a loaded item as it stands, though nav-pilot can read it.
func (item *Item) CheckForCopilot() error {
	if doc, _ := item.Document(); doc.Above == 0 {
		return nil
	}
	return hint.With(fmt.Errorf("%s%s:1: Copilot does not read frontmatter that starts below the first line", item.Path, item.Main()),
		"move what is above the first --- to below the frontmatter")
}

// GlobalInstructions returns the package's copilot-instructions.md, if it has one.
func (c *Catalog) GlobalInstructions() ([]byte, error) {
	for _, name := range c.globalPaths() {
		if t, err := c.files.Read(name); t != nil || err != nil && !errors.Is(err, tree.ErrLink) {
			return tree.Plain(t[""].Data), err
		}
	}
	return nil, nil
}

func (c *Catalog) globalPaths() []string {
	const name = "copilot-instructions.md"
	return []string{name, path.Join(c.Manifest.folder(Instruction), name), ".github/" + name}
}

// Stamp writes something that changes when any file of the package in dir does.
func Stamp(w io.Writer, dir *tree.Dir) {
	manifest, _ := readManifest(dir)
	if manifest.check() != nil {
		manifest = Manifest{}
	}
	for _, name := range append((&Catalog{Manifest: manifest}).globalPaths(), ManifestFile, RetiredFile) {
		dir.StampOne(w, name)
	}
	if name, ok := manifest.permissionsFile(); ok {
		dir.StampOne(w, name)
	}
	for _, kind := range Kinds {
		if info, _ := dir.Stat(manifest.folder(kind)); info != nil {
			dir.Stamp(w, manifest.folder(kind))
		}
	}
	dir.Stamp(w, "collections")
}

// Collection is a named choice of a package's items.
type Collection struct {
	Name, Description string
	Items             []*Item

	// Missing says which names it lists that the package lacks.
	Missing []error
}

// CollectionNames returns the names of the package's collections.
func (c *Catalog) CollectionNames() (names []string) {
	entries, _ := c.files.List("collections")
	for _, entry := range entries {
		if entry.IsDir && CheckName(entry.Name) == nil {
			names = append(names, entry.Name)
		}
	}
	return names
}

// Collection returns nil if there is none of that name.
func (c *Catalog) Collection(name string) (*Collection, error) {
	if !slices.Contains(c.CollectionNames(), name) {
		return nil, nil
	}
	var listed struct {
		Description                                              string
		Agents, Skills, Instructions, Prompts, Hooks, Extensions []string
	}
	file := "collections/" + name + "/manifest.json"
	if doc, err := tree.ReadJSON(c.files, file, &listed); err != nil {
		return nil, hint.With(err, "mend it, or tell the package's owners")
	} else if doc == "" {
		return nil, nil
	}
	collection, taken := &Collection{Name: name, Description: listed.Description}, map[*Item]bool{}
	for i, names := range [][]string{listed.Agents, listed.Skills, listed.Instructions, listed.Prompts, listed.Hooks, listed.Extensions} {
		for _, name := range names {
			if found := c.Find(Kinds[i], name); found == nil {
				collection.Missing = append(collection.Missing, fmt.Errorf("%s: the package has no %s %q", file, Kinds[i], name))
			} else if !taken[found[0]] {
				collection.Items, taken[found[0]] = append(collection.Items, found[0]), true
			}
		}
	}
	return collection, nil
}

// Retired is a file that the package once had, with the git ids of its versions.
type Retired struct {
	Kind Kind

	// File is its path below the kind's folder.
	File  string
	Blobs []string
}

// Retired returns the retired files that belong to no item of today.
func (c *Catalog) Retired() (retired []Retired, err error) {
	var list struct{ Paths map[string][]string }
	if _, err := tree.ReadJSON(c.files, RetiredFile, &list); err != nil {
		return nil, err
	}
	current := map[string]bool{}
	for _, item := range c.Items {
		current[item.Path] = true
	}
	for name, blobs := range list.Paths {
		if !tree.ValidPath(name) {
			return nil, fmt.Errorf("%s: %q is not inside the package", RetiredFile, name)
		}
		if slices.ContainsFunc(tree.Holders(name), func(path string) bool { return current[path] }) {
			continue
		}
		for _, kind := range Kinds {
			if file, ok := strings.CutPrefix(name, c.Manifest.folder(kind)+"/"); ok && !strings.HasSuffix(file, "/") {
				retired = append(retired, Retired{kind, file, blobs})
			}
		}
	}
	slices.SortFunc(retired, func(a, b Retired) int { return strings.Compare(a.File, b.File) })
	return retired, nil
}
