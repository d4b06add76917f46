package wire

import (
	"fmt"
	"path/filepath"
	"strconv"

	"nav-pilot/lib/jsonc"
)

// EnableBashEnv sets bashEnv in the settings of the Copilot CLI whose folder is
// copilotHome. Without that, the client keeps BASH_ENV from its shell tool.
//
// The client's --bash-env flag saves the same key, but it drops the file's comments,
// replaces a file that it cannot parse, and exits where the sandbox forbids the write.
func EnableBashEnv(copilotHome string) error {
	const key = "bashEnv"
	if err := SetCopilotSwitch(copilotHome, key, true); err != nil {
		return fmt.Errorf("background commands are masked only with %q: true, and %w", key, err)
	}
	return nil
}

// SetCopilotSwitch saves one of Copilot CLI's settings, and leaves the rest of the file as it is.
func SetCopilotSwitch(copilotHome, key string, on bool) error {
	settings, err := jsonc.Read(filepath.Join(copilotHome, "settings.json"))
	if err != nil || settings.Get(key).Raw == strconv.FormatBool(on) {
		return err
	}
	settings.Set(on, key)
	return settings.Save("")
}
