// Package source finds an agent package: in a folder, or in a cached clone of a git repo.
package source

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"nav-pilot/lib/hint"
	"nav-pilot/lib/pack/tree"
)

// Source is where a package comes from.
type Source struct {
	// Name is safe to print and to commit: it holds no credentials.
	Name string

	// Ref is a branch, tag or commit. Empty means the default branch, or a folder as it is.
	Ref string

	url string // empty for a folder
}

const forms = "a source is owner/name, an absolute path or a git URL"

// Parse reads owner/name, an absolute path or a git URL. Neither it nor the ref can pass for an option of git's.
func Parse(name, ref string) (Source, error) {
	s := Source{Name: name, Ref: ref}
	if !validRef(ref) {
		return s, hint.With(fmt.Errorf("%q is not a valid ref", ref), "name a branch, a tag or a commit")
	}
	invalid := hint.With(errors.New("the source is not valid"), forms)
	if strings.ContainsFunc(name, unicode.IsControl) {
		return s, invalid
	}
	owner, repo, _ := strings.Cut(name, "/")
	host, path, scpLike := strings.Cut(name, ":")
	switch {
	case filepath.IsAbs(name):
		s.Name = filepath.Clean(name)
	case isWord(owner, "") && isWord(strings.TrimPrefix(repo, "."), ""):
		s.url = "https://github.com/" + strings.TrimSuffix(name, ".git") + ".git"
	case strings.Contains(name, "://"):
		u, err := url.Parse(name)
		if err != nil || !slices.Contains(strings.Split(protocols, ":"), u.Scheme) {
			return s, invalid
		}
		if strings.HasPrefix(u.Host, "-") || strings.HasPrefix(u.User.Username(), "-") { // ssh would take it for an option.
			return s, invalid
		}
		if _, password := u.User.Password(); u.User != nil && (password || u.Scheme != "ssh") {
			u.User = nil
			s.Name = u.String()
		}
		s.url = name
	case scpLike && isWord(host, "@") && !strings.Contains(host, "@-") && path != "" && path[0] != ':' && path[0] != '-':
		s.url = name
	default:
		return s, invalid
	}
	return s, nil
}

// Absolute turns a path as a user types it into a source. Other sources come back as they are.
func Absolute(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	if _, err := Parse(name, ""); err != nil && name != "" {
		if _, err := os.Stat(name); err == nil || name[0] == '.' {
			name, _ = filepath.Abs(name)
		}
	}
	return name
}

// isWord reports whether s is letters, digits, "_.-" and extra, with no dot or dash first.
func isWord(s, extra string) bool {
	return s != "" && s[0] != '-' && s[0] != '.' && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.-"+extra, r)
	})
}

func validRef(ref string) bool {
	return ref == "" || isWord(ref, "/+@#=") && ref[0] != '+' && ref[0] != '/' && !strings.Contains(ref, "..")
}

// IsCommit reports whether s has the form of a commit's id, short or full.
func IsCommit(s string) bool {
	return len(s) >= 7 && len(s) <= 64 && strings.Trim(s, "0123456789abcdef") == ""
}

// IsFolder reports whether the source is read in place.
func (s Source) IsFolder() bool { return s.url == "" }

// Unknown stands for the commit of a folder that is not in git.
const Unknown = "unknown"

// Snapshot is one version of a package.
type Snapshot struct {
	tree.Reader
	Source Source

	// SHA returns the commit, or [Unknown].
	SHA func() string

	// Folder is set if the files are read from disk, and can change without a commit.
	Folder *tree.Dir

	// History returns the repo with the package's older versions, fetching them if need be.
	History func() Repo
}
