package cplt

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"nav-pilot/lib/hint"
)

// Strict is the level that lets the agent reach only the hosts on a list.
const Strict = "strict"

const (
	levelKey    = "sandbox.preset"
	hostListKey = "proxy.allowed_domains"
)

// navHosts are what the agent package's skills and MCP servers reach. An entry covers its subdomains.
const navHosts = `aksel.nav.no aksel-mcp.nav.no mcp-registry.nav.no mcp-registry.ekstern.dev.nav.no
github-package-registry-mirror.gc.nav.no collector-internet.nav.cloud.nais.io mimir.nav.cloud.nais.io
loki.nav.cloud.nais.io tempo.nav.cloud.nais.io tempo.dev-gcp.nav.cloud.nais.io tempo.prod-gcp.nav.cloud.nais.io
login.microsoftonline.com raw.githubusercontent.com objects.githubusercontent.com release-assets.githubusercontent.com`

// Config is cplt's own configuration, which is reached only through its commands.
type Config struct {
	// Program is the path of cplt, and OurList that of the host list which nav-pilot keeps.
	Program, OurList string
}

// Level returns the level in force.
func (c Config) Level() (string, error) { return c.get(levelKey) }

// HostList returns the path of the host list in force, or "". That may be a list of the user's own.
func (c Config) HostList() (string, error) {
	path, err := c.get(hostListKey)
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(os.Getenv("HOME"), rest), err
	}
	return path, err
}

// SetLevel sets the level. For [Strict] it first completes our list with the
// hosts of these agents and points cplt at it, so that a failure never leaves a
// client cut off. A list of the user's own stays in force, unedited.
func (c Config) SetLevel(level string, agents []string) error {
	if level == Strict {
		inForce, err := c.HostList()
		if err != nil {
			return err
		}
		hosts, err := c.neededHosts(agents)
		if err != nil {
			return err
		}
		if err := c.addHosts(hosts); err != nil {
			return err
		}
		if inForce == "" {
			if _, err := c.run("set", hostListKey, c.OurList); err != nil {
				return err
			}
		}
	}
	_, err := c.run("set", levelKey, level)
	return err
}

// neededHosts asks cplt, since a host list takes the place of all that it would allow by itself.
func (c Config) neededHosts(agents []string) ([]string, error) {
	hosts := strings.Fields(navHosts)
	for _, agent := range agents {
		var answer struct {
			Version int      `json:"version"`
			Agent   []string `json:"agent_hosts"`
			Default []string `json:"default_allowlist"`
		}
		output, err := c.run("hosts", "--agent", agent, "--json")
		if err == nil && (json.Unmarshal([]byte(output), &answer) != nil || answer.Version != 1 || len(answer.Agent)+len(answer.Default) == 0) {
			err = errors.New("its answer is not a list that nav-pilot knows")
		}
		if err != nil {
			return nil, hint.With(fmt.Errorf("the level is unchanged, since cplt does not say which hosts %s needs: %w", agent, err),
				"upgrade cplt; "+InstallHint)
		}
		hosts = slices.Concat(hosts, answer.Agent, answer.Default)
	}
	slices.Sort(hosts)
	return slices.Compact(hosts), nil
}

func (c Config) get(key string) (string, error) {
	output, err := c.run("get", key)
	value, _, _ := strings.Cut(output, "\n")
	return strings.Trim(value, "\" \r"), err
}

func (c Config) run(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, c.Program, append([]string{"config"}, args...)...)
	cmd.WaitDelay = time.Second
	output, err := cmd.Output()
	if err != nil {
		command := "cplt config " + args[0] + " " + args[1]
		return "", hint.With(fmt.Errorf("%s failed: %w", command, err), "see why with: cplt config show")
	}
	return string(output), nil
}
