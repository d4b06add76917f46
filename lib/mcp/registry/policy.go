package registry

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	"nav-pilot/lib/fetch"
	"nav-pilot/lib/hint"
)

const maxPolicy = 1 << 20

func findGh() (string, error) {
	gh, err := exec.LookPath("gh")
	if err != nil {
		return "", hint.With(errors.New("gh is not installed, and only it can ask GitHub for the registry's address"),
			"install gh from https://cli.github.com, then run: gh auth login")
	}
	return gh, nil
}

// askPolicy returns the registry that the organisation's policy names, with no servers yet.
func askPolicy() (*Registry, error) {
	gh, err := findGh()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, gh, "api", "/copilot/mcp_registry")
	cmd.Env = append(os.Environ(), "GH_FORCE_TTY=", "CLICOLOR_FORCE=0", "NO_COLOR=1")
	out := &boundedWriter{}
	cmd.Stdout, cmd.WaitDelay = out, time.Second
	if err = cmd.Run(); ctx.Err() != nil {
		err = fmt.Errorf("no answer in %v", patience)
	}
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		// What gh printed is left out: it may quote a token.
		return nil, hint.With(fmt.Errorf("gh could not get the organisation's MCP policy: %w", err),
			"to see why, run: gh api /copilot/mcp_registry")
	}
	return parsePolicy(out.written)
}

type boundedWriter struct{ written []byte }

func (w *boundedWriter) Write(p []byte) (int, error) {
	if len(w.written)+len(p) > maxPolicy {
		return 0, io.ErrShortWrite
	}
	w.written = append(w.written, p...)
	return len(p), nil
}

// parsePolicy picks the registry with the lowest priority number that has an address.
func parsePolicy(reply []byte) (*Registry, error) {
	var policy struct {
		Registries []struct {
			URL    string
			Access string `json:"registry_access"`
			Owner  struct{ Priority *float64 }
		} `json:"mcp_registries"`
	}
	const advice = "check the account with: gh auth status"
	if json.Unmarshal(reply, &policy) != nil {
		return nil, hint.With(errors.New("gh's answer is not an MCP policy"), advice)
	}
	var chosen *Registry
	var lowest float64
	for _, named := range policy.Registries {
		priority := math.Inf(1)
		if named.Owner.Priority != nil {
			priority = *named.Owner.Priority
		}
		if address := strings.TrimSpace(named.URL); address != "" && (chosen == nil || priority < lowest) {
			chosen, lowest = &Registry{URL: address, AllowAll: named.Access == "allow_all"}, priority
		}
	}
	if chosen == nil {
		return nil, hint.With(errors.New("the organisation's policy names no MCP registry"), advice)
	}
	u, err := url.Parse(chosen.URL)
	if err != nil || urlIdentity(chosen.URL) == "" || u.RawQuery != "" || !fetch.Tamperproof(u) {
		return nil, hint.With(errors.New("the policy's registry is not at a plain https address"), "tell the organisation's Copilot administrators")
	}
	chosen.URL = strings.TrimSuffix(strings.TrimRight(chosen.URL, "/"), serversPath)
	return chosen, nil
}
