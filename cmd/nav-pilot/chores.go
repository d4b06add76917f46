package main

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"nav-pilot/lib/address"
	"nav-pilot/lib/client"
	"nav-pilot/lib/config"
	"nav-pilot/lib/news"
	"nav-pilot/lib/pack/state"
	"nav-pilot/lib/program"
	"nav-pilot/lib/telemetry"
	"nav-pilot/lib/upgrade"
	"nav-pilot/lib/version"
)

// choresCmd is what a launch starts in the background, for all that needs the
// build's addresses. Nobody reads its output, and a chore that fails is tried again later.
type choresCmd struct{}

func dueChores(settings config.Settings) (chores []func(context.Context, config.Settings)) {
	now := time.Now()
	if feed, err := news.Address(); err == nil && settings.News && news.Known().Due(now) {
		chores = append(chores, func(ctx context.Context, _ config.Settings) { _, _ = news.Refresh(ctx, feed) })
	}
	if address.Releases != "" && version.String() != version.Development && upgrade.Known(address.Releases).Due(now) {
		chores = append(chores, checkVersion)
	}
	if telemetry.Collector() != "" {
		chores = append(chores, sendTelemetry)
	}
	return chores
}

func (choresCmd) Run() error {
	settings, err := config.Load(nil)
	if err != nil {
		return err
	}
	dir, err := config.Dir()
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "chores.lock"))
	if locked, err := lock.TryLock(); !locked {
		return err
	}
	for _, chore := range dueChores(settings) {
		chore(context.Background(), settings)
	}
	return lock.Close()
}

func checkVersion(ctx context.Context, settings config.Settings) {
	release, err := upgrade.Refresh(ctx, address.Releases)
	if err != nil {
		telemetry.StalenessChecks.Record(1, "failed")
		return
	}
	behind := upgrade.Behind(version.String(), release.Version)
	telemetry.StalenessChecks.Record(1, "answered")
	telemetry.UpToDate.Record(oneIf(behind == 0))
	telemetry.VersionSkew.Record(int64(behind / (24 * time.Hour)))
	if dir, err := ownFolder(); err == nil && behind > 0 && settings.AutoUpdate && upgrade.Owner(dir) == "" {
		_ = upgrade.Install(ctx, release, dir) // If it fails, the line after a session says that a newer version is out.
	}
}

func sendTelemetry(ctx context.Context, settings config.Settings) {
	telemetry.Info.Record(1, runtime.GOOS, runtime.GOARCH)
	for _, key := range config.Keys() {
		if value, fixed := key.FixedChoice(settings); fixed {
			telemetry.ConfigInfo.Record(1, key.Name, value)
		}
	}
	for _, name := range client.Names() {
		telemetry.ClientAvailable.Record(oneIf(program.Find(name) != ""), name)
	}
	if m, err := newManager(sourceFlags{}); err == nil {
		status, err := m.Status(m.Scope(state.User))
		if telemetry.InstallPresent.Record(oneIf(err == nil), state.User); err == nil {
			telemetry.InstalledItems.Record(int64(len(status.Items)), state.User)
		}
	}
	_ = telemetry.Send(ctx)
}

func oneIf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
