// Package pack installs an agent package, keeps it in step with its source, and
// hands it to a client at launch. Nothing that it does loses a user's edit.
//
// Start at [Manager.Install] and [Manager.Sync]. Both open a scope as a place,
// let [place.decide] say what becomes of each item, and commit the result as one change.
package pack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/catalog"
	"nav-pilot/lib/pack/source"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/pack/tree"
)

// Manager acts for one user. It is not safe for concurrent use.
type Manager struct {
	// Home is the user's home folder.
	Home string

	// Source is the package that the settings name.
	Source string

	// Progress, if set, hears of each fetch before it starts.
	Progress io.Writer

	// Warn, if set, hears what went wrong without stopping the work.
	Warn func(error)

	opened     map[source.Source]*Package
	stamps     map[source.Source]string
	beforeStep func() error
}

// Package is one version of an agent package.
type Package struct {
	*catalog.Catalog
	*source.Snapshot
}

// Network says how far a command may use the network.
type Network int

const (
	// Latest fetches, and fails if it cannot.
	Latest Network = iota

	// LatestOrCached fetches, and makes do with the cache if it cannot.
	LatestOrCached

	// Cached never fetches.
	Cached
)

func (m *Manager) path(names ...string) string {
	return filepath.Join(append([]string{m.Home, ".nav-pilot"}, names...)...)
}

func (m *Manager) cache() source.Cache { return source.Cache(m.path("sources")) }

// records returns the folder with what only this user's machine knows of a scope.
func (m *Manager) records(scope state.Scope) string {
	return m.path("installs", scope.Name+"-"+tree.HashOf(scope.Root))
}

// Scope returns a scope in the user's home.
func (m *Manager) Scope(name string) state.Scope { return state.HomeScope(name, m.Home) }

func (m *Manager) warn(errs ...error) {
	for _, err := range errs {
		if m.Warn != nil && err != nil {
			m.Warn(err)
		}
	}
}

// Fetch brings the cached clone of a source up to date.
func (m *Manager) Fetch(s source.Source) error {
	defer m.showFetch(s)()
	ctx, cancel := context.WithTimeout(context.Background(), source.Patience)
	defer cancel()
	return m.cache().Fetch(ctx, s)
}

// showFetch names the source, and prints a dot each second until stop.
func (m *Manager) showFetch(s source.Source) (stop func()) {
	w := m.Progress
	if w == nil || s.IsFolder() {
		return func() {}
	}
	fmt.Fprint(w, "Fetching "+s.Name+" ...")
	done := make(chan struct{})
	go func() {
		for tick := time.Tick(time.Second); ; {
			select {
			case <-tick:
				fmt.Fprint(w, ".")
			case <-done:
				return
			}
		}
	}()
	return func() {
		done <- struct{}{}
		fmt.Fprintln(w)
	}
}

// Open returns the package at a source.
func (m *Manager) Open(name, ref string, network Network) (*Package, error) {
	s, err := source.Parse(name, ref)
	if err != nil {
		return nil, err
	}
	if p := m.opened[s]; p != nil {
		return p, nil
	}
	var unfetched error
	if network != Cached {
		unfetched = m.Fetch(s)
	}
	snapshot, err := m.cache().Open(s)
	switch {
	case unfetched != nil && (err != nil || network == Latest):
		return nil, unfetched
	case err != nil:
		return nil, err
	case unfetched != nil:
		m.warn(fmt.Errorf("using the copy from the last fetch: %w", unfetched))
	}
	if network == Cached {
		snapshot = m.cache().Offline(snapshot)
	}
	go snapshot.SHA() // It may need git, which can run while the items are read.
	c, err := catalog.Open(snapshot)
	if err == nil && len(c.Items) == 0 {
		err = hint.With(errors.New("it holds no agents, skills or other items"), "name the top folder or the repo of an agent package")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name, err)
	}
	if m.opened == nil {
		m.opened = map[source.Source]*Package{}
	}
	m.opened[s] = &Package{c, snapshot}
	return m.opened[s], nil
}

// Whole returns what a state calls an install of all of the package.
func (p *Package) Whole() string {
	if p.Manifest.Name != "" {
		return p.Manifest.Name
	}
	return state.All
}

// exists reports whether anything is at the path.
func exists(path ...string) bool {
	_, err := os.Lstat(filepath.Join(path...))
	return err == nil
}

// OpenFor returns the package that an install in the scope would read.
func (m *Manager) OpenFor(scope state.Scope, name, ref string) (*Package, error) {
	p := newPlace(scope)
	if name == "" {
		if err := p.read(); err != nil {
			return nil, err
		}
	}
	pkg, _, err := m.openToInstall(p, InstallOptions{Source: name, Ref: ref})
	return pkg, err
}
