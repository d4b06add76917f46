package client

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/jsonc"
	"nav-pilot/lib/repo"
)

// maxSettingsSize is past any real settings file. A larger one that is not read counts against the hooks.
const maxSettingsSize = 1 << 20

// HooksDisabled returns an error that names the file, if the repository that
// Copilot CLI is about to work in switches all hooks off.
func HooksDisabled(project string, args []string) error {
	if dir := copilotDir(args); filepath.IsAbs(dir) {
		project = dir
	} else {
		project = filepath.Join(project, dir)
	}
	dirs, inRepo := repo.Descent(project)
	if !inRepo {
		dirs = []string{project}
	}
	for _, dir := range dirs {
		for _, folder := range []string{".github/copilot", ".claude"} {
			for _, name := range []string{"settings.json", "settings.local.json"} {
				if path := filepath.Join(dir, folder, name); disablesHooks(path) {
					return fmt.Errorf("%s sets disableAllHooks, so Copilot CLI would run none of nav-pilot's hooks", path)
				}
			}
		}
	}
	return nil
}

// copilotDir returns the value of -C, which may be joined to it and follow the switch -s.
func copilotDir(args []string) string {
	dir, _ := ValueOf(args, "-C", "-sC")
	for _, arg := range args {
		if joined, found := strings.CutPrefix(strings.Replace(arg, "-sC", "-C", 1), "-C"); found && dir == "" {
			dir = joined
		}
	}
	return dir
}

// disablesHooks errs towards yes: the client's parser may accept more than ours.
func disablesHooks(path string) bool {
	text, err := jsonc.ReadText(path)
	if err != nil {
		info, err := os.Stat(path)
		return err == nil && info.Mode().IsRegular() && info.Size() > maxSettingsSize
	}
	file, err := jsonc.Parse(path, text)
	if err != nil {
		return strings.Contains(text, "disableAllHooks")
	}
	for key, value := range file.Get().ForEach {
		if key.Str == "disableAllHooks" && value.Type != gjson.False && value.Type != gjson.Null {
			return true
		}
	}
	return false
}
