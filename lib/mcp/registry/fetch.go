package registry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"nav-pilot/lib/hint"
)

const (
	serversPath = "/v0.1/servers"

	// The limits hold for all pages together.
	maxPages = 50
	maxBytes = 8 << 20
	patience = 10 * time.Second
)

// fetch returns the whole list or an error, never a part.
func fetch(ctx context.Context, base string) ([]*Server, error) {
	versions, err := fetchPages(ctx, base)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("no whole answer in %v", patience)
	}
	if err == nil && len(versions) == 0 {
		err = errors.New("it lists no servers")
	}
	if err != nil {
		return nil, hint.With(fmt.Errorf("the MCP registry at %s cannot be used: %s", base, Printable(err.Error())),
			"check the network, then run: nav-pilot mcp list")
	}
	return latestOf(versions), nil
}

func fetchPages(ctx context.Context, base string) (all []version, err error) {
	query, left := url.Values{"limit": {"100"}}, maxBytes
	for range maxPages {
		body, err := get(ctx, base+serversPath+"?"+query.Encode(), left)
		if err != nil {
			return nil, err
		}
		versions, cursor, err := parsePage(body)
		if all, left = append(all, versions...), left-len(body); err != nil || cursor == "" {
			return all, err
		}
		query.Set("cursor", cursor)
	}
	return nil, fmt.Errorf("its list goes on past %d pages", maxPages)
}

func get(ctx context.Context, address string, limit int) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	client := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) > 5 || next.URL.Scheme != request.URL.Scheme || next.URL.Host != request.URL.Host {
			return errors.New("it redirects to another place")
		}
		return nil
	}}
	reply, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = reply.Body.Close() }()
	if reply.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("it answers with status %d", reply.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(reply.Body, int64(limit)+1))
	if len(body) > limit {
		return nil, fmt.Errorf("its list is over %d MiB", maxBytes>>20)
	}
	return body, err
}
