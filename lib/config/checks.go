package config

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"nav-pilot/lib/fetch"
	"nav-pilot/lib/hint"
)

// Each check's error goes on from the key's name, and never quotes the text.

func fault(what, advice string) error { return hint.With(errors.New(what), advice) }

// madeOf reports whether text is ASCII letters, digits and marks, and starts with no mark.
func madeOf(text, marks string) bool {
	for i, c := range text {
		plain := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
		if !plain && (i == 0 || !strings.ContainsRune(marks, c)) {
			return false
		}
	}
	return text != ""
}

func checkVersion(text string) error {
	if text != "1" {
		return fault("must be 1", "if a newer nav-pilot wrote the file, upgrade; otherwise run: nav-pilot config set version 1")
	}
	return nil
}

func checkSource(text string) error {
	owner, name, _ := strings.Cut(text, "/")
	if filepath.IsAbs(text) || madeOf(owner, "-_") && madeOf(strings.TrimLeft(name, "._"), "._-") {
		return nil
	}
	if before, after, _ := strings.Cut(text, ":"); madeOf(before, "@._-") && after != "" {
		return nil // A git URL. lib/pack/source has the last word.
	}
	return fault("must be owner/name, an absolute path or a git URL", "write it as navikt/copilot, or as a path that starts with /")
}

func checkModel(text string) error {
	if !madeOf(text, "._/:-") {
		return fault("must be an id of letters, digits and . _ / : -", "list the ids with: nav-pilot models")
	}
	return nil
}

func checkLoopLimit(text string) error {
	if limit, err := strconv.Atoi(text); err != nil || limit < 2 {
		return fault("must be a whole number from 2", "to switch the guard off, run: nav-pilot config set hook_loop_guard false")
	}
	return nil
}

func checkEndpoint(text string) error {
	const example = "write it as http://localhost:11434/v1"
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
		return fault("must be an http or https URL", example)
	}
	if address.User != nil {
		return fault("must hold no user name or password", example)
	}
	if !fetch.IsPrivate(address.Hostname()) {
		return fault("must be on localhost or a private IP address", example)
	}
	return nil
}

func checkPattern(text string) error {
	_, err := syntax.Parse(text, syntax.Perl)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		return fault(fmt.Sprintf("cannot take that regular expression: %s", bad.Code),
			"the syntax is RE2, which has no look-around and no back-references")
	}
	return err
}

func checkGlob(text string) error {
	switch {
	case !doublestar.ValidatePattern(text):
		return fault("cannot take that glob", "close every [ and {, as in: testdata/**/*.{json,csv}")
	case strings.HasPrefix(text, "~/") || strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../") || strings.HasSuffix(text, "/"):
		return fault("cannot take a glob that starts with ~/, ./ or ../, or ends with /", "write it as testdata/**, or as an absolute path")
	}
	return nil
}
