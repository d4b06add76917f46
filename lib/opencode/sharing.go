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
	for _, path := range p.UserFiles() {
		own, err := jsonc.Read(path)
		if err != nil || own.Get("share").Exists() || own.Get("autoshare").Exists() {
			return err
		}
		if filepath.Base(path) == "opencode.json" {
			file = own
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
