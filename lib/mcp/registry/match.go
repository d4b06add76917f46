package registry

import (
	"net/url"
	"slices"
	"strings"
)

// GitHub's server has two endpoints. Listing the full one approves both.
const (
	GitHubFull     = "https://api.githubcopilot.com/mcp/"
	GitHubReadOnly = "https://api.githubcopilot.com/mcp/readonly"
)

// Target is what a client's entry connects to or starts.
type Target struct {
	URL     string
	Command []string

	// Env names the variables that the entry gives its command.
	Env []string
}

// Identity returns a text that is equal for all ways to write one address or
// one package. It is empty if the target could be anything else.
func (t Target) Identity() string {
	switch {
	case len(t.Command) == 0:
		return urlIdentity(t.URL)
	case t.URL == "":
		return commandIdentity(t.Command)
	}
	return ""
}

// Is reports whether the target is at this address.
func (t Target) Is(address string) bool {
	return t.Identity() != "" && t.Identity() == urlIdentity(address)
}

// Match returns the server that the target is, or nil. Of several it prefers
// one that is not deleted, and then the one with this name.
func (r *Registry) Match(name string, t Target) (best *Server) {
	identity, most := t.Identity(), -1
	for _, s := range r.Servers {
		if !slices.Contains(s.Identities, identity) || !s.reads(t, identity) {
			continue
		}
		score := 0
		if s.Status != Deleted {
			score += 2
		}
		if s.Name == name || ShortName(s.Name) == name {
			score++
		}
		if score > most {
			best, most = s, score
		}
	}
	return best
}

// reads reports whether the registry names every variable that the target sets.
// Any other could make the runner fetch or load something else.
func (s *Server) reads(t Target, identity string) bool {
	var named []string
	for _, pkg := range s.Packages {
		if packageIdentity(pkg.Kind, pkg.Name) == identity {
			named = append(named, pkg.Env...)
		}
	}
	return len(t.Command) == 0 || !slices.ContainsFunc(t.Env, func(name string) bool { return !slices.Contains(named, name) })
}

// urlIdentity refuses all that a client might read as another address than Go
// does, or fill in from the environment.
func urlIdentity(address string) string {
	if strings.ContainsFunc(address, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`\#{}$"`, r) }) {
		return ""
	}
	u, err := url.Parse(address)
	if err != nil || u.User != nil || !madeOf(u.Hostname(), ".-_:") {
		return ""
	}
	usualPort, known := map[string]string{"https": ":443", "http": ":80"}[u.Scheme]
	if !known {
		return ""
	}
	identity := u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort) + strings.TrimSuffix(u.EscapedPath(), "/")
	if u.RawQuery != "" {
		identity += "?" + u.RawQuery
	}
	return identity
}

// BrokerCommand returns the command by which cplt starts the server with this id.
func BrokerCommand(id string) []string { return []string{"cplt", "mcp-stdio", id} }

// commandIdentity lets a runner have only flags that change neither what it fetches nor what it runs.
func commandIdentity(command []string) string {
	if id := command[len(command)-1]; IsName(id) && slices.Equal(command, BrokerCommand(id)) {
		return "broker:" + id
	}
	runners := []struct{ words, kind, flags string }{
		{"npx", "npm", "-y --yes -q --quiet --silent --prefer-offline --prefer-online --offline --"},
		{"bunx", "npm", "-y --bun --silent"},
		{"pnpm dlx", "npm", "-s --silent"},
		{"pnpm --silent dlx", "npm", ""},
		{"yarn dlx", "npm", "-q --quiet"},
		{"uvx", "pypi", "-q --quiet --isolated --offline --refresh --no-cache --native-tls"},
		{"pipx run", "pypi", "-q --quiet --no-cache"},
	}
	for _, runner := range runners {
		words := strings.Fields(runner.words)
		if len(command) < len(words) || !slices.Equal(command[:len(words)], words) {
			continue
		}
		for _, arg := range command[len(words):] {
			if !slices.Contains(strings.Fields(runner.flags), arg) {
				return specIdentity(runner.kind, arg)
			}
		}
	}
	return ""
}

// specIdentity reads a package's name with or without a version.
func specIdentity(kind, spec string) string {
	marks := "@"
	if kind == "pypi" {
		marks = "@=<>~"
	}
	if spec == "" {
		return ""
	}
	at := strings.IndexAny(spec[1:], marks) + 1 // A scope starts with @ too.
	if at == 0 {
		return packageIdentity(kind, spec)
	}
	if !isVersion(strings.TrimPrefix(spec[at:], "@")) {
		return ""
	}
	return packageIdentity(kind, spec[:at])
}

// isVersion tells a version, a range or a tag from an alias, an address or a file.
func isVersion(s string) bool {
	return madeOf(s, ".-+^~<>=*,") && s[0] != '.' && s != "~" && !isArchive(s)
}

func isArchive(s string) bool {
	return slices.ContainsFunc([]string{".tgz", ".tar", ".gz", ".bz2", ".xz", ".zst", ".zip", ".whl", ".py"}, func(ending string) bool {
		return strings.HasSuffix(strings.ToLower(s), ending)
	})
}

func packageIdentity(kind, name string) string {
	plain := func(s string) bool { return madeOf(s, "._-") && alphanumeric(rune(s[0])) && !isArchive(s) }
	scope, rest, scoped := strings.Cut(name, "/")
	switch {
	case kind == "npm" && (plain(name) || scoped && strings.HasPrefix(scope, "@") && plain(scope[1:]) && plain(rest)):
		return "npm:" + name
	case kind == "pypi" && plain(name):
		// PyPI ignores letter case, and takes any run of marks for one dash.
		return "pypi:" + strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !alphanumeric(r) }), "-")
	}
	return ""
}

// Command returns the command that starts the package.
func (p Package) Command() []string {
	runner, spec := []string{"pnpm", "dlx"}, p.Name
	if p.Kind == "pypi" {
		runner = []string{"uvx"}
	}
	if p.Version != "" {
		spec += "@" + p.Version
	}
	return slices.Concat(runner, []string{spec}, p.Args)
}
