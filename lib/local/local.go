// Package local is the local model as the commands and the launch see it: which
// one the settings mean, how to get it running, and how a client reaches it.
//
// Its sub-packages have one part each: the manifest, the weights, mlx-lm, the
// managed server's process, its gateway, and delegation to the model.
package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/local/machine"
	"nav-pilot/lib/local/manifest"
	"nav-pilot/lib/local/mlx"
	"nav-pilot/lib/local/server"
	"nav-pilot/lib/local/vitals"
	"nav-pilot/lib/local/weights"
	"nav-pilot/lib/prompt"
	"nav-pilot/lib/telemetry"
)

const (
	initHint    = "run: nav-pilot alpha local init"
	installLock = "install.lock"
)

// Managed is the model that nav-pilot installs and runs, under ~/.nav-pilot/local.
type Managed struct {
	Settings config.Settings
	Manifest manifest.Manifest

	Server  server.Dir
	Python  mlx.Environment
	Weights weights.Store

	dir string
}

// Open reads the cached manifest. It contacts nothing and writes nothing.
func Open(settings config.Settings) (*Managed, error) {
	home, err := config.Dir()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(home, "local")
	return &Managed{
		Settings: settings, Manifest: manifest.Load(home), dir: dir,
		Server: server.Dir(dir), Python: mlx.Environment(dir), Weights: weights.Store(filepath.Join(dir, "models")),
	}, nil
}

// Refresh fetches the manifest. If that fails the last good one stays, and the failure is only
// a warning. But the user who named a manifest that is refused would not want another's models.
func (m *Managed) Refresh(ctx context.Context) (warning, err error) {
	home := filepath.Dir(m.dir)
	switch err := manifest.Refresh(ctx, home); {
	case errors.Is(err, manifest.ErrRefused) && os.Getenv(manifest.AddressVariable) != "":
		return nil, err
	case err != nil:
		return hint.With(fmt.Errorf("%w; the last known list of models is used", err), hint.Of(err)), nil
	}
	m.Manifest = manifest.Load(home)
	return nil, nil
}

// Choice returns the model that a server started now would load.
func (m *Managed) Choice() (manifest.Choice, error) {
	return m.Manifest.Choose(m.Settings.LocalModel, m.Weights.Has)
}

// Wanted is [Managed.Choice] with a replaced model given up, whether or not its successor is downloaded.
func (m *Managed) Wanted() (manifest.Choice, error) {
	return m.Manifest.Choose(m.Settings.LocalModel, func(manifest.Model) bool { return false })
}

// Missing returns how many bytes [Managed.Install] has left to fetch, or why this machine cannot take the model.
func (m *Managed) Missing(model manifest.Model) (bytes int64, err error) {
	if err := machine.CheckMemory(model); err != nil {
		return 0, err
	}
	if !m.Python.Installed() {
		bytes += mlx.Size
	}
	if !m.Weights.Has(model) {
		bytes += max(1, m.Weights.Missing(model))
	}
	existing := m.dir
	for _, err := os.Stat(existing); err != nil && existing != filepath.Dir(existing); _, err = os.Stat(existing) {
		existing = filepath.Dir(existing)
	}
	return bytes, machine.CheckDisk(existing, bytes)
}

// Install fetches what is missing of the environment and the weights, and tells out how it goes.
func (m *Managed) Install(ctx context.Context, model manifest.Model, out io.Writer, progress func(done, total int64)) error {
	unlock, err := m.lockInstall()
	if err != nil {
		return err
	}
	defer unlock()
	if !m.Python.Installed() {
		fmt.Fprintln(out, "Installing mlx-lm in", m.dir)
		if err := m.Python.Install(ctx, out); err != nil {
			return err
		}
	}
	if m.Weights.Has(model) {
		return nil
	}
	fmt.Fprintln(out, "Downloading", model.ID)
	return m.Weights.Download(ctx, model, progress)
}

func (m *Managed) lockInstall() (unlock func(), err error) {
	if err := os.MkdirAll(m.dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(m.dir, installLock))
	if free, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !free {
		return nil, hint.With(errors.New("another nav-pilot is installing a local model"), "let it finish, and try again")
	}
	return func() { _ = lock.Close() }, nil
}

// StartOptions says how [Managed.Start] goes about it.
type StartOptions struct {
	Port    int
	Restart bool

	// Asker may be asked to raise macOS's memory limit. With nil nobody is asked anything.
	Asker *prompt.Asker

	// Out hears of a wait.
	Out io.Writer
}

// Start returns once a server is ready. Unless it is a restart, one that runs
// already will do, whichever model it has. A server is stopped only when its successor can start.
func (m *Managed) Start(ctx context.Context, model manifest.Model, options StartOptions) (record vitals.Record, err error) {
	record = m.Server.Read()
	if options.Restart || !record.Running() {
		order := server.Order{Model: model, Weights: m.Weights.Find(model), Port: options.Port}
		if err := m.checkStart(order, options.Asker); err != nil {
			return record, err
		}
		start := time.Now()
		defer func() {
			result := "ready"
			if err != nil {
				result = "failed"
			}
			telemetry.LocalStart.Since(start, result)
		}()
		if err := m.Server.Start(ctx, order, options.Restart); err != nil {
			return record, err
		}
		record = m.Server.Read()
	}
	if record.State == vitals.Starting {
		fmt.Fprintf(options.Out, "Loading %s, which usually takes less than a minute.\n", record.Model)
	}
	return m.Server.Await(ctx)
}

func (m *Managed) checkStart(order server.Order, asker *prompt.Asker) error {
	for _, err := range []error{machine.CheckKind(), machine.CheckMemory(order.Model)} {
		if err != nil {
			return err
		}
	}
	switch {
	case order.Weights == "":
		return hint.With(fmt.Errorf("the weights of %s are not on this machine", order.Model.Key), initHint)
	case !m.Python.Installed():
		return hint.With(errors.New("mlx-lm is not installed, or not in the version that this nav-pilot runs"), initHint)
	}
	return machine.RaiseLimit(order.Model, asker)
}
