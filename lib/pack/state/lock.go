package state

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/tree"
)

const (
	// LockFile says which package a repo uses, and at which commit.
	LockFile = ".nav-pilot/agentpakke.lock.json"

	// OverridesFile lists the paths that a repo has taken over.
	OverridesFile = ".github/copilot-sync.json"
)

// Lock is the content of [LockFile].
type Lock struct {
	ContractVersion    string `json:"contractVersion"`
	Source             string `json:"source"`
	SHA                string `json:"sha,omitempty"`
	MinNavPilotVersion string `json:"minNavPilotVersion,omitempty"`

	// Items holds a type for each name. With none, the lock means the whole package.
	Items map[string]string `json:"items,omitempty"`

	// Namesakes is not the original's. It holds the further types of a name that several items share.
	Namesakes map[string][]string `json:"namesakes,omitempty"`

	read string
}

// ReadLock returns nil if the repo has no lock.
func ReadLock(repo tree.Reader) (*Lock, error) {
	lock := new(Lock)
	doc, err := tree.ReadJSON(repo, LockFile, lock)
	if err == nil && doc == "" {
		return nil, nil
	}
	if lock.read = doc; err == nil {
		if err = lock.check(); err != nil {
			err = fmt.Errorf("%s: %w", LockFile, err)
		}
	}
	if err != nil {
		return nil, hint.With(err, "mend the lock, or delete it and install again")
	}
	return lock, nil
}

func (l *Lock) check() error {
	if l.Source == "" {
		return errors.New(`"source" is missing`)
	}
	l.SHA = strings.ToLower(l.SHA)
	if l.SHA != "" && (len(l.SHA) != 40 || strings.Trim(l.SHA, "0123456789abcdef") != "") {
		return errors.New(`"sha" is not 40 hex digits`)
	}
	for _, name := range l.Names() {
		if err := catalog.CheckName(name); err != nil {
			return err
		}
		for _, kind := range l.Kinds(name) {
			if _, err := catalog.ParseKind(kind); err != nil {
				return err
			}
		}
	}
	return catalog.CheckContract(l.ContractVersion)
}

// Names returns the items' names, sorted.
func (l *Lock) Names() []string { return slices.Sorted(maps.Keys(l.Items)) }

// Kinds returns the types that are locked under a name.
func (l *Lock) Kinds(name string) []string {
	return append([]string{l.Items[name]}, l.Namesakes[name]...)
}

// SetItems lists the records that are not ignored.
func (l *Lock) SetItems(scope Scope, records []*Record) {
	l.Items, l.Namesakes = map[string]string{}, map[string][]string{}
	for _, record := range records {
		kind, name, ok := scope.ItemAt(record.Path)
		switch {
		case !ok || record.Status == Ignored || record.Source != "":
		case l.Items[name] == "":
			l.Items[name] = string(kind)
		default:
			l.Namesakes[name] = append(l.Namesakes[name], string(kind))
		}
	}
}

// Encode returns the file's content.
func (l *Lock) Encode() []byte {
	return tree.IndentJSON(overlay(l.read, marshal(l), "sha", "minNavPilotVersion", "items", "namesakes"))
}

// Overrides holds the paths in [OverridesFile], and the folders above them.
type Overrides map[string]bool

// ReadOverrides returns the repo's overrides.
func ReadOverrides(repo tree.Reader) (Overrides, error) {
	var file struct{ Overrides []string }
	if _, err := tree.ReadJSON(repo, OverridesFile, &file); err != nil {
		return nil, hint.With(err, `it should read: {"overrides": [".github/agents/NAME.agent.md"]}`)
	}
	o := Overrides{}
	for _, listed := range file.Overrides {
		listed = path.Clean(strings.ReplaceAll(strings.TrimSpace(listed), `\`, "/"))
		if tree.ValidPath(listed) {
			for _, holder := range tree.Holders(listed) {
				o[strings.TrimSuffix(holder, "/")] = true
			}
		}
	}
	return o, nil
}

// Cover reports whether an item, or a file in it, is listed.
func (o Overrides) Cover(item string) bool { return o[strings.TrimSuffix(item, "/")] }
