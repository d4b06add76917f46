package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/source"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/translate"
	"nav-pilot/lib/pack/tree"
)

// firstFetch is the longest that a first launch waits.
const firstFetch = 30 * time.Second

// LaunchOptions describes a session that is about to start.
type LaunchOptions struct {
	Client, Project string

	// Persona is the user's choice, if any.
	Persona string

	// OwnSource says that [Manager.Source] was named for this launch, and so beats what is installed.
	OwnSource bool

	// SkipRepo keeps the repo's package from opencode and pi.
	SkipRepo bool

	// SyncFirst fetches and applies updates first. DryRun changes no install.
	SyncFirst, DryRun bool

	// Confirm asks the user. It is nil with no terminal.
	Confirm func(question string, preset bool) (bool, error)

	// Background starts a fetch that outlives the launch.
	Background func(source, ref string)
}

type launcher struct {
	*Manager
	LaunchOptions

	// synced says that the scope at hand must be read again.
	synced bool
}

// Launch readies the packages for a client. It waits for the network only the first time
// that it meets a source. Whatever fails is a warning, and the session goes without it.
func (m *Manager) Launch(o LaunchOptions) *Session {
	l, session := &launcher{Manager: m, LaunchOptions: o}, new(Session)
	repo, user := l.installed(state.RepoScope(o.Project)), l.installed(m.Scope(state.User))
	for _, p := range []*place{repo, user} {
		switch {
		case p.state == nil:
		case o.Client == state.Copilot:
			layer := Layer{Scope: p.scope, Origin: p.scope, Installed: true, Extensions: p.hasExtensions(), Wishes: p.state.Wishes}
			session.Layers = append(session.Layers, layer)
		case p == repo && !o.SkipRepo:
			l.warn(l.copyRepo(session, repo))
		}
	}
	if anywhere := repo.state != nil || user.state != nil; o.Client != state.Copilot || !anywhere || o.OwnSource {
		if err := l.copyUsers(session, user, !anywhere || o.OwnSource); err != nil {
			l.warn(fmt.Errorf("starting without the agent package: %w", err))
		}
	}
	session.choose(o)
	return session
}

// installed reads a scope, after any update. Its state is nil if it has no usable install.
func (l *launcher) installed(scope state.Scope) *place {
	p := newPlace(scope)
	if !l.Installed(scope) {
		return p
	}
	if l.Interrupted(scope) {
		_, _ = l.Status(scope) // Entering the scope clears up.
	}
	if err := p.read(); err != nil {
		l.warn(err)
		return newPlace(scope)
	}
	l.synced = false
	l.warn(l.update(p))
	if l.synced {
		p = newPlace(scope)
		l.warn(p.read())
	}
	if p.state != nil && p.state.Clients == nil {
		p.state.Wishes = l.findWishes(p)
	}
	return p
}

func (p *place) hasExtensions() bool {
	return slices.ContainsFunc(p.state.Files, func(record *state.Record) bool {
		return record.Status != state.Ignored && strings.HasPrefix(record.Path, p.scope.Folder(catalog.Extension))
	})
}

func (l *launcher) refreshLater(name string, s source.Source) {
	if l.cache().Due(s) {
		l.Background(name, s.Ref)
	}
}

// fetch sees to it that the cache has the source, now or in time.
func (l *launcher) fetch(name string, s source.Source, mayWait bool) error {
	if l.opened[s] != nil || s.IsFolder() {
		return nil
	}
	if !l.SyncFirst && (l.cache().Awaited(s) || !mayWait) {
		l.refreshLater(name, s)
		return nil
	}
	fetch := l.cache().Await
	if l.SyncFirst {
		fetch = l.cache().Fetch
	}
	defer l.showFetch(s)()
	ctx, cancel := context.WithTimeout(context.Background(), firstFetch)
	defer cancel()
	err := fetch(ctx, s)
	if ctx.Err() != nil {
		l.Background(name, s.Ref)
	}
	return err
}

// copyUsers adds the user's package: the one that they installed, or else the one in their settings.
func (l *launcher) copyUsers(session *Session, user *place, withGates bool) error {
	name, ref := l.Source, ""
	var unwanted []string
	if user.state != nil && !l.OwnSource {
		name, ref = user.source("", "", l.Source)
		if held := user.state.UpdateChoice == "keep" || user.state.RolledBackFrom != ""; held && source.IsCommit(user.state.SHA) {
			ref = user.state.SHA
		}
		for _, record := range user.state.Files {
			if record.Status == state.Ignored {
				unwanted = append(unwanted, record.Path)
			}
		}
	}
	s, err := source.Parse(name, ref)
	if err != nil {
		return err
	}
	if s.IsFolder() && isEmptyFolder(s.Name) {
		return nil
	}
	unfetched := l.fetch(name, s, len(session.Layers) == 0 || l.OwnSource)
	scope := l.Scope(l.Client)
	from := original{open: func() (*Package, []*catalog.Item, error) {
		pkg, err := l.Open(name, ref, Cached)
		if err != nil {
			return nil, nil, err
		}
		return pkg, slices.DeleteFunc(slices.Clone(pkg.Items), func(item *catalog.Item) bool {
			record := user.records[user.scope.Path(item)]
			return !l.OwnSource && record != nil && record.Status == state.Ignored
		}), nil
	}}
	if from.stamp, err = l.stamp(s); err == nil {
		l.warn(unfetched)
		from.stamp += tree.HashOf(strings.Join(unwanted, "\n"))
		err = l.refresh(scope, from, translate.For)
	} else if errors.Is(err, source.ErrNotCached) {
		err = cmp.Or(unfetched, hint.With(err, "to wait for it, run: nav-pilot --sync"))
		if len(session.Layers) > 0 && unfetched == nil {
			return nil // The repo's package will do until then.
		}
	}
	// The copy that an earlier launch made may still serve.
	made, _ := state.Read(&tree.Dir{Root: scope.Root}, scope)
	if made == nil || made.Source != s.Name || errors.Is(err, catalog.ErrPrebuilt) {
		return err
	}
	l.warn(err)
	layer := Layer{Scope: scope, Origin: user.scope, Wishes: made.Wishes}
	if l.OwnSource {
		session.Layers = slices.Insert(session.Layers, 0, layer)
	} else {
		session.Layers = append(session.Layers, layer)
	}
	if withGates && err == nil {
		l.warn(l.copyGates(session, from))
	}
	return nil
}

func isEmptyFolder(path string) bool {
	entries, err := os.ReadDir(path)
	return err == nil && len(entries) == 0
}

func (l *launcher) copyGates(session *Session, from original) error {
	scope := l.Scope(state.Gates)
	err := l.refresh(scope, from, func(_ string, c *catalog.Catalog, items []*catalog.Item, dir string) (*translate.Output, error) {
		return translate.Gates(c, items, dir)
	})
	if exists(scope.Root, translate.PluginFile) && err == nil {
		session.Gates = scope
	}
	return err
}

// copyRepo adds what the repo has installed, with the team's edits, in a folder that only its sessions get.
func (l *launcher) copyRepo(session *Session, repo *place) error {
	files := &tree.Dir{Root: repo.disk.Abs(repo.scope.Top())}
	scope := state.Scope{Name: l.Client, Root: l.path("repos", tree.HashOf(repo.scope.Root), l.Client)}
	var stamp strings.Builder
	catalog.Stamp(&stamp, files)
	repo.disk.StampOne(&stamp, repo.scope.StateFile())
	open := func() (*Package, []*catalog.Item, error) {
		c, err := catalog.OpenAs(files, catalog.Manifest{Clients: repo.state.Clients})
		if err != nil {
			return nil, nil, err
		}
		snapshot := &source.Snapshot{Source: source.Source{Name: files.Root}, SHA: func() string { return repo.state.SHA }}
		return &Package{c, snapshot}, slices.DeleteFunc(slices.Clone(c.Items), func(item *catalog.Item) bool {
			return repo.records[repo.scope.Path(item)] == nil
		}), nil
	}
	err := l.refresh(scope, original{tree.HashOf(stamp.String()), open}, translate.Overlay)
	if err == nil {
		session.Layers = append(session.Layers, Layer{Scope: scope, Origin: repo.scope, FromRepo: true, Wishes: repo.state.Wishes})
	}
	return err
}
