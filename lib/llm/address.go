package llm

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
	"time"

	"nav-pilot/lib/fetch"
	"nav-pilot/lib/hint"
)

// ErrNotPrivate means that an address could lead off this machine and its private network.
var ErrNotPrivate = errors.New("the endpoint is not a loopback or private address")

const (
	addressHint = "use localhost or a private IP address, as in http://127.0.0.1:11434"
	dialTimeout = 3 * time.Second
)

// ParseEndpoint checks a server's address without contacting anything, and
// returns its root: what stands before /v1. The error never quotes the address,
// which may hold a password.
func ParseEndpoint(endpoint string) (*url.URL, error) {
	endpoint = strings.TrimSpace(endpoint)
	if !strings.Contains(endpoint, "://") {
		endpoint = "http://" + endpoint
	}
	root, err := url.Parse(endpoint)
	switch {
	case err != nil || root.Hostname() == "" || root.Scheme != "http" && root.Scheme != "https":
		return nil, hint.With(errors.New("the endpoint is not an http or https URL"), addressHint)
	case root.User != nil || root.RawQuery != "" || root.Fragment != "":
		return nil, hint.With(errors.New("the endpoint has a user name, a query or a fragment"), addressHint)
	}
	if !fetch.IsPrivate(root.Hostname()) {
		return nil, hint.With(ErrNotPrivate, addressHint)
	}
	root.Path = strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(root.Path, "/"), "/chat/completions"), "/v1")
	root.RawPath = ""
	return root, nil
}

// checkDial judges the address that is about to be dialled, since a hosts file decides what localhost means.
func checkDial(_, address string, _ syscall.RawConn) error {
	if target, _ := netip.ParseAddrPort(address); !fetch.IsPrivate(target.Addr().String()) {
		return hint.With(fmt.Errorf("%w: it resolves to %s", ErrNotPrivate, address), addressHint)
	}
	return nil
}

// NewTransport returns a transport that connects to loopback and private
// addresses only, and takes no proxy from the environment.
func NewTransport() *http.Transport {
	dialer := &net.Dialer{Timeout: dialTimeout, Control: checkDial}
	return &http.Transport{DialContext: dialer.DialContext, DisableCompression: true, IdleConnTimeout: time.Minute}
}

// LoopbackPort returns the port of a server's root if that is on this machine, and else 0.
func LoopbackPort(server string) int {
	root, err := url.Parse(server)
	if err != nil {
		return 0
	}
	if address, err := netip.ParseAddr(root.Hostname()); err == nil && !address.IsLoopback() {
		return 0
	}
	port, _ := net.LookupPort("tcp", cmp.Or(root.Port(), root.Scheme))
	return port
}
