package wire

import (
	"cmp"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/hook"
	"nav-pilot/lib/opencode"
)

//go:embed bridge/*.mjs
var bridgeSource embed.FS

// Adapter is the part of the bridge that fits one client.
type Adapter string

// The adapters.
const (
	OpenCode1 Adapter = "opencode1"
	OpenCode2 Adapter = "opencode2"
	Pi        Adapter = "pi"
)

// Command is a program that the bridge runs at an event. It speaks the bridge's dialect of lib/hook.
type Command struct {
	Argv     []string `json:"argv"`
	Deadline int      `json:"deadline"` // in milliseconds

	// Tools is a pattern for the whole name of the tool, as the client has it. Empty means every tool.
	Tools string `json:"tools,omitempty"`

	// Fallback is the reason for withholding the text, or refusing the call, if the
	// command fails. Without one its failure changes nothing.
	Fallback string `json:"fallback,omitempty"`
}

// Bridge is the JavaScript that runs the filters in opencode or pi, for one launch.
//
// A plan takes [Bridge.Args], [Bridge.Overlay] and the grants. Running it takes
// [Bridge.Write], then [Bridge.Watch] while the client runs, then [Bridge.Close].
// A launch with plugins switched off (--pure) must use none of it.
type Bridge struct {
	// Commands holds what runs at each event, in order.
	Commands map[hook.Event][]Command

	// Screen, if set, is given opencode's MCP servers as an object, and answers with a list
	// of the names that must not start. If it fails, none does.
	Screen *Command

	Deferred Deferred

	// Files go in the readable folder, for the commands.
	Files map[string][]byte

	// Readable and Writable are the folders that the sandbox must grant, beside those that the filters need.
	Readable, Writable string

	adapter    Adapter
	binDir     string
	home, name string
}

// bridgesDir has a folder for each launch. It is outside ~/.nav-pilot, which the sandbox hides.
const bridgesDir = ".local/share/nav-pilot/bridge"

func launchName() string { return "nav-pilot-" + strings.ToLower(rand.Text()[:10]) }

const bridgeBrokenReason = "nav-pilot withheld this, because np-hook-redact is missing, crashed or hung and could not check it for secrets. " +
	"Stop and tell the user to reinstall nav-pilot and start it again."

// NewBridge plans a bridge in a folder of its own under home. It touches no file.
func NewBridge(adapter Adapter, s Settings, home string) *Bridge {
	b := &Bridge{Commands: map[hook.Event][]Command{}, Files: map[string][]byte{}, adapter: adapter, binDir: s.BinDir, home: home}
	b.name = launchName()
	b.Readable, b.Writable = filepath.Join(b.dir(), "code"), filepath.Join(b.dir(), "gate")
	for _, w := range bridgeWirings(s.wirings()) {
		command := Command{Argv: s.argv(w), Deadline: noteDeadline * 1000, Tools: hook.BridgeTools(w.tools)}
		if w.fallback == withhold {
			command.Deadline, command.Fallback = wrapperDeadline*1000, bridgeBrokenReason
		}
		b.Commands[w.event] = append(b.Commands[w.event], command)
	}
	return b
}

// bridgeWirings fits the table to clients that let errors and history be masked
// too. Before a call the redactor goes last, so that nothing else sees restored values.
func bridgeWirings(rows []wiring) []wiring {
	var first, middle, last []wiring
	for _, w := range rows {
		switch {
		case w.event == hook.SubagentStop: // a subagent's answer is a tool result here
		case w.filter == Redact && w.event == hook.PreToolUse:
			last = append(last, w)
		case w.filter == Redact && w.event == hook.PostToolUse:
			for _, w.event = range []hook.Event{hook.PostToolUse, hook.PostToolUseFailure, hook.History} {
				first = append(first, w)
			}
		default:
			middle = append(middle, w)
		}
	}
	return slices.Concat(first, middle, last)
}

func (b *Bridge) dir() string { return filepath.Join(b.home, bridgesDir, b.name) }

// gate is a named pipe that the bridge removes once it has loaded. opencode is
// told to read it as instructions, which it does after loading its plugins. So
// without the bridge it waits there, and [Bridge.Watch] sees it arrive.
func (b *Bridge) gate() string { return filepath.Join(b.Writable, "closed") }

// readProof is a file beside the bridge with the gate's path. opencode's config quotes
// it, so that opencode cannot go on if the sandbox hides both the bridge and its gate.
const readProof = "readable"

// Entry returns the module that the client loads.
func (b *Bridge) Entry() string {
	if b.adapter == Pi {
		return filepath.Join(b.Readable, "nav-pilot.js")
	}
	return filepath.Join(b.Readable, "index.js")
}

// Args returns the arguments that load the bridge in pi. opencode takes none.
func (b *Bridge) Args() []string {
	if b.adapter != Pi {
		return nil
	}
	return []string{"--extension", b.Entry()}
}

// Overlay returns the JSON to lay over the user's config for opencode, with its lists
// appended to theirs. opencode 2 reads it only with --standalone.
func (b *Bridge) Overlay(users []opencode.Layer) string {
	type object = map[string]any
	proof := "{file:~/" + filepath.Join(bridgesDir, b.name, "code", readProof) + "}"

	// Version 2 reads a missing file as empty, and "-*" removes its own plugins, providers and all.
	overlay := object{"plugins": []string{"-" + proof + "*", b.Readable}, "instructions": []string{b.gate()}}
	if b.adapter == OpenCode1 {
		// Version 1 will not start with a missing file.
		overlay = object{"plugin": []string{(&url.URL{Scheme: "file", Path: b.Readable}).String()}, "instructions": []string{proof}}

		// It asks for a title without passing the gate, so titles are off until the bridge sees this mark.
		if !titlesOff(users) {
			overlay["agent"] = object{"title": object{"disable": true, "options": object{"navPilotHeld": true}}}
		}
	}
	document, _ := json.Marshal(overlay) // Strings and booleans cannot fail.
	return string(document)
}

func titlesOff(users []opencode.Layer) (off bool) {
	for _, layer := range users {
		if disable := gjson.Get(layer.JSON, "agent.title.disable"); disable.Exists() {
			off = disable.Bool()
		}
	}
	return off
}

// Write puts the bridge in place. It fails if a filter is missing.
func (b *Bridge) Write() error {
	if err := checkFilters(b.binDir); err != nil {
		return err
	}
	removeAbandoned(filepath.Dir(b.dir()))
	if err := b.write(); err != nil {
		_ = os.RemoveAll(b.dir())
		return hint.With(fmt.Errorf("writing the bridge that runs the filters: %w", err), "make ~/"+bridgesDir+" writable")
	}
	return nil
}

func (b *Bridge) write() error {
	config, err := json.Marshal(map[string]any{
		"client": b.adapter, "id": b.name, "gate": b.gate(), "broken": bridgeBrokenReason,
		"commands": b.Commands, "screen": b.Screen,
	})
	if err = cmp.Or(err, os.MkdirAll(b.Readable, 0o700), os.Mkdir(b.Writable, 0o700)); err != nil {
		return err
	}
	files := map[string][]byte{
		filepath.Base(b.Entry()): fmt.Appendf(nil, "import { plugin } from \"./%s.mjs\";\nexport default plugin(%s);\n", b.adapter, config),
		"package.json":           []byte(`{"type":"module"}`),
		readProof:                []byte(b.gate()),
	}
	if b.adapter != Pi {
		files[deferredModule] = b.Deferred.script()
	}
	for _, name := range []string{"cache.mjs", "core.mjs", "filters.mjs", "slots.mjs", string(b.adapter) + ".mjs"} {
		if files[name], err = bridgeSource.ReadFile("bridge/" + name); err != nil {
			return err
		}
	}
	maps.Copy(files, b.Files)
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(b.Readable, name), content, 0o600); err != nil {
			return err
		}
	}
	return syscall.Mkfifo(b.gate(), 0o600)
}

// removeAbandoned clears away the folders of launches that were killed, once no session can be using them.
func removeAbandoned(root string) {
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 90*24*time.Hour {
			_ = os.RemoveAll(filepath.Join(root, entry.Name()))
		}
	}
}

// ErrBridgeNotLoaded means that the client went on without the filters.
var ErrBridgeNotLoaded = errors.New("the client did not load nav-pilot's plugin, which masks secrets")

func (b *Bridge) notLoaded(outcome string) error {
	advice := "remove any policy that denies plugins from opencode's config (OPENCODE_DISABLE_PROJECT_CONFIG=1 skips the repo's), " +
		"or run again with -- --print-logs to see why it failed"
	if b.adapter == Pi {
		advice = "see that the pi on your PATH passes --extension on and is a tested version: nav-pilot doctor"
	}
	return hint.With(fmt.Errorf("%w, %s", ErrBridgeNotLoaded, outcome), advice)
}

// Watch returns a channel that gets an error if opencode is about to talk to the
// model without the bridge. It is held there, and the caller must kill it.
func (b *Bridge) Watch() <-chan error {
	unguarded := make(chan error, 1)
	go func() {
		// This returns when the client opens the other end. It stays open, so that the client's read never ends.
		if _, err := syscall.Open(b.gate(), syscall.O_WRONLY|syscall.O_CLOEXEC, 0); err == nil {
			unguarded <- b.notLoaded("so it was stopped")
		}
	}()
	return unguarded
}

// Close removes the bridge's files. It returns [ErrBridgeNotLoaded] if the bridge gave
// no sign of life, which is right for a command such as --version that starts no session.
func (b *Bridge) Close() error {
	_, err := os.Lstat(b.gate())
	_ = os.RemoveAll(b.dir())
	if err == nil {
		return b.notLoaded("so nothing was masked")
	}
	return nil
}
