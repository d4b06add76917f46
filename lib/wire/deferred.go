package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"nav-pilot/lib/hint"
)

// Deferred configures the script that keeps opencode's start from waiting on npm. The zero value switches it off.
type Deferred struct {
	// Ask is run for each install, with opencode's program, the folder and the package as further
	// arguments. It prints an opencode.Deferral.
	Ask []string `json:"ask,omitempty"`

	// Lacking are the config folders that are known to lack packages, and Add is the one that opencode adds to each.
	Lacking []string `json:"lacking,omitempty"`
	Add     string   `json:"add"`

	// V2 is opencode 2, whose terminal interface is a process of its own.
	V2 bool `json:"v2,omitempty"`

	// Pure means that no plugin loads.
	Pure bool `json:"pure,omitempty"`
}

// PreloadVariable names a script that Bun runs before opencode's own code. A compiled program ignores BUN_OPTIONS.
const PreloadVariable = "BUN_INSPECT_PRELOAD"

const deferredModule = "deferred.mjs"

func (d Deferred) script() []byte {
	source, _ := bridgeSource.ReadFile("bridge/" + deferredModule) // It is embedded.
	if d.Ask == nil {
		return source
	}
	config, _ := json.Marshal(d) // Strings cannot fail.
	// The bridge imports this, and must load even if it fails.
	return fmt.Appendf(source, "await deferInstalls(%s).catch(() => {});\n", config)
}

// Preload returns the path of the script for [Bridge.Deferred].
func (b *Bridge) Preload() string { return filepath.Join(b.Readable, deferredModule) }

// WritePreload writes the script for a launch without a bridge, in a folder of its own under home.
func (d Deferred) WritePreload(home string) (script string, err error) {
	script = filepath.Join(home, bridgesDir, launchName(), deferredModule)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(script), 0o700), os.WriteFile(script, d.script(), 0o600)); err != nil {
		return "", hint.With(fmt.Errorf("writing the script that keeps opencode from waiting on npm: %w", err), "make ~/"+bridgesDir+" writable")
	}
	return script, nil
}
