package cplt

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/hint"
)

// OurListName is the file in ~/.nav-pilot that holds our host list.
const OurListName = "cplt-allowed-domains.txt"

// OpenHosts adds hosts to our list, if there is one. A list of only these would cut the client off.
func (c Config) OpenHosts(hosts []string) error {
	if len(hosts) == 0 || len(listedIn(c.OurList)) == 0 {
		return nil
	}
	return c.addHosts(hosts)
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
	return c.editList(func(lines []string) []string {
		return slices.DeleteFunc(lines, func(line string) bool {
			return slices.Contains(hosts, hostOn(line)) && !slices.Contains(needed, hostOn(line))
		})
	})
}

// addHosts keeps what the list has: hosts that were approved for MCP servers, or added by hand.
func (c Config) addHosts(hosts []string) error {
	listed := listedIn(c.OurList)
	hosts = slices.DeleteFunc(slices.Clone(hosts), func(host string) bool { return slices.Contains(listed, hostOn(host)) })
	if len(hosts) == 0 {
		return nil
	}
	return c.editList(func(lines []string) []string {
		if len(lines) > 0 && !strings.HasSuffix(lines[len(lines)-1], "\n") {
			lines = append(lines, "\n")
		}
		return append(lines, strings.Join(hosts, "\n")+"\n")
	})
}

// editList rewrites our list. Each line comes with its line ending.
func (c Config) editList(edit func(lines []string) []string) error {
	path, err := atomicfile.Target(c.OurList)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(path)
	if err == nil || errors.Is(err, os.ErrNotExist) {
		lines := slices.Collect(strings.Lines(strings.TrimPrefix(string(content), "\ufeff")))
		err = atomicfile.Write(path, []byte(strings.Join(edit(lines), "")))
	}
	if err != nil {
		return hint.With(fmt.Errorf("cannot write the host list: %w", err), "make that folder writable, then run this again")
	}
	return nil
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
