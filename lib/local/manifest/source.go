package manifest

import (
	"cmp"
	"context"
	_ "embed" // for the built-in manifest
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"

	"nav-pilot/lib/hint"
)

// AddressVariable names the environment variable that holds another address for the manifest.
const AddressVariable = "NAV_PILOT_LOCAL_MANIFEST_URL"

const (
	defaultAddress = "https://raw.githubusercontent.com/navikt/mlx-workspace/main/manifest/models.json"
	cacheName      = "local-models.json"
	fetchTimeout   = 5 * time.Second
	maxRedirects   = 5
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
	data, err := fetch(ctx, cmp.Or(os.Getenv(AddressVariable), defaultAddress))
	if err != nil {
		return hint.With(err, "check the network, and "+AddressVariable+" if it is set")
	}
	if _, err := Parse(data); err != nil {
		return hint.With(fmt.Errorf("%w: %w", ErrRefused, err), "tell its maintainers, or name another with "+AddressVariable)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return renameio.WriteFile(filepath.Join(dir, cacheName), data, 0o600)
}

func fetch(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || !tamperproof(request.URL) {
		return nil, fmt.Errorf("%w: its address must be https, or http on loopback", ErrRefused)
	}
	client := http.Client{Timeout: fetchTimeout, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) > maxRedirects || next.URL.Scheme != request.URL.Scheme || !tamperproof(next.URL) {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	response, err := client.Do(request)
	if err != nil {
		// The wrapper quotes the address, which may hold a token.
		return nil, fmt.Errorf("could not fetch the model manifest from %s: %w", request.URL.Host, errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("could not fetch the model manifest from %s: HTTP %d", request.URL.Host, response.StatusCode)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxSize+1))
}

func tamperproof(address *url.URL) bool {
	ip, _ := netip.ParseAddr(address.Hostname())
	return address.Scheme == "https" || address.Scheme == "http" && (ip.IsLoopback() || address.Hostname() == "localhost")
}
