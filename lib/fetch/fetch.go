// Package fetch makes the HTTP calls whose answers nav-pilot acts on. They go over
// https or to loopback, their answers are bounded, and no error quotes more of an
// address than its host: the rest may hold a token.
package fetch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const maxRedirects = 5

// Errors that a caller may word in its own way.
var (
	ErrUnsafe   = errors.New("the address must be https, or http on loopback")
	ErrTooLarge = errors.New("the answer is too large")
)

// Get returns the body at an address, if it has at most limit bytes. The context sets the deadline.
func Get(ctx context.Context, address string, limit int) ([]byte, error) {
	return call(ctx, http.MethodGet, address, nil, limit)
}

// PostJSON sends a document, and returns the answer as [Get] does.
func PostJSON(ctx context.Context, address string, document []byte, limit int) ([]byte, error) {
	return call(ctx, http.MethodPost, address, document, limit)
}

func call(ctx context.Context, method, address string, document []byte, limit int) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(document))
	if err != nil || !Tamperproof(request.URL) {
		return nil, ErrUnsafe
	}
	if document != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	client := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) > maxRedirects || next.URL.Scheme != request.URL.Scheme || !Tamperproof(next.URL) {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	host := request.URL.Host
	response, err := client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%s gives no answer: %w", host, errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode/100 != 2 {
		return nil, fmt.Errorf("%s answers with status %d", host, response.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("%s broke off its answer: %w", host, err)
	} else if len(body) > limit {
		return nil, fmt.Errorf("%w: %s sent over %d KiB", ErrTooLarge, host, limit>>10)
	}
	return body, nil
}

// Tamperproof reports whether nobody on the way can change what an address answers.
func Tamperproof(address *url.URL) bool {
	return address.Scheme == "https" || address.Scheme == "http" && IsLoopback(address)
}

// IsLoopback reports whether an address is on this machine.
func IsLoopback(address *url.URL) bool {
	ip, _ := netip.ParseAddr(address.Hostname())
	return ip.IsLoopback() || address.Hostname() == "localhost"
}

// IsPrivate reports whether a host is this machine or an address on its private network.
// Link-local addresses and AWS's unique local one are not: clouds keep their metadata there.
func IsPrivate(host string) bool {
	ip, _ := netip.ParseAddr(host)
	ip = ip.Unmap().WithZone("")
	return (ip.IsLoopback() || ip.IsPrivate()) && ip != netip.MustParseAddr("fd00:ec2::254") || strings.EqualFold(host, "localhost")
}
