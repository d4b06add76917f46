package client

import (
	"fmt"
	"slices"
	"strings"
)

// Version is a major, a minor and a patch number.
type Version [3]int

// ParseVersion returns the first version among the words of a text.
func ParseVersion(text string) (v Version, ok bool) {
	for word := range strings.FieldsSeq(text) {
		if n, _ := fmt.Sscanf(strings.TrimPrefix(word, "v"), "%d.%d.%d", &v[0], &v[1], &v[2]); n == len(v) && slices.Min(v[:]) >= 0 {
			return v, true
		}
	}
	return Version{}, false
}

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v[0], v[1], v[2]) }

// Before reports whether v is older than other.
func (v Version) Before(other Version) bool { return slices.Compare(v[:], other[:]) < 0 }

// tested holds the versions that the tests run. Later patches of each are trusted.
var tested = [...]struct {
	client  string
	version Version
}{{Opencode, Version{1, 18, 32}}, {Opencode, Version{2, 1, 2}}, {Pi, Version{1, 11, 0}}}

// Untested returns a warning if the version is outside the tested range, and else "".
func Untested(client string, v Version) string {
	var ranges []string
	for _, t := range tested {
		if t.client != client {
			continue
		}
		next := Version{t.version[0], t.version[1] + 1}
		if !v.Before(t.version) && v.Before(next) {
			return ""
		}
		ranges = append(ranges, fmt.Sprintf(">=%v <%d.%d", t.version, next[0], next[1]))
	}
	if ranges == nil {
		return ""
	}
	return fmt.Sprintf("%s %v is outside the tested range (%s), so masking may miss something", client, v, strings.Join(ranges, ", "))
}

// InstallCommand returns the shell command that installs a client on a system, as runtime.GOOS names it.
func InstallCommand(client, system string) string {
	switch {
	case client == Copilot:
		return "npm install -g @github/copilot"
	case client == Pi:
		return "npm install -g @earendil-works/pi-coding-agent"
	case system == "darwin":
		return "brew install anomalyco/tap/opencode"
	}
	return "curl -fsSL https://opencode.ai/install | bash -s -- --version " + tested[0].version.String()
}
