package llm

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"nav-pilot/lib/config"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/local/vitals"
)

// ErrNoModel means that the settings name no local model, or have it switched off.
var ErrNoModel = errors.New("no local model")

// Connect returns a client for the settings' server. An endpoint or a model, if
// given, stands in for theirs. It contacts nothing.
func Connect(endpoint, model string) (*Client, error) {
	if endpoint != "" && model != "" {
		return New(endpoint, model)
	}
	settings, loadErr := config.Load(nil)
	if endpoint != "" {
		client, err := New(endpoint, "")
		if own, _ := New(settings.LocalEndpoint, ""); err == nil && own != nil && own.Root == client.Root {
			return New(endpoint, settings.LocalEndpointModel)
		}
		return client, err
	}
	settings.LocalEndpointModel = cmp.Or(model, settings.LocalEndpointModel)
	client, err := FromSettings(settings)
	if loadErr != nil && settings.LocalEndpoint == "" && err != nil {
		return nil, loadErr // The bad value may be the endpoint.
	}
	return client, err
}

// FromSettings returns a client for the user's own server, or else for the managed one.
// An endpoint is used until local_enabled is set to false, so naming one is enough for a question.
func FromSettings(settings config.Settings) (*Client, error) {
	switch {
	case !settings.LocalEnabled && settings.Origin("local_enabled") != config.FromDefault && IsSetUp(settings):
		return nil, hint.With(fmt.Errorf("%w is in use: local_enabled is false", ErrNoModel), "run: nav-pilot alpha local on")
	case settings.LocalEndpoint != "" && settings.LocalEndpointModel == "":
		return nil, hint.With(errors.New("local_endpoint is set, but local_endpoint_model is not"), setupHint)
	case settings.LocalEndpoint != "":
		return New(settings.LocalEndpoint, settings.LocalEndpointModel)
	case settings.LocalEnabled:
		return managed()
	}
	return nil, NotSetUp()
}

// NotSetUp returns the error of a user who has never had a local model.
func NotSetUp() error {
	return hint.With(fmt.Errorf("%w is set up", ErrNoModel), "start a model server such as Ollama, and "+setupHint)
}

// IsSetUp reports whether there is a model to switch on: the user's own server, or a managed one.
func IsSetUp(settings config.Settings) bool {
	dir, _ := config.Dir()
	_, err := os.Stat(filepath.Join(dir, "local"))
	return settings.LocalEndpoint != "" || err == nil
}

// managed finds the managed server by the record that it keeps while it runs.
func managed() (*Client, error) {
	dir, err := config.Dir()
	if err != nil {
		return nil, err
	}
	record := vitals.Read(filepath.Join(dir, "local"))
	if err := record.Err(); !record.Running() {
		return nil, hint.With(fmt.Errorf("%w: %w", ErrDown, err), hint.Of(err))
	}
	client, err := New(record.Root(), record.Model)
	if err == nil {
		client.Managed = true
	}
	return client, err
}
