package pack

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/source"
	"nav-pilot/lib/pack/state"
)

// update tells of a new version of an installed package, once, or applies it if the user has chosen so.
func (l *launcher) update(p *place) error {
	if p.state == nil || p.state.UpdateChoice == "keep" && !l.SyncFirst {
		return nil
	}
	options := SyncOptions{Network: Cached}
	if l.SyncFirst {
		options.Network = Latest
		return l.apply(p.scope, options)
	}
	name, ref := p.source("", "", l.Source)
	s, err := source.Parse(name, ref)
	if err != nil {
		return err
	}
	// A repo that was only cloned must not make a launch call a host of its choice.
	fetched := l.cache().Fetched(s)
	if !fetched.IsZero() || p.scope.Name == state.User || name == l.Source {
		l.refreshLater(name, s)
	}
	// A teammate may have synced to a version that is newer than the cache.
	synced, _ := time.Parse(time.RFC3339, p.state.InstalledAt)
	stamp, _ := l.stamp(s)
	if stamp == "" || l.DryRun || !s.IsFolder() && fetched.Before(synced) {
		return nil
	}
	return l.once(p.scope, stamp, func() error { return l.offer(p, options) })
}

func (l *launcher) offer(p *place, options SyncOptions) error {
	r, err := l.Sync(p.scope, options)
	if err != nil {
		return err
	}
	count := len(r.With(Add, Update, Merge, Remove))
	if count == 0 || r.SHA == p.state.RolledBackFrom {
		return nil
	}
	news := fmt.Sprintf("%s has changes for %d of the items in %s", r.Source, count, p.disk.Abs(p.scope.Top()))
	yes := p.state.UpdateChoice == "auto"
	if !yes && l.Confirm != nil {
		if yes, err = l.Confirm(news+". Merge them in now?", true); err != nil {
			return err
		}
	}
	if yes {
		return l.apply(p.scope, options)
	}
	l.warn(hint.With(errors.New(news), "see them with: nav-pilot sync --diff"))
	return nil
}

func (l *launcher) apply(scope state.Scope, options SyncOptions) error {
	options.Apply, l.synced = !l.DryRun, true
	r, err := l.Sync(scope, options)
	if err != nil {
		return err
	}
	if count := len(r.With(Add, Update, Merge, Remove)); count > 0 && options.Apply && l.Progress != nil {
		fmt.Fprintf(l.Progress, "Synced %d of the items in %s with %s. To undo: nav-pilot rollback --%s\n",
			count, cmp.Or(scope.Top(), scope.Root), r.Source, scope.Name)
	}
	for _, change := range r.With(Conflict, Broken) {
		l.warn(hint.With(fmt.Errorf("%s stays as it is: %w", change.Path, change.Reason), "to settle it, run: nav-pilot sync"))
	}
	return nil
}
