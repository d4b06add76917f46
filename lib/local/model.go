package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/llm"
	"nav-pilot/lib/local/gateway"
	"nav-pilot/lib/local/manifest"
	"nav-pilot/lib/local/vitals"
	"nav-pilot/lib/loop"
)

const (
	// Alias is the name that picks the local model, whichever it is.
	Alias = "local"

	// Provider is the provider's name in opencode and pi.
	Provider = "mlx"

	// askTimeout is all that a launch spends on asking the user's own server about itself.
	askTimeout = 250 * time.Millisecond
)

// Model is a local model that is there for a session to use.
type Model struct {
	ID     string
	Limits manifest.Limits

	// Listed says that the manifest lists the model, and Trusted what it may be given.
	Listed  bool
	Trusted []string

	// Root is the server's address, without /v1.
	Root string

	// Warning is something that the user should hear of.
	Warning error

	gateway gateway.Options
}

// Picks reports whether the name of a model means a local one, enabled or not.
func Picks(settings config.Settings, name string) bool {
	name = strings.TrimPrefix(name, Provider+"/")
	switch {
	case strings.EqualFold(name, Alias):
		return true
	case name == "" || !settings.LocalEnabled && !llm.IsSetUp(settings):
		return false
	case settings.LocalEndpoint != "":
		return llm.SameModel(name, settings.LocalEndpointModel)
	}
	managed, err := Open(settings)
	if err != nil {
		return false
	}
	_, found := managed.named(name)
	return found || name == settings.LocalModel
}

// Chosen returns the id of the model that [Alias] stands for, or "" while local_enabled is false.
func Chosen(settings config.Settings) string {
	if !settings.LocalEnabled {
		return ""
	}
	if settings.LocalEndpoint != "" {
		return settings.LocalEndpointModel
	}
	managed, err := Open(settings)
	if err != nil {
		return ""
	}
	if record := managed.Server.Read(); record.Running() {
		return record.Model
	}
	choice, _ := managed.Choice()
	return choice.ID
}

func (m *Managed) named(name string) (model manifest.Model, found bool) {
	if model, err := m.Manifest.Find(name); err == nil {
		return model, true
	}
	retired := m.Manifest.Retired()
	if at := slices.IndexFunc(retired, func(old manifest.Model) bool { return strings.EqualFold(old.ID, name) }); at >= 0 {
		return retired[at], true
	}
	return model, false
}

// Need says what a launch wants of the local model.
type Need struct {
	// Name is one that [Picks] accepts.
	Name string

	// Worker says that the model is only wanted to delegate to, so one that is trusted with nothing is not started.
	Worker bool

	// Out hears of a wait.
	Out io.Writer
}

// ErrNotForDelegation means that the manifest trusts the model with no class of work.
var ErrNotForDelegation = errors.New("the manifest trusts the model with no work")

// Reach returns the user's own model, or else the managed one. With local_autostart
// it starts the server, which asks nothing and fetches nothing.
func Reach(ctx context.Context, settings config.Settings, need Need) (Model, error) {
	switch {
	case !settings.LocalEnabled && !llm.IsSetUp(settings):
		return Model{}, llm.NotSetUp()
	case !settings.LocalEnabled:
		return Model{}, hint.With(errors.New("the model is a local one, and local_enabled is false"),
			"run nav-pilot alpha local on, or name another with --model")
	case settings.LocalEndpoint != "":
		return reachOwn(ctx, settings)
	}
	managed, err := Open(settings)
	if err != nil {
		return Model{}, err
	}
	return managed.reach(ctx, need)
}

func reachOwn(ctx context.Context, settings config.Settings) (Model, error) {
	client, err := llm.FromSettings(settings)
	if err != nil {
		return Model{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	about, err := client.Identify(ctx)
	if errors.Is(err, llm.ErrDown) {
		return Model{}, err
	}
	model := Model{ID: client.Model, Root: client.Root, Limits: manifest.Params{}.Limits(), gateway: gateway.Options{
		Upstream: func() (string, error) { return client.Root, nil }, Remedy: "see its log, or run: nav-pilot alpha local doctor",
	}}
	if tokens := client.Context(ctx, about.Kind); tokens > 0 {
		if tokens < model.Limits.Context/2 {
			model.Warning = hint.With(fmt.Errorf("the local model's context is %d tokens, which an agent's instructions alone may fill", tokens),
				"run: nav-pilot alpha local doctor")
		}
		model.Limits.Context, model.Limits.Output = tokens, tokens/4
	}
	return model, nil
}

func (m *Managed) reach(ctx context.Context, need Need) (Model, error) {
	choice, err := m.Choice()
	if err != nil {
		return Model{}, err
	}
	record, entry := m.Server.Read(), choice.Model
	asked, exact := m.named(strings.TrimPrefix(need.Name, Provider+"/"))
	switch {
	case exact:
		entry = asked
	case record.Running():
		entry, _ = m.named(record.Model)
		entry.ID = record.Model
	}
	_, err = m.Manifest.Find(entry.ID)
	model := Model{ID: entry.ID, Limits: entry.Params.Limits(), Listed: err == nil, Trusted: entry.Trusted(), Warning: choice.Note}
	if need.Worker && model.Listed && len(model.Trusted) == 0 {
		return Model{}, ErrNotForDelegation
	}
	switch err = record.Err(); {
	case record.State == vitals.Starting && need.Worker && !m.Settings.LocalAutostart:
		err = nil // It will be ready before the first job, so the launch need not wait.
	case record.State == vitals.Starting || m.Settings.LocalAutostart:
		if record.State == vitals.Crashed || record.State == vitals.Hung {
			model.Warning = errors.Join(model.Warning, hint.With(err, "it has been started again"))
		}
		record, err = m.Start(ctx, entry, StartOptions{Out: need.Out})
	}
	if err != nil {
		return Model{}, err
	}
	if record.Model != model.ID {
		return Model{}, hint.With(fmt.Errorf("the local server has %s, not %s", record.Model, model.ID),
			"use --model local, or run: nav-pilot alpha local use "+entry.Key+" && nav-pilot alpha local restart")
	}
	// The record is read for each request, so a session outlives a restart.
	model.Root, model.gateway = record.Root(), gateway.Options{Limits: model.Limits, Remedy: vitals.RestartHint, Upstream: func() (string, error) {
		now := m.Server.Read()
		return now.Root(), now.Err()
	}}
	return model, nil
}

// Serve opens a gateway to the model for one session, which ends the turns that
// loop. It returns the gateway's port, and the function that closes it and tells what the model did.
func (m Model) Serve(limit loop.Limit) (port int, closeGateway func() gateway.Usage, err error) {
	listener, err := gateway.Listen(0)
	if err != nil {
		return 0, nil, fmt.Errorf("opening a port for the local model: %w", err)
	}
	options := m.gateway
	options.Transport, options.Model, options.UpstreamModel, options.Session, options.LoopLimit = llm.NewTransport(), m.ID, m.ID, true, limit
	front := gateway.New(options)
	web := front.Server()
	go func() { _ = web.Serve(listener) }()
	return listener.Addr().(*net.TCPAddr).Port, func() gateway.Usage {
		_ = web.Close()
		return front.Activity().Usage
	}, nil
}
