package redact

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// keyPrefix makes the key a vendor format of our own, so it is masked like any other token.
const keyPrefix = "np_tagkey_"

const keySize = 16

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
	_, err = fmt.Fprintf(draft, "%s%x\n", keyPrefix, newKey())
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

// newKey stands in for crypto/rand, which is slow to start (see [tagger]), and like it panics on a system without randomness.
func newKey() []byte {
	key := make([]byte, keySize)
	source, err := os.Open("/dev/urandom")
	if err == nil {
		_, err = io.ReadFull(source, key)
		_ = source.Close()
	}
	if err != nil {
		panic(err)
	}
	return key
}

func readKey(path string) []byte {
	content, _ := readRegular(path, 1024)
	digits, ok := bytes.CutPrefix(bytes.TrimSpace(content), []byte(keyPrefix))
	if key, err := hex.AppendDecode(nil, digits); ok && err == nil && len(key) == keySize {
		return key
	}
	return nil
}

// loadKey needs no stored key: without one the tags still hide their values,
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
