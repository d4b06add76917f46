package cplt

import (
	"context"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Network is what cplt's configuration lets an agent reach.
type Network struct {
	// Limited means that only listed hosts pass, and Ours that the list is the one which nav-pilot keeps.
	Limited, Ours bool

	hosts, localhost, ports []string
	anyLocalhost            bool
}

// Network asks cplt for its settings, all at once.
func (c Config) Network(agents []string) (n Network, err error) {
	var list, level string
	var wait sync.WaitGroup
	wait.Go(func() { list, err = c.HostList() })
	wait.Go(func() { level, _ = c.Level() })
	var anyLocalhost []string
	for key, values := range map[string]*[]string{
		"allow.domains": &n.hosts, "allow.localhost": &n.localhost, "allow.ports": &n.ports, "sandbox.allow_localhost_any": &anyLocalhost,
	} {
		wait.Go(func() {
			value, _ := c.get(key) // An older cplt lacks some of the keys.
			*values = strings.FieldsFunc(strings.ToLower(value), func(r rune) bool { return strings.ContainsRune(`[]"', `, r) })
		})
	}
	wait.Wait()
	n.anyLocalhost = slices.Contains(anyLocalhost, "true")
	n.Limited, n.Ours = list != "" || level == Strict, list != "" && resolved(list) == resolved(c.OurList)
	if list != "" {
		n.hosts = append(n.hosts, listedIn(list)...)
	} else if n.Limited {
		own, _ := c.neededHosts(agents)
		n.hosts = append(n.hosts, slices.DeleteFunc(own, func(host string) bool { return slices.Contains(strings.Fields(navHosts), host) })...)
	}
	return n, err
}

// Lists reports whether no host list stands in the way of a host.
func (n Network) Lists(host string) bool {
	return !n.Limited || slices.ContainsFunc(n.hosts, func(entry string) bool { return strings.HasSuffix("."+host, "."+entry) })
}

// OpensLocalhost reports whether a port on this machine can be reached.
func (n Network) OpensLocalhost(port int) bool {
	return n.anyLocalhost || slices.Contains(n.localhost, strconv.Itoa(port))
}

// OpensPort reports whether a port other than 443 can be reached on other machines.
func (n Network) OpensPort(port int) bool { return slices.Contains(n.ports, strconv.Itoa(port)) }

// Stops reports whether cplt's own check blocks a host, as it does one with a
// private address. The first verdict in its answer counts, and no answer is a no.
func (c Config) Stops(host string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, c.Program, "check", "net", host)
	cmd.WaitDelay = time.Second
	output, _ := cmd.Output()
	answer := strings.ReplaceAll(strings.ToLower(string(output)), host, "")
	before, _, blocked := strings.Cut(answer, "blocked")
	return blocked && !strings.Contains(before, "allowed") && !strings.Contains(before, "inconclusive")
}
