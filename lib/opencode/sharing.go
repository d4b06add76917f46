package opencode

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/jsonc"
)

// DisableSharing writes "share": "disabled" to the user's opencode.json, so that it
// holds in an opencode that they start themselves. It leaves a user alone who has
// said anything of sharing, and a file that is broken or has comments.
func (p Places) DisableSharing() error {
	var file *jsonc.File
	for _, name := range []string{"config.json", "opencode.jsonc", "opencode.json"} {
		var err error
		if file, err = jsonc.Read(filepath.Join(p.Global(), name)); err != nil {
			return err
		}
		if file.Get("share").Exists() || file.Get("autoshare").Exists() {
			return nil
		}
	}
	if !gjson.Valid(strings.TrimPrefix(file.String(), "\ufeff")) {
		return nil
	}
	if file.Get().Raw == "{}" {
		file.Set("https://opencode.ai/config.json", "$schema") // opencode would rewrite the file to add it.
	}
	file.Set("disabled", "share")
	return file.Save("")
}
