package redact

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"nav-pilot/lib/field"
	"nav-pilot/lib/fnr"
	"nav-pilot/lib/scan"
)

// Bounds on what a repo can make every hook call read.
const (
	maxEnvFiles    = 16
	maxEnvFile     = 256 << 10
	maxKnownValues = 512
	maxFolderNames = 4096
)

// learnKnownValues finds the secrets in the environment and the project's .env
// files, so that they are masked with no name beside them. Nothing is stored.
func (r *Redactor) learnKnownValues() {
	var known [][]byte
	learn := func(content []byte) {
		text := &scan.Text{Raw: content}
		for _, span := range r.Find(text) {
			value := narrowed(content[span.Start:span.End])
			// A key block's lines are too many, and identity numbers have their own rule.
			if kind := span.Rule.Kind; kind != "private-key" && kind != fnr.Kind && kind != fnr.HNumber && len(known) < maxKnownValues &&
				!strings.Contains(r.options.Dir, string(value)) && !slices.ContainsFunc(known, func(k []byte) bool { return bytes.Equal(k, value) }) {
				known = append(known, value)
			}
		}
	}
	learn([]byte(strings.Join(r.options.Environ, "\n")))
	for _, path := range r.envFiles() {
		if content, whole := readRegular(path, maxEnvFile); whole && !r.allowsFile(path) {
			learn(content)
		}
	}
	for _, value := range known {
		if word, ok := r.secrets.Know(value); ok {
			r.set.Add(word)
		}
	}
}

// envFiles lists the .env files in the project's folder and, if that is inside a repo, in the repo's root.
func (r *Redactor) envFiles() (paths []string) {
	if r.options.Dir == "" {
		return nil
	}
	dirs := []string{r.options.Dir}
	for dir := r.options.Dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if syscall.Access(filepath.Join(dir, ".git"), 0) == nil {
			dirs = slices.Compact(append(dirs, dir))
			break
		}
	}
	for _, dir := range dirs {
		for _, name := range namesIn(dir) {
			if isEnvFile(name) {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	// The plainest names first, in case there are too many.
	slices.SortFunc(paths, func(a, b string) int { return len(filepath.Base(a)) - len(filepath.Base(b)) })
	return paths[:min(len(paths), maxEnvFiles)]
}

func namesIn(dir string) []string {
	folder, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NONBLOCK, 0) // The last spares four system calls.
	if err != nil {
		return nil
	}
	defer func() { _ = folder.Close() }()
	names, _ := folder.Readdirnames(maxFolderNames)
	if len(names) == maxFolderNames {
		names = append(names, ".env")
	}
	return names
}

var exampleWords = field.List{Words: "example examples sample samples template tmpl tpl dist default defaults schema eksempel mal"}

func isEnvFile(name string) bool {
	name = strings.ToLower(name)
	return (name == ".envrc" || strings.HasPrefix(name, ".env.") || strings.HasPrefix(name, ".env-") || strings.HasSuffix(name, ".env")) &&
		!exampleWords.HasAny([]byte(name))
}

// readRegular returns the first limit bytes of a regular file, and whether that
// is all of it. It never waits for a pipe or a device.
func readRegular(path string, limit int64) (content []byte, whole bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()
	content = make([]byte, min(info.Size(), limit))
	size, _ := io.ReadFull(file, content)
	return content[:size], info.Size() <= limit
}
