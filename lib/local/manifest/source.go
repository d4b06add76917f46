package manifest

import (
	"cmp"
	"context"
	_ "embed" // for the built-in manifest
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/fetch"
	"nav-pilot/lib/hint"
)

// AddressVariable names the environment variable that holds another address for the manifest.
const AddressVariable = "NAV_PILOT_LOCAL_MANIFEST_URL"

const (
	defaultAddress = "https://raw.githubusercontent.com/navikt/mlx-workspace/main/manifest/models.json"
	cacheName      = "local-models.json"
	fetchTimeout   = 5 * time.Second
)

// ErrRefused means that the manifest or its address is bad, as opposed to out of reach.
var ErrRefused = errors.New("the model manifest is refused")

//go:embed builtin.json
var builtin []byte

// Load returns the manifest that is cached in dir, or else the built-in one.
func Load(dir string) Manifest {
	cached, _ := os.ReadFile(filepath.Join(dir, cacheName))
	m, err := Parse(cached)
	if err != nil {
		m, _ = Parse(builtin) // A test holds it valid.
	}
	return m
}

// Refresh fetches the manifest into the cache in dir. When it fails, the cache is as it was.
func Refresh(ctx context.Context, dir string) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	data, err := fetch.Get(ctx, cmp.Or(os.Getenv(AddressVariable), defaultAddress), maxSize)
	if errors.Is(err, fetch.ErrUnsafe) || errors.Is(err, fetch.ErrTooLarge) {
		return hint.With(fmt.Errorf("%w: %w", ErrRefused, err), "name another with "+AddressVariable)
	} else if err != nil {
		return hint.With(fmt.Errorf("could not fetch the model manifest: %w", err), "check the network, and "+AddressVariable+" if it is set")
	}
	if _, err := Parse(data); err != nil {
		return hint.With(fmt.Errorf("%w: %w", ErrRefused, err), "tell its maintainers, or name another with "+AddressVariable)
	}
	return atomicfile.Write(filepath.Join(dir, cacheName), data)
}
