package mcp

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"nav-pilot/lib/atomicfile"
	"nav-pilot/lib/client"
	"nav-pilot/lib/hint"
	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/mcp/entries"
)

//go:embed pi.mjs
var piExtension string

// turnOffInPi swaps pi's MCP support for the same without these entries, since pi
// has no flag or variable for one server. If the swap fails to load, no server starts.
func turnOffInPi(in *client.Input, pi entries.Pi, off []entries.Entry) error {
	if slices.Contains(in.Args, "--no-mcp") {
		return nil
	}
	in.Flags = append(in.Flags, "--no-mcp")
	if piHasMCPOff(pi, in.Args) {
		return nil
	}
	// The sandbox hides ~/.nav-pilot.
	dir := filepath.Join(pi.Home, ".local", "share", "nav-pilot", "mcp")
	path := filepath.Join(dir, "approved-mcp.js")
	if written, _ := os.ReadFile(path); string(written) != piExtension {
		if err := atomicfile.Write(path, []byte(piExtension)); err != nil {
			return hint.With(fmt.Errorf("cannot turn off pi's unlisted MCP servers: %w", err), "make "+dir+" writable, or launch with: -- --no-mcp")
		}
	}
	names := map[string][]string{}
	for _, e := range off {
		scope := map[entries.Scope]string{entries.User: "global", entries.Project: "project"}[e.Scope]
		names[scope] = append(names[scope], e.Name)
	}
	encoded, err := json.Marshal(names)
	in.Setenv("NAV_PILOT_MCP_OFF", string(encoded))
	in.Flags, in.Grants.Read = append(in.Flags, "--extension", path), append(in.Grants.Read, dir)
	return err
}

// piHasMCPOff reports whether the user has switched off what the extension would bring back.
func piHasMCPOff(pi entries.Pi, args []string) bool {
	if slices.Contains(args, "--no-extensions") || slices.Contains(args, "-ne") {
		return !slices.Contains(args, "builtin:mcp")
	}
	settings, err := jsonc.Read(filepath.Join(pi.Dir(), "settings.json"))
	return err == nil && settings.Get("extensions").Get(`#(=="-builtin:mcp")`).Exists()
}
