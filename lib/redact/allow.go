package redact

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// allowsFile reports whether the user has said that a file holds no secrets.
// A link is judged by its target, or a repo could pass off any file as allowed.
func (r *Redactor) allowsFile(path string) bool {
	if len(r.options.AllowFiles) == 0 {
		return false
	}
	target, err := filepath.EvalSymlinks(r.resolve(path))
	if err != nil {
		return false
	}
	project, _ := filepath.EvalSymlinks(r.options.Dir)
	inProject, _ := filepath.Rel(project, target)
	for _, glob := range r.options.AllowFiles {
		name := inProject
		switch {
		case filepath.IsAbs(glob):
			name = target
		case !filepath.IsLocal(inProject):
			continue
		case !strings.Contains(glob, "/"):
			name = filepath.Base(target)
		}
		if doublestar.MatchUnvalidated(glob, name) {
			return true
		}
	}
	return false
}

func (r *Redactor) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.options.Dir, path)
}

// A user passes one value in a prompt by writing it as [[plain:VALUE]].
const markOpen, markClose = "[[plain:", "]]"

// marked returns where the marks are in a prompt.
func marked(prompt []byte) (marks []stretch) {
	for at := 0; ; {
		start := bytes.Index(prompt[at:], []byte(markOpen))
		if start < 0 {
			return marks
		}
		at += start + len(markOpen)
		if size := bytes.Index(prompt[at:min(len(prompt), at+16<<10)], []byte(markClose)); size >= 0 {
			marks = append(marks, stretch{at - len(markOpen), at + size + len(markClose)})
			at += size
		}
	}
}
