package wire

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
)

// EnableBashEnv sets bashEnv in the settings of the Copilot CLI whose folder is
// copilotHome. Without that, the client keeps BASH_ENV from its shell tool.
//
// The client's --bash-env flag saves the same key, but it drops the file's comments,
// replaces a file that it cannot parse, and exits where the sandbox forbids the write.
func EnableBashEnv(copilotHome string) error {
	const why = `nav-pilot needs "bashEnv": true there, to mask the output of background commands`
	path := filepath.Join(copilotHome, "settings.json")
	before, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return hint.With(err, "make it a file that you can read; "+why)
	}
	after, err := withBashEnv(before)
	if err != nil {
		return hint.With(fmt.Errorf("%s: %w", path, err), "mend it or move it away; "+why)
	}
	if bytes.Equal(before, after) {
		return nil
	}
	if err := (hookFile{path: path}).write(after); err != nil {
		return hint.With(fmt.Errorf("changing %s: %w", path, err), "add the key yourself; "+why)
	}
	return nil
}

// withBashEnv changes nothing else in a JSON document, which may have comments.
func withBashEnv(raw []byte) ([]byte, error) {
	const key = "bashEnv"
	newline := "\n"
	if bytes.Contains(raw, []byte("\r\n")) {
		newline = "\r\n"
	}
	body, marked := bytes.CutPrefix(raw, []byte("\ufeff"))
	if len(bytes.TrimSpace(body)) == 0 {
		return []byte("{" + newline + `  "` + key + `": true` + newline + "}" + newline), nil
	}
	// The mark and the comments become blanks, so each offset holds for raw too.
	plain := slices.Concat(raw, []byte("\n"))
	if marked {
		copy(plain, "   ")
	}
	plain, err := hujson.Standardize(plain)
	if err != nil || !gjson.ParseBytes(plain).IsObject() {
		line := 1
		_, _ = fmt.Sscanf(fmt.Sprint(err), "hujson: line %d", &line) // The rest may quote the file.
		return nil, fmt.Errorf("line %d: not a valid JSON object", line)
	}
	open, empty := bytes.IndexByte(plain, '{'), true
	var last gjson.Result // Of two with one name, the last holds.
	gjson.ParseBytes(plain[open:]).ForEach(func(name, value gjson.Result) bool {
		if empty = false; name.Str == key {
			last = value
		}
		return true
	})
	if at := open + last.Index; last.Exists() {
		return slices.Concat(raw[:at], []byte("true"), raw[at+len(last.Raw):]), nil
	}
	member := newline + `  "` + key + `": true`
	if !empty {
		member += ","
	}
	return slices.Concat(raw[:open+1], []byte(member), raw[open+1:]), nil
}
