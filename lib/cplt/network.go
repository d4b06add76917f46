package cplt

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/google/renameio/v2"

	"nav-pilot/lib/hint"
)

// OurListName is the file in ~/.nav-pilot that holds our host list.
const OurListName = "cplt-allowed-domains.txt"

// OpenHosts adds hosts to our list, if there is one. A list of only these would cut the client off.
func (c Config) OpenHosts(hosts []string) error {
	if len(hosts) == 0 || len(listedIn(c.OurList)) == 0 {
		return nil
	}
	return listError(c.addHosts(slices.Clone(hosts)))
}

// CloseHosts takes hosts off our list, but for those that these agents need in any case.
func (c Config) CloseHosts(hosts, agents []string) error {
	if !slices.ContainsFunc(listedIn(c.OurList), func(host string) bool { return slices.Contains(hosts, host) }) {
		return nil
	}
	needed, err := c.neededHosts(agents)
	if err != nil {
		return hint.With(fmt.Errorf("%s still has %s, since cplt does not say whether a client needs them", c.OurList, strings.Join(hosts, ", ")),
			"remove them there if it does not")
	}
	path, err := filepath.EvalSymlinks(c.OurList)
	if err != nil {
		return listError(err)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return listError(err)
	}
	kept := slices.DeleteFunc(slices.Collect(strings.Lines(string(content))), func(line string) bool {
		return slices.Contains(hosts, hostOn(line)) && !slices.Contains(needed, hostOn(line))
	})
	return listError(renameio.WriteFile(path, []byte(strings.Join(kept, "")), 0o600, renameio.WithTempDir(filepath.Dir(path))))
}

func listError(err error) error {
	if err == nil {
		return nil
	}
	return hint.With(fmt.Errorf("cannot write the host list: %w", err), "make that folder writable")
}

func hostOn(line string) string {
	line, _, _ = strings.Cut(strings.TrimPrefix(line, "\ufeff"), "#")
	return strings.ToLower(strings.TrimSpace(line))
}

func listedIn(path string) (hosts []string) {
	content, _ := os.ReadFile(path)
	for line := range strings.Lines(string(content)) {
		if host := hostOn(line); host != "" {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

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
