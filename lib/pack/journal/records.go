package journal

import (
	"bufio"
	"cmp"
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Last returns the last change, or nil.
func (j *Journal) Last() ([]Done, error) { return Load[Done](j, lastFile) }

// LastTime returns when the last change was made, or the zero time.
func LastTime(home string) time.Time {
	if info, err := os.Stat(filepath.Join(home, lastFile)); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// Remember makes this the last change.
func (j *Journal) Remember(change []Done) error { return Save(j, lastFile, change) }

// Forget drops the last change, so that it cannot be taken back.
func (j *Journal) Forget() error { return os.Remove(filepath.Join(j.home, lastFile)) }

// Save keeps a list under a name, in one step. Its elements are encoded one by one, so they share a buffer.
func Save[T any](j *Journal, name string, list []T) error {
	if err := os.MkdirAll(j.home, 0o700); err != nil {
		return err
	}
	// One fixed name will do under the lock, and what a killed run leaves is written over.
	draft := filepath.Join(j.home, name+".new")
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(f, 64<<10)
	encoder := gob.NewEncoder(out)
	err = encoder.Encode(len(list))
	for _, element := range list {
		err = cmp.Or(err, encoder.Encode(element))
	}
	if err := cmp.Or(err, out.Flush(), f.Close()); err != nil {
		_ = os.Remove(draft)
		return err
	}
	return os.Rename(draft, filepath.Join(j.home, name))
}

// Load reads what Save kept. A file that is missing, or that a power cut has spoilt, holds nothing.
func Load[T any](j *Journal, name string) (list []T, err error) {
	f, err := os.Open(filepath.Join(j.home, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	decoder, count := gob.NewDecoder(bufio.NewReader(f)), 0
	for whole := decoder.Decode(&count) == nil; whole && len(list) < count; {
		var element T
		whole = decoder.Decode(&element) == nil
		if whole {
			list = append(list, element)
		} else {
			list = nil
		}
	}
	return list, f.Close()
}
