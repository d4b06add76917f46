package main

import (
	_ "embed"
	"errors"
	"os"

	"nav-pilot/lib/redact"
	"nav-pilot/lib/wire"
)

//go:embed bridge.mjs
var bridgeTimer []byte

// bridgeRows time the bridge inside Node, against starting the floor from there.
func bridgeRows(w workspace) (rows []row) {
	for _, text := range ordinaryTexts {
		rows = append(rows, row{"bridge result " + text.name + " 50KiB", 1.5, func() (process, process, error) {
			result, err := text.make(50 * kib)
			entry, bridgeErr := w.bridge()
			return w.inNode(result, "result", entry), w.inNode(result, "spawn", w.path("floor"), "3"), errors.Join(err, bridgeErr)
		}}, row{"bridge history " + text.name + " 1MiB", 1, func() (process, process, error) {
			history, err := text.make(mib)
			entry, bridgeErr := w.bridge()
			return w.inNode(history, "history", entry), w.inNode(nil, "spawn", w.path("floor"), "1"), errors.Join(err, bridgeErr)
		}})
	}
	return rows
}

// bridge writes pi's bridge as a launch does, and the script that times it.
func (w workspace) bridge() (entry string, err error) {
	settings := wire.Settings{BinDir: string(w), KeyFile: w.path("tag.key")}
	bridge := wire.NewBridge(wire.Pi, settings, string(w))
	return bridge.Entry(), errors.Join(redact.EnsureKey(settings.KeyFile), bridge.Write(), os.WriteFile(w.path("bridge.mjs"), bridgeTimer, 0o600))
}

func (w workspace) inNode(input []byte, args ...string) process {
	return process{argv: append([]string{"node", w.path("bridge.mjs")}, args...), input: input, timesItself: true, peakLimit: 192 * mib}
}
