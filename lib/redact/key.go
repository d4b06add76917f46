package redact

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// keyPrefix makes the key a vendor format of our own, so it is masked like any other token.
const keyPrefix = "np_tagkey_"

const keySize = len(keyPrefix) + 32

// KeyPath returns where the key of the tags is kept. That is outside
// ~/.nav-pilot, which the sandbox hides from the hooks.
func KeyPath() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("finding the home folder: %w", err)
	}
	return filepath.Join(home, ".local", "share", "nav-pilot", "key", "tag.key"), nil
}

// EnsureKey makes a random key that only the user can read, unless there is one.
// When several processes race, all end up with the same key.
func EnsureKey(path string) error {
	if readKey(path) != nil {
		if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
			return os.Chmod(path, 0o600)
		}
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("making the folder of the tag key: %w", err)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".key-")
	if err != nil {
		return fmt.Errorf("writing the tag key: %w", err)
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(append(newKey(), '\n'))
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Link(draft.Name(), path)
	}
	if errors.Is(err, fs.ErrExist) {
		if readKey(path) != nil {
			return nil
		}
		err = os.Rename(draft.Name(), path) // what is there is no key
	}
	if err != nil {
		return fmt.Errorf("writing the tag key: %w", err)
	}
	return nil
}

func newKey() []byte {
	var random [16]byte
	_, _ = rand.Read(random[:]) // It never fails.
	return hex.AppendEncode([]byte(keyPrefix), random[:])
}

func readKey(path string) []byte {
	content, _ := readRegular(path, 1024)
	if key := bytes.TrimSpace(content); len(key) == keySize && bytes.HasPrefix(key, []byte(keyPrefix)) {
		return key
	}
	return nil
}

// loadKey never fails: without a stored key the tags still hide their values,
// but hold only within this process.
func loadKey(path string) []byte {
	if path == "" {
		if path, _ = KeyPath(); path != "" {
			_ = EnsureKey(path)
		}
	}
	if key := readKey(path); key != nil {
		return key
	}
	return newKey()
}
