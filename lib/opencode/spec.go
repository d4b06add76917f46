package opencode

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// spec is a package as npm's command line takes it: a name, a source, or name@source.
type spec struct {
	text, name string
	kind       sourceKind
}

type sourceKind int

const (
	fromRegistry sourceKind = iota
	fromGit
	fromElsewhere // the URL of an archive, or an alias
)

// parseSpec accepts what is fetched over the network. opencode names a folder
// after the text, so one that would lead out of its cache is refused.
func parseSpec(text string) (s spec, ok bool) {
	if HasMarks(text) || slices.Contains(strings.Split(text, "/"), "..") {
		return spec{}, false
	}
	const (
		scp       = `\w[^@]*@[^:.]+\.[^:]+:.`
		shorthand = `(github|gitlab|bitbucket|gist|sourcehut):|\w[\w.-]*/[\w.-]+(#|$)`
		webPage   = `https?://([^/]*@)?(www\.)?(github\.com|gitlab\.com|bitbucket\.org|git\.sr\.ht)/[^/]+/[^/#]+(/tree/.*|/)?(#|$)`
	)
	s.text = text
	source := text
	matches := func(start string) bool { return regexp.MustCompile(`^(` + start + `)`).MatchString(source) }
	if parts := regexp.MustCompile(`^((?:@\w[\w.-]*/)?\w[\w.-]*)(?:@(.+))?$`).FindStringSubmatch(text); parts != nil && !matches(scp) {
		s.name, source = parts[1], parts[2]
	}
	switch {
	case s.name != "" && matches(`$|[\w^~<>=*][\w.+^~<>=*| -]*$`):
		s.kind = fromRegistry
	case matches(`(git|ssh|git\+\w+)://|` + scp + "|" + shorthand + "|" + webPage):
		s.kind = fromGit
	case matches(`https?://`), s.name != "" && matches(`npm:`):
		s.kind = fromElsewhere
	default:
		return spec{}, false
	}
	return s, true
}

// orTag returns the spec with this tag, if it is a bare name.
func (s spec) orTag(tag string) spec {
	if s.text == s.name {
		s.text += "@" + tag
	}
	return s
}

// gitFolder is what opencode 2 calls the folder of a package from git.
func (s spec) gitFolder() string {
	address, _, _ := strings.Cut(s.text, "#")
	if decoded, err := url.PathUnescape(address); err == nil {
		address = decoded
	}
	slug := regexp.MustCompile(`(?i)^.*[/:\\]|\.git$`).ReplaceAllString(address, "")
	slug = strings.Trim(regexp.MustCompile(`[^\w.-]+`).ReplaceAllString(slug, "-"), "-")
	sum := sha256.Sum256([]byte(s.text))
	return fmt.Sprintf("git-%s-%x", cmp.Or(slug, "repository"), sum[:6])
}

// WithoutCredentials returns a package's spec without the parts of a URL that may be secret.
func WithoutCredentials(text string) string {
	return regexp.MustCompile(`(//)[^/]*@|\?.*`).ReplaceAllString(text, "$1")
}
