package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"nav-pilot/lib/hook"
)

// A hostile row's base is the same hook on an eighth of the text. Linear time
// gives a ratio of up to 8, and quadratic time 64.
const (
	hostileSize  = 8_000_000
	hostileLimit = 12
)

// hostileTexts repeat a unit that invites a matcher to look again and again.
var hostileTexts = []struct{ name, unit string }{
	{"endless-line", "a"},
	{"digits", "0123456789"},
	{"password", "password"},
	{"assignments", "password="},
	{"addresses", "://a:"},
	{"key-headers", "-----BEGIN "},
	{"escapes", "\\\"\n"},
	{"ignore", "ignore all "},
}

func hostileRows(w workspace) (rows []row) {
	for _, name := range []string{"redact", "inject", "loopguard"} {
		for _, text := range hostileTexts {
			sized := func(size int) process {
				p := w.hook(name, bytes.Repeat([]byte(text.unit), size/len(text.unit)), inTime)
				p.prepare = func() error { return os.RemoveAll(w.path("state")) }
				return p
			}
			rows = append(rows, row{fmt.Sprintf("hostile %s %s", name, text.name), hostileLimit,
				func() (process, process, error) { return sized(hostileSize), sized(hostileSize / 8), nil }})
		}
	}
	return rows
}

// inTime keeps a hook's own deadline from passing for linear time.
func inTime(answer []byte) error {
	if bytes.Contains(answer, []byte(hook.ErrTimeout.Error())) {
		return errors.New("the hook ran out of time")
	}
	return nil
}
