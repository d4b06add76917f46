package registry

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"nav-pilot/lib/fetch"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/printable"
)

const (
	serversPath = "/v0.1/servers"

	// The limits hold for all pages together.
	maxPages = 50
	maxBytes = 8 << 20
	patience = 10 * time.Second
)

// fetchList returns the whole list or an error, never a part.
func fetchList(ctx context.Context, base string) ([]*Server, error) {
	versions, err := fetchPages(ctx, base)
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("no whole answer in %v", patience)
	}
	if err == nil && len(versions) == 0 {
		err = errors.New("it lists no servers")
	}
	if err != nil {
		return nil, hint.With(fmt.Errorf("the MCP registry at %s cannot be used: %s", base, printable.Line(err.Error())),
			"check the network, then run: nav-pilot mcp list")
	}
	return latestOf(versions), nil
}

func fetchPages(ctx context.Context, base string) (all []version, err error) {
	query, left := url.Values{"limit": {"100"}}, maxBytes
	for range maxPages {
		body, err := fetch.Get(ctx, base+serversPath+"?"+query.Encode(), left)
		if errors.Is(err, fetch.ErrTooLarge) {
			return nil, fmt.Errorf("its list is over %d MiB", maxBytes>>20)
		} else if err != nil {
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
