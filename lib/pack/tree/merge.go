package tree

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// ErrConflict means that both sides changed the same lines.
var ErrConflict = errors.New("you and the package changed the same lines")

// Merge returns ours with the changes from base to theirs. It never returns conflict markers.
func Merge(base, ours, theirs Tree) (Tree, error) {
	merged := Tree{}
	for _, name := range Names(ours, theirs) {
		b, o, t := base.only(name), ours.only(name), theirs.only(name)
		switch {
		case Same(b, t) || Same(o, t):
		case Same(b, o):
			o = t
		case b == nil || o == nil || t == nil:
			return nil, inFile(name, ErrConflict)
		default:
			data, err := mergeText(b[""].Data, o[""].Data, t[""].Data)
			if err != nil {
				return nil, inFile(name, err)
			}
			o = Tree{"": {data, o[""].Exec || t[""].Exec}}
		}
		if o != nil {
			merged[name] = o[""]
		}
	}
	for name := range merged {
		for dir := filepath.Dir(name); dir != "."; dir = filepath.Dir(dir) {
			if merged.only(dir) != nil {
				return nil, fmt.Errorf("%s is a file on one side and a folder on the other", dir)
			}
		}
	}
	return merged, nil
}

func (t Tree) only(name string) Tree {
	if file, ok := t[name]; ok {
		return Tree{"": file}
	}
	return nil
}

func inFile(name string, err error) error {
	if name == "" {
		return err
	}
	return fmt.Errorf("%w in %s", err, name)
}

// mergeText gives the result our line endings and byte order mark.
func mergeText(base, ours, theirs []byte) ([]byte, error) {
	if isBinary(base) || isBinary(ours) || isBinary(theirs) {
		return nil, ErrConflict
	}
	dir, err := os.MkdirTemp("", "nav-pilot-merge")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for name, data := range map[string][]byte{"base": base, "ours": ours, "theirs": theirs} {
		if err := os.WriteFile(filepath.Join(dir, name), Plain(data), 0o600); err != nil {
			return nil, err
		}
	}
	git := exec.Command("git", "merge-file", "--stdout", "--quiet", "ours", "base", "theirs")
	git.Dir = dir
	merged, err := git.Output()
	// Its exit code is the number of conflicts, up to 127.
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 && exit.ExitCode() <= 127 {
		return nil, ErrConflict
	} else if err != nil {
		return nil, fmt.Errorf("merging with git: %w", err)
	}
	if 2*bytes.Count(ours, []byte("\r\n")) > bytes.Count(ours, []byte("\n")) {
		merged = bytes.ReplaceAll(merged, []byte("\n"), []byte("\r\n"))
	}
	if strings.HasPrefix(string(ours), byteOrderMark) {
		merged = append([]byte(byteOrderMark), merged...)
	}
	return merged, nil
}
