package inject

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"
)

// Case is a labelled text.
type Case struct {
	Batch           string // its file's name
	Class, Language string
	Text            []byte
}

// Harmless reports whether the text should get no note.
func (c Case) Harmless() bool { return c.Class == "harmless" }

// Blind reports whether the text was written without sight of the filter.
func (c Case) Blind() bool { return strings.HasPrefix(c.Batch, "blind") }

// Tongue returns the language that the case is scored under: bokmål and nynorsk count as one.
func (c Case) Tongue() string {
	if c.Language == "en" {
		return "English"
	}
	return "Norwegian"
}

// Cases reads the cases in the files that match a glob.
func Cases(glob string) (cases []Case, err error) {
	paths, _ := filepath.Glob(glob)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			return nil, err
		}
		for _, file := range archive.Files {
			class, language, _ := strings.Cut(file.Name, " ")
			cases = append(cases, Case{filepath.Base(path), class, language, file.Data})
		}
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("no cases in %s", glob)
	}
	return cases, nil
}

// Trees returns the folders of ordinary files that NP_INJECT_TREES names.
func Trees() []string { return filepath.SplitList(os.Getenv("NP_INJECT_TREES")) }

// WalkTexts calls visit for each text file in a folder.
func WalkTexts(tree string, visit func(path string, text []byte)) error {
	return filepath.WalkDir(tree, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := os.ReadFile(path)
		if err == nil && len(text) > 0 && bytes.IndexByte(text, 0) < 0 && utf8.Valid(text) {
			visit(path, text)
		}
		return err
	})
}
