// Package mcptest serves an MCP registry on loopback, and stands in for the gh that names it.
package mcptest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
)

// Server is an entry in the registry. With no URL and no NPM it cannot be reached.
type Server struct {
	Name, Description, Status string
	URL                       string
	SSE                       bool
	NPM                       string
	Args, Env                 []string
	Tools                     []string
	Risks                     map[string]string
	Hosts                     []string
}

type object = map[string]any

// MarshalJSON returns the entry as the registry sends it.
func (s Server) MarshalJSON() ([]byte, error) {
	server := object{"name": s.Name, "description": s.Description, "version": "1.0.0"}
	if s.URL != "" {
		server["remotes"] = []object{{"type": map[bool]string{true: "sse", false: "streamable-http"}[s.SSE], "url": s.URL}}
	}
	if s.NPM != "" {
		var args, env []object
		for _, arg := range s.Args {
			args = append(args, object{"type": "positional", "value": arg})
		}
		for _, name := range s.Env {
			env = append(env, object{"name": name, "isRequired": true})
		}
		server["packages"] = []object{{"registryType": "npm", "identifier": s.NPM, "version": "1.0.0", "packageArguments": args, "environmentVariables": env}}
	}
	return json.Marshal(object{"server": server, "_meta": object{
		"io.modelcontextprotocol.registry/official": object{"status": s.Status, "isLatest": true},
		"io.github.navikt/registry":                 object{"tools": s.Tools, "toolRisk": s.Risks, "sandboxHosts": s.Hosts},
	}})
}

// Registry serves these servers, in pages of at most perPage.
func Registry(perPage int, servers ...Server) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v0.1/servers", func(w http.ResponseWriter, r *http.Request) {
		from, _ := strconv.Atoi(r.FormValue("cursor"))
		to, metadata := min(from+perPage, len(servers)), object{}
		if to < len(servers) {
			metadata["nextCursor"] = strconv.Itoa(to)
		}
		_ = json.NewEncoder(w).Encode(object{"servers": append([]Server{}, servers[from:to]...), "metadata": metadata})
	})
	return mux
}

// Policy returns GitHub's answer for an organisation with one registry.
func Policy(url, access string) string {
	return fmt.Sprintf(`{"mcp_registries":[{"url":%q,"registry_access":%q,"owner":{"priority":1}}]}`, url, access)
}

// Gh puts a gh in dir that answers the one question with policy, and fails at any other.
func Gh(dir, policy string) error {
	script := "#!/bin/sh\n[ \"$*\" = 'api /copilot/mcp_registry' ] || exit 1\necho '" + policy + "'\n"
	return os.WriteFile(filepath.Join(dir, "gh"), []byte(script), 0o700)
}
