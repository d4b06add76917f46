// Package hosts works out what MCP servers need of the sandbox's network, and
// remembers what the user has approved of it.
package hosts

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"nav-pilot/lib/fetch"
	"nav-pilot/lib/mcp/registry"
)

// Needs is what a server must reach.
type Needs struct {
	Hosts []string

	// Localhost holds ports on the user's machine, and Ports those other than 443 elsewhere. Neither is ever opened for the user.
	Localhost, Ports []int
}

// Of returns the needs of a server that is reached through target. Every value
// is the registry's: the target only picks among the server's addresses.
func Of(s *registry.Server, target registry.Target) (n Needs) {
	remotes := slices.DeleteFunc(slices.Clone(s.Remotes), func(r registry.Remote) bool { return !target.Is(r.URL) })
	if len(remotes) == 0 && target.URL != "" {
		remotes = s.Remotes
	}
	for _, remote := range remotes {
		n.add(remote.URL)
	}
	for _, host := range s.Hosts {
		n.add("https://" + host)
	}
	return Needs{set(n.Hosts), set(n.Localhost), set(n.Ports)}
}

func set[T cmp.Ordered](values []T) []T { return slices.Compact(slices.Sorted(slices.Values(values))) }

func (n *Needs) add(address string) {
	u, err := url.Parse(address)
	if err != nil {
		return
	}
	host := strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	port, err := strconv.ParseUint(cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme]), 10, 16)
	switch {
	case err != nil:
	case fetch.IsLoopback(&url.URL{Host: strings.ToLower(u.Host)}) || host == "0.0.0.0":
		n.Localhost = append(n.Localhost, int(port))
	case isHost(host):
		if n.Hosts = append(n.Hosts, host); port != 443 {
			n.Ports = append(n.Ports, int(port))
		}
	}
}

// isHost refuses a single label, since an entry covers its subdomains, and an
// address that is link-local or written in some unusual way.
func isHost(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsGlobalUnicast()
	}
	labels := strings.Split(host, ".")
	last := labels[len(labels)-1]
	return len(labels) > 1 && registry.IsName(host) && !strings.Contains(host, "/") && !slices.Contains(labels, "") &&
		last[0] >= 'a' && last != "localhost"
}

// Without returns the hosts that are not among others.
func Without(hosts, others []string) []string {
	others = set(others)
	return slices.DeleteFunc(slices.Clone(hosts), func(host string) bool {
		_, found := slices.BinarySearch(others, host)
		return found
	})
}
