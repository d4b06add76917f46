package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"nav-pilot/lib/hint"
)

// Deferred is what opencode's bridge does once it has loaded, for a start that did not wait on npm.
type Deferred struct {
	// Env has the variables that the launch set for the start alone, and their values from then on. "" unsets one.
	Env map[string]string `json:"env,omitempty"`

	// Jobs are started and not waited for. Each gets opencode's program as its last argument.
	Jobs [][]string `json:"jobs,omitempty"`

	// First is a job that the session cannot start without.
	First []string `json:"first,omitempty"`

	// Optional are modules that count as empty if they cannot be imported.
	Optional []string `json:"optional,omitempty"`
}

// PreloadVariable names a script that Bun runs before opencode's own code. A compiled program ignores BUN_OPTIONS.
const PreloadVariable = "BUN_INSPECT_PRELOAD"

// WritePreload writes the script that does this work where no bridge loads, in a folder of its
// own under home. It also keeps opencode 1 from installing into the config folders.
func (d Deferred) WritePreload(home string, folders []string) (script string, err error) {
	script = filepath.Join(home, bridgesDir, launchName(), "preload.mjs")
	source, _ := bridgeSource.ReadFile("bridge/deferred.mjs") // It is embedded.
	args, _ := json.Marshal([]any{d, folders})                // Strings cannot fail.
	source = fmt.Appendf(source, "await startWithoutBridge(...%s);\n", args)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(script), 0o700), os.WriteFile(script, source, 0o600)); err != nil {
		return "", hint.With(fmt.Errorf("writing the script that keeps opencode from waiting on npm: %w", err), "make ~/"+bridgesDir+" writable")
	}
	return script, nil
}
